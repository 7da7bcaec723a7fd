package nav

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"coldstart/cochange"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

const (
	usualDepth = 3
	// widestStep is the most files whose own dependents are sought, unless a depth was asked for.
	widestStep = 100
)

// Target is a file, or one symbol of it.
type Target struct {
	Path   string `json:"path"`
	Symbol string `json:"symbol,omitempty"`
}

// ImpactQuery is a question for Impact.
type ImpactQuery struct {
	Targets []Target // with paths that Locate gave, unless Uncommitted
	// Uncommitted says that the targets are all the files that differ from HEAD. What depended on them there counts too,
	// since nothing leads to a deleted file or function any more.
	Uncommitted bool
	Depth       int // 0 is three steps, or fewer where one is very wide
}

// Impact is what a change to some targets can reach. Its lists put the nearest first.
type Impact struct {
	Targets        []Target    `json:"targets"`
	Dependents     []Dependent `json:"dependents"` // tests apart
	Tests          []Dependent `json:"tests"`
	EditedTogether []Companion `json:"editedTogether"`
	Depth          int         `json:"depth"`    // the steps taken
	Complete       bool        `json:"complete"` // another step would reach nothing new
}

// Dependent is a file that depends on a target.
type Dependent struct {
	Path     string `json:"path"`
	Distance int    `json:"distance"`
	Via      string `json:"via"`               // the file, one step nearer, that it uses
	Line     int    `json:"line,omitempty"`    // where it does
	In       string `json:"in,omitempty"`      // the declaration that does, for a call of a target and where symbols are followed
	Through  string `json:"through,omitempty"` // the interface or base type on which it makes a call that may land there
}

// Companion is a file that is usually edited with a target.
type Companion struct {
	cochange.Partner
	With string `json:"with"`
}

// part is a symbol of a file, or all of it.
type part struct{ file, symbol int }

const wholeFile = -1

// impactWalk walks from used to user. From a symbol it goes to the symbols that name it; from a whole file, to whole files.
type impactWalk struct {
	*Index
	seen     map[part]bool
	reached  map[int]Dependent
	next     []part
	distance int
}

// Impact finds what depends on the targets, directly or through others.
func (x *Index) Impact(q ImpactQuery) (*Impact, error) {
	w := &impactWalk{Index: x, seen: map[part]bool{}, reached: map[int]Dependent{}}
	for _, target := range q.Targets {
		if err := w.begin(target); err != nil {
			return nil, err
		}
	}
	impact := &Impact{
		Targets: append([]Target{}, q.Targets...), Dependents: []Dependent{}, Tests: []Dependent{},
		EditedTogether: x.companions(q.Targets),
	}
	w.step()
	if q.Uncommitted {
		if err := w.addFormerUsers(q.Targets); err != nil {
			return nil, err
		}
	}
	for len(w.next) > 0 && w.distance < cmp.Or(q.Depth, usualDepth) {
		if q.Depth <= 0 && len(byFile(w.next)) > widestStep {
			break
		}
		w.step()
	}
	impact.Depth, impact.Complete = w.distance, len(w.next) == 0
	for _, file := range slices.SortedFunc(maps.Keys(w.reached), func(a, b int) int {
		return cmp.Or(w.reached[a].Distance-w.reached[b].Distance, x.sourceFirst(a, b))
	}) {
		switch dependent := w.reached[file]; {
		case dependent.Distance == 0:
		case x.isTest(file):
			impact.Tests = append(impact.Tests, dependent)
		default:
			impact.Dependents = append(impact.Dependents, dependent)
		}
	}
	return impact, nil
}

