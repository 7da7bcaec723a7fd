package nav

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
)

// Subject is what a typed name stands for: a file, or a symbol with its overloads.
type Subject struct {
	Path   string
	Symbol string // as declared; "" for the whole file
	// Namesakes are the other declarations of a bare name, which gave way to this one.
	Namesakes []Declaration

	file    int
	symbols []int // places in the file's facts
}

// PathRule turns a path as it was typed into one from the root.
type PathRule func(typed string) (string, error)

// LocateSubject gives the one file or symbol that a typed name means: a file as Locate takes it, NAME, Type.member,
// PATH:SYMBOL or PATH:LINE. A file's whole name wins over a symbol, and a symbol over part of a file's name.
// For an unknown name, or one that namesakes share, it gives a *PathError that lists what could be meant.
func (x *Index) LocateSubject(typed string, fromRoot PathRule) (Subject, error) {
	all, err := x.subjects(typed, fromRoot)
	if err != nil {
		return Subject{}, err
	}
	likeliest := x.likeliest(all)
	subject := likeliest[0]
	if len(likeliest) > 1 {
		root, below, ok := x.rootOf(likeliest)
		if !ok {
			root, ok = x.onlyFunctionNamed(typed, likeliest)
		}
		if !ok {
			return Subject{}, x.namesakesError(typed, all)
		}
		subject, all = root, slices.DeleteFunc(all, func(other Subject) bool { return other.isAmong(below) })
	}
	for _, other := range all {
		if other.file != subject.file || other.Symbol != subject.Symbol {
			subject.Namesakes = append(subject.Namesakes, x.declaration(other.file, other.symbols[0]))
		}
	}
	return subject, nil
}

// LocateFile is LocateSubject for a name that must be a file's.
func (x *Index) LocateFile(typed string, fromRoot PathRule) (Subject, error) {
	name, err := fromRoot(typed)
	if err != nil {
		return Subject{}, err
	}
	found, err := x.wholeFile(name)
	return found[0], err
}

// SubjectsIn gives the symbols of a file that some names stand for, each with its overloads.
func (x *Index) SubjectsIn(file Subject, names ...string) []Subject {
	return x.byName(file.file, symbolsNamed(x.files.Facts(file.file), names...))
}

// byName makes one subject of the symbols that share a name.
func (x *Index) byName(file int, symbols []int) (subjects []Subject) {
	for _, i := range symbols {
		isOverload := func(other Subject) bool { return other.Symbol == x.files.Facts(file).Symbols[i].Qualified }
		if at := slices.IndexFunc(subjects, isOverload); at >= 0 {
			subjects[at].symbols = append(subjects[at].symbols, i)
		} else {
			subjects = append(subjects, x.subject(file, i))
		}
	}
	return subjects
}

// subjects gives all that a typed name may mean, which is at least one.
func (x *Index) subjects(typed string, fromRoot PathRule) ([]Subject, error) {
	name, err := fromRoot(typed)
	if err != nil {
		return nil, err
	}
	if x.isFileName(name) {
		return x.wholeFile(name)
	}
	if before, after, ok := strings.Cut(typed, ":"); ok && before != "" {
		name, err := fromRoot(before)
		// Two colons join a type and its member, or, as pytest writes it, a file and its symbol.
		inFile, doubled := strings.CutPrefix(after, ":")
		if err == nil && (!doubled || x.isFileName(name)) {
			subject, err := x.inFile(name, inFile)
			return []Subject{subject}, err
		}
	}
	if declared := x.declared(typed, declarations); len(declared) > 0 {
		return declared, nil
	}
	if inherited := x.inherited(typed); len(inherited) > 0 {
		return inherited, nil
	}
	file, err := x.wholeFile(name)
	if err == nil {
		return file, nil
	}
	if declared := x.declared(typed, localsAndKeys); len(declared) > 0 {
		return declared, nil
	}
	return nil, x.unknownName(typed, err)
}

func (x *Index) wholeFile(name string) ([]Subject, error) {
	path, err := x.Locate(name)
	file, _ := x.indexed(path)
	return []Subject{{Path: path, file: file}}, err
}

// lineSuffix matches a line as compilers, grep and our own answers write it: 12, 12:5, L12 or L12-20.
var lineSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^L?(\d+)([-:]\d+)?:?$`) })

// inFile finds a symbol of a file by its name or by one of its lines.
func (x *Index) inFile(name, symbol string) (Subject, error) {
	found, err := x.wholeFile(name)
	if err != nil || symbol == "" {
		return found[0], err
	}
	file, path := found[0].file, found[0].Path
	known := x.files.Facts(file)
	if symbols := symbolsMeant(known, symbol); len(symbols) > 0 {
		subject := x.subject(file, symbols...)
		if known.Symbols[symbols[len(symbols)-1]].Qualified != subject.Symbol {
			subject.Symbol = symbol // members of several types
		}
		return subject, nil
	}
	if match := lineSuffix().FindStringSubmatch(symbol); match != nil {
		line, _ := strconv.Atoi(match[1]) // One too large for an int is in no declaration either.
		if holder := symbolAt(known, line); holder >= 0 {
			return x.subject(file, holder), nil
		}
		return Subject{}, &PathError{Message: fmt.Sprintf("line %s of %s is in no declaration", match[1], path)}
	}
	message := fmt.Sprintf("no symbol %s in %s", symbol, path)
	if near := unknownSymbol(symbol, known, nil).Near; len(near) > 0 {
		message += "; near: " + strings.Join(near, ", ")
	}
	return Subject{}, &PathError{Message: message}
}

func (x *Index) subject(file int, symbols ...int) Subject {
	name := strings.Clone(x.files.Facts(file).Symbols[symbols[0]].Qualified)
	return Subject{Path: x.path(file), Symbol: name, file: file, symbols: symbols}
}

// symbolsMeant is symbolsNamed, but a name in full does not also stand for the members that end in it.
func symbolsMeant(known *facts.File, typed string) []int {
	named := symbolsNamed(known, typed)
	for _, givesWay := range []func(*facts.Symbol) bool{
		func(s *facts.Symbol) bool { return s.Is(facts.Extension) },
		func(s *facts.Symbol) bool { return s.Qualified != dotted(typed) },
	} {
		named = preferring(named, func(i int) bool { return !givesWay(&known.Symbols[i]) })
	}
	return named
}

// preferring keeps the items that pass a test, unless none does.
func preferring[T any](items []T, passes func(T) bool) []T {
	if !slices.ContainsFunc(items, passes) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}

// symbolAt gives the declaration that is named on a line, or else the innermost that holds it, or -1.
// A function's variables are part of it.
func symbolAt(known *facts.File, line int) int {
	holder := -1
	for i := range known.Symbols {
		s := &known.Symbols[i]
		isPart := s.Is(facts.Anonymous) && s.Parent >= 0 || s.Is(facts.Local) && !s.Is(facts.Callable|facts.IsType)
		if isPart || line < s.StartLine || line > s.EndLine {
			continue
		}
		if s.Line == line {
			return i
		}
		holder = i
	}
	return holder
}
