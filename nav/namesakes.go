package nav

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"coldstart/gitint/spelling"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

// mostNamesakes is how many declarations of one name an error lists.
const mostNamesakes = 30

// Declaration says where a symbol is declared.
type Declaration struct {
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	Signature string `json:"signature"`
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Test      bool   `json:"test,omitempty"`

	place resolve.Declaration
}

func (x *Index) declaration(file, symbol int) Declaration {
	s := &x.files.Facts(file).Symbols[symbol]
	return Declaration{
		Name: strings.Clone(s.Qualified), Kind: strings.Clone(s.Kind), Signature: strings.Clone(s.Signature),
		Path: x.path(file), Line: s.Line, Test: x.isTest(file), place: resolve.Declaration{File: file, Symbol: symbol},
	}
}

// A declarationKind picks the symbols that a bare name is looked for among, and the files that may hold them.
type declarationKind struct {
	field segment.Field
	term  func(name string) string
	holds func(*facts.Symbol) bool
}

var (
	declarations = declarationKind{segment.Defines, terms.Whole, func(s *facts.Symbol) bool {
		return !s.Is(facts.Local|facts.Extension) && !s.IsData()
	}}
	// What a function declares inside itself is in no list of names, so it is found by its text.
	localsAndKeys = declarationKind{segment.Text, textTerm, func(s *facts.Symbol) bool {
		return s.Is(facts.Local) || s.IsData()
	}}
)

// textTerm gives a term under which every file that holds a name is indexed, or "" if there is none.
func textTerm(name string) string {
	for _, identifier := range terms.Identifiers(name) {
		split := terms.Stems(nil).Split(identifier, terms.Split{})
		if len(split.Words) > 0 {
			return cmp.Or(split.Whole, split.Words[0])
		}
		return split.Whole
	}
	return ""
}

// filesWith gives the files that hold a term, source first.
func (x *Index) filesWith(field segment.Field, term string) (files []int) {
	for file := range x.files.Postings(field, term) {
		files = append(files, file)
	}
	slices.SortFunc(files, x.sourceFirst)
	return files
}

// declared gives the declarations of a typed name in all files, source first. Overloads are one.
func (x *Index) declared(typed string, kind declarationKind) (found []Subject) {
	if strings.Contains(typed, "/") {
		return nil
	}
	name := lastSegment(typed)
	for _, file := range x.filesWith(kind.field, kind.term(name)) {
		known := x.files.Facts(file)
		var symbols []int
		for i := range known.Symbols {
			s := &known.Symbols[i]
			if !strings.HasSuffix(s.Name, name) || !kind.holds(s) || !x.means(typed, file, i) {
				continue
			}
			if s.Kind == "constructor" && s.Parent >= 0 && x.means(typed, file, s.Parent) {
				continue // Cart is the type, and Cart.Cart its constructor
			}
			symbols = append(symbols, i)
		}
		found = append(found, x.byName(file, symbols)...)
	}
	return found
}

// inherited finds Type.member in the nearest of the type's bases that declare it.
func (x *Index) inherited(typed string) []Subject {
	member := lastSegment(typed)
	owner, ok := strings.CutSuffix(dotted(typed), "."+member)
	if !ok {
		return nil
	}
	const deepest = 12 // bases may form a cycle
	types := x.declared(owner, declarations)
	for range deepest {
		types = x.basesOf(types)
		for _, base := range types {
			for _, m := range x.members(base.file, base.symbols[0]) {
				if x.files.Facts(m.File).Symbols[m.Symbol].Name == member {
					return x.SubjectsIn(Subject{file: m.File}, base.Symbol+"."+member)
				}
			}
		}
	}
	return nil
}

func (x *Index) basesOf(types []Subject) (bases []Subject) {
	for _, t := range types {
		known := x.files.Facts(t.file)
		for base := range known.Items(known.Symbols[t.symbols[0]].Bases) {
			for _, file := range x.resolver().Defining(t.file, base) {
				bases = append(bases, x.byName(file, symbolsMeant(x.files.Facts(file), known.NameOf(base)))...)
			}
		}
	}
	return bases
}

// means is SymbolMeans, where a name may also begin with the symbol's package, namespace, module or folders.
func (x *Index) means(typed string, file, symbol int) bool {
	known := x.files.Facts(file)
	qualified := known.Symbols[symbol].Qualified
	if SymbolMeans(typed, qualified) {
		return true
	}
	prefix, ok := strings.CutSuffix(dotted(typed), "."+qualified)
	if !ok {
		return false
	}
	filePath := x.files.Path(file)
	around := strings.Split(strings.TrimSuffix(filePath, path.Ext(filePath)), "/")
	around = append(around, strings.Split(strings.TrimSuffix(known.FullName(symbol), qualified), ".")...)
	for part := range strings.SplitSeq(prefix, ".") {
		// Cart.total is no function total of Cart.py, if the file has a type Cart.
		isType := slices.ContainsFunc(known.Symbols, func(s facts.Symbol) bool { return s.Name == part && s.Is(facts.IsType) })
		if isType || !slices.Contains(around, part) {
			return false
		}
	}
	return true
}

