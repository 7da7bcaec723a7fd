package nav

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cochange"
	"coldstart/gitint/parallel"
	"coldstart/gitint/spelling"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
)

// Description is what a file is, and who uses it. Lists of other files put source before tests.
type Description struct {
	Path           string             `json:"path"`
	Language       string             `json:"language"`
	Lines          int                `json:"lines"`
	Failure        string             `json:"failure,omitempty"` // why its symbols could not be read
	Symbols        []Symbol           `json:"symbols"`
	Imports        []Link             `json:"imports,omitzero"`
	Importers      []Link             `json:"importers,omitzero"`
	EditedTogether []cochange.Partner `json:"editedTogether,omitzero"`
	Related        []Neighbour        `json:"related,omitzero"`
	Unknown        []UnknownSymbol    `json:"unknownSymbols,omitempty"`
	Mentions       []Mention          `json:"mentions,omitempty"` // of the symbols that were asked for
}

// Symbol is a declaration.
type Symbol struct {
	Name      string   `json:"name"` // a method is Type.Method
	Kind      string   `json:"kind"`
	Signature string   `json:"signature"`
	StartLine int      `json:"startLine"`
	EndLine   int      `json:"endLine"`
	Depth     int      `json:"depth,omitempty"` // how many declarations enclose it
	Callers   []Caller `json:"callers"`         // in other files
	// Possible callers have only the name in common. They and Body are given for a symbol that was asked for.
	Possible []Caller `json:"possible,omitempty"`
	Body     string   `json:"body,omitempty"`
	Ties
}

// Caller is a place that calls a symbol.
type Caller struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	In      string `json:"in,omitempty"`      // the declaration that holds the call
	Through string `json:"through,omitempty"` // the interface or base type on which it is made
	Test    bool   `json:"test,omitempty"`
}

// Link is an edge to or from another file.
type Link struct {
	Path string `json:"path"`
	Line int    `json:"line,omitempty"` // in the file that depends on the other
	Kind string `json:"kind,omitempty"` // "import", or the convention that makes the edge
	Test bool   `json:"test,omitempty"`
}

// UnknownSymbol is a name that the file does not declare.
type UnknownSymbol struct {
	Name  string   `json:"name"`
	Near  []string `json:"near"`
	Lines []Line   `json:"lines"` // the first that hold the name
}

// Describe describes the file at a path that Locate gave. With names, it gives only the symbols that one
// of them means (see SymbolMeans), each with its body and ties.
func (x *Index) Describe(path string, names ...string) (*Description, error) {
	file, ok := x.indexed(path)
	if !ok {
		return nil, &PathError{Message: path + " is not indexed"}
	}
	d, lines := x.heading(file)
	known := x.files.Facts(file)
	parallel.Both(func() {
		if len(names) == 0 {
			x.addOutline(d, file)
		} else {
			x.addAsked(d, file, lines, symbolsNamed(known, names...))
		}
	}, func() {
		own := resolve.New(x.files)
		d.Imports = x.links(own.Imports(file))
		d.Importers = x.links(own.Importers(file))
		d.EditedTogether = x.EditedTogether(path)
	})
	isCalled := slices.ContainsFunc(d.Symbols, func(s Symbol) bool { return len(s.Callers) > 0 })
	if len(names) == 0 && len(d.Importers) == 0 && !isCalled {
		// It would look dead, though its package may name it without a call or an import.
		d.Importers = x.links(x.resolver().UsedBy(file))
	}
	for _, name := range names {
		if len(symbolsNamed(known, name)) == 0 {
			d.Unknown = append(d.Unknown, unknownSymbol(name, known, lines))
		}
	}
	d.Related = x.neighbours(file, d)
	return d, nil
}

// heading begins the description of a file, and gives its lines.
func (x *Index) heading(file int) (*Description, []string) {
	path, lines := x.path(file), x.lines(file)
	return &Description{
		Path: path, Language: cmp.Or(x.files.Language(file), "text"), Lines: len(lines),
		Failure: strings.Clone(x.files.Facts(file).Failure), Symbols: []Symbol{},
	}, lines
}

