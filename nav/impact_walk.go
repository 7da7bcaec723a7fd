package nav

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

// part is a symbol of a file, or all of it.
type part struct{ file, symbol int }

const wholeFile = -1

// impactWalk walks from used to user. From a symbol it goes to the symbols that name it. A file counts as a whole
// where its top level is the user, or it imports a whole file and names none of its symbols.
type impactWalk struct {
	*Index
	seen     map[part]bool
	reached  map[int]Dependent
	next     []part
	distance int
	words    []string // the names and lines of the targets
	possible []usingFile
	// dispatches says that some target is no interface. A change to an interface alters no method's behaviour,
	// so it reaches nobody who calls those methods through another.
	dispatches bool
}

func newImpactWalk(x *Index) *impactWalk {
	return &impactWalk{Index: x, seen: map[part]bool{}, reached: map[int]Dependent{}}
}

// reach lists a part's file, and goes on from the part in the next step.
func (w *impactWalk) reach(user part, how Dependent) {
	if w.seen[user] || w.seen[part{user.file, wholeFile}] {
		return
	}
	w.seen[user] = true
	// Nothing uses a test proper, but a test's helper leads on to more tests.
	if w.distance == 0 || !w.isTest(user.file) || class.Subject(path.Base(w.files.Path(user.file))) == "" {
		w.next = append(w.next, user)
	}
	if w.distance == 0 && !isOfInterface(w.files.Facts(user.file), user.symbol) {
		w.dispatches = true
	}
	w.list(user.file, how)
}

// isOfInterface reports whether a symbol is an interface or a member of one; for a whole file, whether all are.
func isOfInterface(known *facts.File, symbol int) bool {
	if symbol == wholeFile {
		return !slices.ContainsFunc(known.Symbols, func(s facts.Symbol) bool { return s.Parent < 0 && s.Kind != "interface" })
	}
	s := &known.Symbols[symbol]
	return s.Kind == "interface" || s.Parent >= 0 && isOfInterface(known, s.Parent)
}

func (w *impactWalk) list(user int, how Dependent) {
	if _, known := w.reached[user]; !known {
		how.Path, how.Distance = w.path(user), w.distance
		w.reached[user] = how
	}
}

// describeCall says where and how a place uses a symbol.
func (x *Index) describeCall(call resolve.Call) Dependent {
	how := Dependent{
		Path: x.path(call.From), Via: x.path(call.To), Line: call.Line, Through: strings.Clone(call.Through),
		Uses: strings.Clone(x.files.Facts(call.To).Symbols[call.Symbol].Qualified),
	}
	if call.Enclosing != wholeFile {
		how.In = strings.Clone(x.files.Facts(call.From).Symbols[call.Enclosing].Qualified)
	}
	return how
}

func byFile(parts []part) map[int][]int {
	symbols := map[int][]int{}
	for _, p := range parts {
		symbols[p.file] = append(symbols[p.file], p.symbol)
	}
	return symbols
}

// users is what depends on the parts of one file.
type users struct {
	affected []int // its own symbols
	uses     []resolve.Use
	links    []resolve.Link
}

func (w *impactWalk) step() {
	frontier := byFile(w.next)
	w.next, w.distance = nil, w.distance+1
	files := slices.SortedFunc(maps.Keys(frontier), w.sourceFirst)
	found := resolveEach(w.Index, files, func(r *resolve.Resolver, file int) (found users) {
		switch {
		case !slices.Contains(frontier[file], wholeFile):
			found.affected, found.uses = usesThroughLocalUsers(r, file, frontier[file])
		case w.distance == 1:
			found.uses, found.links = r.UsesOf(file), r.Importers(file)
		default:
			found.links = r.UsedBy(file)
		}
		return found
	})
	for i, file := range files {
		for _, symbol := range found[i].affected {
			w.seen[part{file, symbol}] = true
		}
	}
	for i, file := range files {
		w.leave(file, frontier[file], found[i])
	}
}