func (w *impactWalk) begin(target Target) error {
	file, ok := w.indexed(target.Path)
	if !ok {
		return nil
	}
	symbols := []int{wholeFile}
	if known := w.files.Facts(file); target.Symbol != "" {
		symbols = symbolsNamed(known, target.Symbol)
		if len(symbols) == 0 {
			message := fmt.Sprintf("no symbol %s in %s", target.Symbol, target.Path)
			if near := unknownSymbol(target.Symbol, known, nil).Near; len(near) > 0 {
				message += "; near: " + strings.Join(near, ", ")
			}
			return &PathError{Message: message}
		}
		// A type stands for its members too, wherever in the file they are declared.
		prefix := known.Symbols[symbols[0]].Qualified + "."
		for i := range known.Symbols {
			if strings.HasPrefix(known.Symbols[i].Qualified, prefix) {
				symbols = append(symbols, i)
			}
		}
	}
	for _, symbol := range symbols {
		w.reach(part{file, symbol}, file, 0)
	}
	return nil
}

func (w *impactWalk) reach(user part, used, line int) {
	if w.seen[user] || w.seen[part{user.file, wholeFile}] {
		return
	}
	w.seen[user] = true
	// Nothing uses a test proper, but a test's helper leads on to more tests.
	if w.distance == 0 || !w.isTest(user.file) || class.Subject(path.Base(w.files.Path(user.file))) == "" {
		w.next = append(w.next, user)
	}
	w.list(user.file, used, line)
}

func (w *impactWalk) list(user, used, line int) {
	if _, known := w.reached[user]; !known {
		w.reached[user] = Dependent{Path: w.path(user), Distance: w.distance, Via: w.path(used), Line: line}
	}
}

// onlyDeclares reports whether a link is the declaration of a submodule, as Rust's `mod` is, in a file whose own symbols
// do not use it. Going on from there would tie each module to all its siblings.
func (w *impactWalk) onlyDeclares(link resolve.Link, child int) bool {
	parent := link.File
	declares := func(m facts.Import) bool { return m.Line == link.Line && m.Flags&facts.Declares != 0 }
	uses := func(use resolve.Call) bool { return use.From == parent && use.Enclosing != wholeFile }
	return slices.ContainsFunc(w.files.Facts(parent).Imports, declares) &&
		!slices.ContainsFunc(w.resolver().Callers(child), uses) && !slices.ContainsFunc(w.resolver().Mentions(child), uses)
}

// describeUse says in which declaration, and through which interface, a file that was reached has its use.
func (w *impactWalk) describeUse(user part, through string) {
	dependent := w.reached[user.file]
	dependent.Through = strings.Clone(through)
	if user.symbol != wholeFile {
		dependent.In = strings.Clone(w.files.Facts(user.file).Symbols[user.symbol].Qualified)
	}
	w.reached[user.file] = dependent
}

func byFile(parts []part) map[int][]int {
	symbols := map[int][]int{}
	for _, p := range parts {
		symbols[p.file] = append(symbols[p.file], p.symbol)
	}
	return symbols
}

func (w *impactWalk) step() {
	frontier := byFile(w.next)
	w.next, w.distance = nil, w.distance+1
	for _, file := range slices.SortedFunc(maps.Keys(frontier), w.sourceFirst) {
		if slices.Contains(frontier[file], wholeFile) {
			w.leaveFile(file)
			continue
		}
		affected := w.withLocalUsers(file, frontier[file])
		for _, use := range slices.Concat(w.resolver().Callers(file), w.resolver().Mentions(file)) {
			if affected[use.Symbol] && (use.Through == "" || !w.isTest(file)) {
				_, known := w.reached[use.From]
				w.reach(part{use.From, use.Enclosing}, file, use.Line)
				if !known {
					w.describeUse(part{use.From, use.Enclosing}, use.Through)
				}
			}
		}
	}
}