// addOutline adds every symbol with its callers. One inside a function is listed once another file calls it.
func (x *Index) addOutline(d *Description, file int) {
	known, callers := x.files.Facts(file), map[int][]resolve.Call{}
	for _, call := range x.resolver().Callers(file) {
		callers[call.Symbol] = append(callers[call.Symbol], call)
	}
	for i := range known.Symbols {
		if !known.Symbols[i].Is(facts.Local) || len(callers[i]) > 0 {
			symbol := symbolOf(known, i)
			symbol.Callers = x.callers(callers[i])
			d.Symbols = append(d.Symbols, symbol)
		}
	}
}

// isCalledByTypeName reports whether a symbol is a constructor such as __init__, whose calls spell its type.
func isCalledByTypeName(known *facts.File, i int) bool {
	s := &known.Symbols[i]
	return s.Kind == "constructor" && s.Parent >= 0 && s.Name != known.Symbols[s.Parent].Name
}

func symbolOf(known *facts.File, i int) Symbol {
	declared := &known.Symbols[i]
	symbol := Symbol{
		Name: strings.Clone(declared.Qualified), Kind: strings.Clone(declared.Kind), Signature: strings.Clone(declared.Signature),
		StartLine: declared.StartLine, EndLine: declared.EndLine, Callers: []Caller{},
	}
	for parent := declared.Parent; parent >= 0; parent = known.Symbols[parent].Parent {
		symbol.Depth++
	}
	return symbol
}

func unknownSymbol(name string, known *facts.File, lines []string) UnknownSymbol {
	declared := make([]string, len(known.Symbols))
	for i := range known.Symbols {
		declared[i] = strings.Clone(known.Symbols[i].Qualified)
	}
	near := spelling.NearestBy(lastSegment(name), declared, mostNear, lastSegment)
	unknown := UnknownSymbol{Name: name, Near: append([]string{}, near...), Lines: []Line{}}
	for i, line := range lines {
		if column := strings.Index(line, name); column >= 0 && len(unknown.Lines) < 5 {
			unknown.Lines = append(unknown.Lines, Line{i + 1, excerpt(line, column)})
		}
	}
	return unknown
}

// sourceFirst orders files: source before tests, then by path.
func (x *Index) sourceFirst(a, b int) int {
	return cmp.Or(int(x.files.Class(a))-int(x.files.Class(b)), a-b)
}

func (x *Index) isTest(file int) bool { return x.files.Class(file) == class.Test }

// links gives each file once, by its first link.
func (x *Index) links(found []resolve.Link) []Link {
	found = slices.Clone(found)
	slices.SortStableFunc(found, func(a, b resolve.Link) int { return cmp.Or(x.sourceFirst(a.File, b.File), a.Line-b.Line) })
	links := []Link{}
	for _, link := range slices.CompactFunc(found, func(a, b resolve.Link) bool { return a.File == b.File }) {
		links = append(links, Link{
			Path: x.path(link.File), Line: link.Line, Kind: strings.Clone(link.Kind), Test: x.isTest(link.File),
		})
	}
	return links
}

func (x *Index) callers(calls []resolve.Call) []Caller {
	calls = slices.Clone(calls)
	slices.SortStableFunc(calls, func(a, b resolve.Call) int { return cmp.Or(x.sourceFirst(a.From, b.From), a.Line-b.Line) })
	callers := []Caller{}
	for _, call := range calls {
		callers = append(callers, x.caller(call))
	}
	return slices.Compact(callers)
}

func (x *Index) caller(call resolve.Call) Caller {
	caller := Caller{Path: x.path(call.From), Line: call.Line, Through: strings.Clone(call.Through), Test: x.isTest(call.From)}
	if call.Enclosing >= 0 {
		caller.In = strings.Clone(x.files.Facts(call.From).Symbols[call.Enclosing].Qualified)
	}
	return caller
}

// Importers gives the files that import the file at a path, and whether that is indexed.
func (x *Index) Importers(path string) ([]Link, bool) {
	file, ok := x.indexed(path)
	if !ok {
		return nil, false
	}
	return x.links(x.resolver().Importers(file)), true
}

// EditedTogether gives the indexed files that share at least two recent commits with a path, the most frequent first.
func (x *Index) EditedTogether(path string) []cochange.Partner {
	partners := []cochange.Partner{}
	for _, partner := range x.files.History.Partners(path) {
		if _, ok := x.indexed(partner.Path); ok {
			partners = append(partners, partner)
		}
	}
	return partners
}

// IsTest reports whether a path is that of a test, by its name and folders.
func IsTest(path string) bool { return class.OfPath(path) == class.Test }