// leave goes from some symbols of a file, or all of it, to their users.
func (w *impactWalk) leave(file int, symbols []int, found users) {
	isAsked := func(use resolve.Use) bool {
		return slices.Contains(symbols, wholeFile) || slices.Contains(symbols, use.Symbol)
	}
	// The first use of a file is the one that is shown, so the most telling come first.
	weakness := func(use resolve.Use) int {
		switch {
		case use.Through != "":
			return 3
		case use.Kind == resolve.UseImport:
			return 2
		case !isAsked(use):
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found.uses, func(a, b resolve.Use) int { return cmp.Or(weakness(a)-weakness(b), a.Line-b.Line) })
	namesSymbols := map[int]bool{}
	for _, use := range found.uses {
		user := part{use.From, use.Enclosing}
		// The product never runs a test's stand-in.
		isOutOfReach := use.Through != "" && (!w.dispatches || w.isTest(file))
		// An import, or a type that the top level names, runs nothing on which the rest of that file could depend.
		runsNothing := use.Kind == resolve.UseImport || use.Kind == resolve.UseType && use.Enclosing == wholeFile
		if use.From == file || isOutOfReach {
			continue
		}
		namesSymbols[use.From] = namesSymbols[use.From] || use.Through == ""
		if runsNothing {
			w.list(use.From, w.describeCall(use.Call))
		} else if !w.seen[user] {
			w.reach(user, w.describeCall(use.Call))
		}
	}
	for _, link := range found.links {
		how := Dependent{Via: w.path(file), Line: link.Line}
		if namesSymbols[link.File] || w.onlyDeclares(link, file) {
			w.list(link.File, how)
		} else {
			w.reach(part{link.File, wholeFile}, how)
		}
	}
}

// onlyDeclares reports whether a link is the declaration of a submodule, as Rust's `mod` is, in a file whose own symbols
// do not use it. Going on from there would tie each module to all its siblings.
func (w *impactWalk) onlyDeclares(link resolve.Link, child int) bool {
	declares := func(m facts.Import) bool { return m.Line == link.Line && m.Flags&facts.Declares != 0 }
	uses := func(use resolve.Use) bool { return use.To == child && use.Enclosing != wholeFile }
	return slices.ContainsFunc(w.files.Facts(link.File).Imports, declares) &&
		!slices.ContainsFunc(w.resolver().UsesIn(link.File), uses)
}

// usesThroughLocalUsers adds to some symbols of a file those of the same file that rest on them, and gives the uses of all.
func usesThroughLocalUsers(r *resolve.Resolver, file int, symbols []int) (affected []int, uses []resolve.Use) {
	known, seen := r.Facts(file), map[int]bool{wholeFile: true}
	var affect func(symbol int)
	affect = func(symbol int) {
		if seen[symbol] {
			return
		}
		seen[symbol], affected = true, append(affected, symbol)
		if runsUnnamed(known, symbol) || known.Symbols[symbol].Is(facts.Local) {
			affect(known.Symbols[symbol].Parent)
		}
	}
	for _, symbol := range symbols {
		affect(symbol)
	}
	for done := 0; done < len(affected); {
		found := r.UsesOf(file, affected[done:]...)
		done, uses = len(affected), append(uses, found...)
		for _, use := range found {
			// What only sets a field does not depend on its value.
			if use.From == file && use.Kind != resolve.UseWrite && use.Through == "" {
				affect(use.Enclosing)
			}
		}
	}
	return affected, uses
}

// runsUnnamed reports whether a member runs where only its type is named: a constructor, or one of Python's special methods.
func runsUnnamed(known *facts.File, symbol int) bool {
	member := &known.Symbols[symbol]
	isSpecial := member.Is(facts.Callable) && strings.HasPrefix(member.Name, "__") && strings.HasSuffix(member.Name, "__")
	return isCalledByTypeName(known, symbol) || isSpecial && member.Parent >= 0
}