func (w *impactWalk) leaveFile(file int) {
	// A target's callers come first, since a call says more than an import.
	var throughInterfaces []resolve.Call
	if w.distance == 1 {
		calls := slices.Clone(w.resolver().Callers(file))
		slices.SortStableFunc(calls, func(a, b resolve.Call) int { return a.Line - b.Line })
		for _, call := range calls {
			if call.Through == "" {
				w.reachCaller(file, call)
			} else if !w.isTest(file) { // The product never runs a test's stand-in.
				throughInterfaces = append(throughInterfaces, call)
			}
		}
	}
	for _, link := range w.resolver().UsedBy(file) {
		if w.onlyDeclares(link, file) {
			w.list(link.File, file, link.Line)
		} else {
			w.reach(part{link.File, wholeFile}, file, link.Line)
		}
	}
	// These may run a target's code. Further out they would tie every file to every other.
	for _, call := range throughInterfaces {
		w.reachCaller(file, call)
	}
}

func (w *impactWalk) reachCaller(used int, call resolve.Call) {
	_, known := w.reached[call.From]
	w.reach(part{call.From, wholeFile}, used, call.Line)
	if !known {
		w.describeUse(part{call.From, call.Enclosing}, call.Through)
	}
}

// withLocalUsers adds to some symbols of a file those of the same file that rest on them.
func (w *impactWalk) withLocalUsers(file int, symbols []int) map[int]bool {
	affected, known := map[int]bool{}, w.files.Facts(file)
	affect := func(symbol int) {
		affected[symbol] = true
		if runsUnnamed(known, symbol) {
			affected[known.Symbols[symbol].Parent] = true
		}
	}
	for _, symbol := range symbols {
		affect(symbol)
	}
	within := w.resolver().Within(file)
	for grown := true; grown; {
		grown = slices.ContainsFunc(within, func(use resolve.Call) bool {
			if !affected[use.Symbol] || affected[use.Enclosing] || use.Enclosing == wholeFile {
				return false
			}
			affect(use.Enclosing)
			w.seen[part{file, use.Enclosing}] = true
			return true
		})
	}
	return affected
}

// runsUnnamed reports whether a member runs where only its type is named: a constructor, or one of Python's special methods.
func runsUnnamed(known *facts.File, symbol int) bool {
	member := &known.Symbols[symbol]
	isSpecial := member.Is(facts.Callable) && strings.HasPrefix(member.Name, "__") && strings.HasSuffix(member.Name, "__")
	return isCalledByTypeName(known, symbol) || isSpecial && member.Parent >= 0
}

// addFormerUsers adds the files that used the changed ones at HEAD.
func (w *impactWalk) addFormerUsers(targets []Target) error {
	head, err := w.store.Repo.Head()
	if err != nil || head == "" || len(targets) == 0 {
		return err
	}
	changed := make([]string, len(targets))
	for i, target := range targets {
		changed[i] = target.Path
	}
	files, release, err := w.store.At(head, w.files, changed)
	if err != nil {
		return err
	}
	defer release()
	before := &Index{store: w.store, files: files}
	for _, path := range changed {
		used, ok := before.indexed(path)
		if !ok {
			continue
		}
		for _, link := range before.resolver().UsedBy(used) {
			if user, ok := w.indexed(files.Path(link.File)); ok && !w.seen[part{user, wholeFile}] {
				w.reach(part{user, wholeFile}, user, link.Line)
				w.reached[user] = Dependent{Path: w.path(user), Distance: w.distance, Via: path, Line: link.Line}
			}
		}
	}
	return nil
}

// companions gives the other files that a fifth or more of a target's commits touch, the most faithful first.
func (x *Index) companions(targets []Target) []Companion {
	var all []Companion
	listed := map[string]bool{}
	for _, target := range targets {
		listed[target.Path] = true
		for _, partner := range x.EditedTogether(target.Path) {
			if partner.Together*5 >= partner.Commits {
				all = append(all, Companion{partner, target.Path})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Companion) int { return b.Together*(a.Commits+2) - a.Together*(b.Commits+2) })
	companions := []Companion{}
	for _, companion := range all {
		if !listed[companion.Path] {
			listed[companion.Path], companions = true, append(companions, companion)
		}
	}
	return companions
}