// likeliest leaves out the namesakes that nobody means by a bare name: those of tests and copies beside one in
// the source, a prototype beside its definition, and members beside a type.
func (x *Index) likeliest(all []Subject) []Subject {
	if len(all) == 1 {
		return all
	}
	first := func(s Subject) *facts.Symbol { return &x.files.Facts(s.file).Symbols[s.symbols[0]] }
	last := func(s Subject) *facts.Symbol { return &x.files.Facts(s.file).Symbols[s.symbols[len(s.symbols)-1]] }
	all = preferring(all, func(s Subject) bool { return x.files.Class(s.file) == class.Source })
	defined := map[string]bool{}
	for _, s := range all {
		defined[s.Symbol] = defined[s.Symbol] || !last(s).Is(facts.Prototype)
	}
	all = preferring(all, func(s Subject) bool { return !last(s).Is(facts.Prototype) || !defined[s.Symbol] })
	if slices.ContainsFunc(all, func(s Subject) bool { return first(s).Is(facts.IsType) }) {
		all = preferring(all, func(s Subject) bool { return first(s).Is(facts.IsType) || !strings.Contains(s.Symbol, ".") })
	}
	fullName := func(s Subject) string { return x.files.Facts(s.file).FullName(s.symbols[0]) }
	isOtherThing := func(s Subject) bool { return !first(s).Is(facts.Partial) || fullName(s) != fullName(all[0]) }
	if !slices.ContainsFunc(all, isOtherThing) {
		return all[:1] // the parts of one type
	}
	return all
}

// rootOf gives the one of some namesakes that all the others implement or override, with all that do.
func (x *Index) rootOf(namesakes []Subject) (root Subject, below []resolve.Declaration, ok bool) {
	first := namesakes[0]
	above := x.resolver().Overrides(first.file, first.symbols[0])
	for i, root := range namesakes {
		if i > 0 && !root.isAmong(above) {
			continue
		}
		below = nil
		for _, overload := range root.symbols {
			below = append(below, x.resolver().Implementations(root.file, overload)...)
		}
		others := slices.Delete(slices.Clone(namesakes), i, i+1)
		if !slices.ContainsFunc(others, func(other Subject) bool { return !other.isAmong(below) }) {
			return root, below, true
		}
	}
	return Subject{}, nil, false
}

// onlyFunctionNamed gives the one function whose whole name was typed, if its namesakes are all members.
// Those can be named through their types, and it cannot.
func (x *Index) onlyFunctionNamed(typed string, namesakes []Subject) (Subject, bool) {
	whole := slices.DeleteFunc(slices.Clone(namesakes), func(s Subject) bool { return s.Symbol != typed })
	if len(whole) != 1 {
		return Subject{}, false
	}
	return whole[0], x.files.Facts(whole[0].file).Symbols[whole[0].symbols[0]].Kind == "function"
}

func (s Subject) isAmong(some []resolve.Declaration) bool {
	return slices.ContainsFunc(some, func(d resolve.Declaration) bool { return d.File == s.file && slices.Contains(s.symbols, d.Symbol) })
}

func (x *Index) namesakesError(typed string, all []Subject) error {
	problem := &PathError{Message: fmt.Sprintf("%s is ambiguous; name one of these %d symbols:", typed, len(all))}
	for i, subject := range all {
		candidate := subject.Path + ":" + subject.Symbol
		problem.Candidates = append(problem.Candidates, candidate)
		if i < mostNamesakes {
			d := x.declaration(subject.file, subject.symbols[0])
			problem.Message += fmt.Sprintf("\n  %s  L%d %s", candidate, d.Line, excerpt(cmp.Or(d.Signature, d.Kind), 0))
		}
	}
	if len(all) > mostNamesakes {
		problem.Message += fmt.Sprintf("\n  +%d more; narrow it as Type.member or PATH:SYMBOL", len(all)-mostNamesakes)
	}
	return problem
}

// unknownName adds the symbols that are spelled nearly so to the error for an unknown file.
func (x *Index) unknownName(typed string, asFile error) error {
	problem, ok := errors.AsType[*PathError](asFile)
	looksLikePath := strings.Contains(typed, "/") || lang.Of(typed) != nil
	if !ok || looksLikePath || !strings.HasPrefix(problem.Message, "no file ") {
		return asFile
	}
	message := "no file or symbol " + typed
	held := x.whereStillWritten(lastSegment(typed))
	if near := x.nearSymbols(lastSegment(typed)); len(near) > 0 {
		message += "; near: " + strings.Join(near, ", ")
	} else if held == "" {
		message += strings.TrimPrefix(problem.Message, "no file "+typed)
	}
	return &PathError{Message: message + held}
}

// whereStillWritten lists the lines with a word that no symbol bears: what a rename left, or the uses of a library.
func (x *Index) whereStillWritten(word string) (list string) {
	const most = 10
	if terms.Whole(word) == "" || len(x.declared(word, declarations)) > 0 {
		return ""
	}
	files, count := x.linesWithWord(word), 0
	slices.SortFunc(files, func(a, b wordLines) int { return x.sourceFirst(a.file, b.file) })
	for _, file := range files {
		for _, line := range file.lines {
			count++
			if count <= most {
				list += fmt.Sprintf("\n  %s:%d: %s", x.path(file.file), line.Line, excerpt(line.Text, 0))
			}
		}
	}
	if count > most {
		list += fmt.Sprintf("\n  +%d more; coldstart find %s lists them", count-most, word)
	}
	if count == 0 {
		return ""
	}
	return "\nLines with the word " + word + ":" + list
}

// nearSymbols gives, as PATH:SYMBOL, declarations of a name in another case or type, or with a slip after its start.
func (x *Index) nearSymbols(name string) (near []string) {
	whole := terms.Whole(name)
	if whole == "" {
		return nil
	}
	similar := spelling.Nearest(whole, x.files.TermsFrom(segment.Defines, whole[:1]), mostNear)
	for _, term := range slices.Compact(append([]string{whole}, similar...)) {
		for _, file := range x.filesWith(segment.Defines, term) {
			for _, s := range x.files.Facts(file).Symbols {
				if terms.Whole(s.Name) == term && declarations.holds(&s) {
					near = slices.Compact(append(near, x.path(file)+":"+s.Qualified))
				}
			}
			if len(near) >= mostNear {
				return near[:mostNear]
			}
		}
	}
	return near
}
