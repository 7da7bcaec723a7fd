// Package spec is what a language tells the engine. docs/adding-a-language.md says how to write one.
package spec

import (
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// Language describes one language. Only Name is required. A package-level Language must hold nothing but constants,
// embedded strings and named functions, so that it costs nothing at start-up.
type Language struct {
	Name   string
	Family string // languages of one family can name each other's symbols; the default is Name
	Files  Words  // extensions (".go") and whole file names ("Gemfile")
	// Claims takes files that neither of those describes.
	Claims func(path string) bool
	// Revision must be raised when the Go code of the language changes its facts. A change to its query needs none.
	Revision int

	// Extraction sees one blob and never its path.

	Grammar func() *sitter.Language
	Parser  *syntax.Parser // instead of a Grammar
	Queries []*string      // the query is these, one after the other
	// Prepare rewrites the source before parsing, keeping its length and its newlines. It blanks what
	// surrounds script blocks, or respells syntax that is newer than the grammar.
	Prepare func(source string) string
	// ShowsOriginal takes signatures from the source as it was before that.
	ShowsOriginal bool
	// ReadImports reads the node of an @imports capture, for nested forms that a pattern cannot take apart.
	ReadImports func(t *syntax.Tree, n syntax.ID) []facts.Import
	// ReadMark completes a mark from its node, for what a pattern cannot say. It may drop the mark, or make several.
	ReadMark func(t *syntax.Tree, n syntax.ID, m facts.Mark) []facts.Mark
	// Imported adjusts an import before its Local name is bound. Key defaults to the Stem of Spec.
	Imported func(m *facts.Import)
	// Finish adds to the facts or adjusts them, given the unprepared source. It may append symbols, but not reorder them.
	// For a language without a grammar it is the whole extractor.
	Finish func(source string, f *facts.File, b *facts.Builder)
	// RestsOn is for a language without a grammar. It gives the lines beyond a symbol's own that its fingerprint covers.
	RestsOn func(lines []string, f *facts.File) func(symbol int) [][2]int
	// MaxSymbols bounds what the index keeps of a file without a grammar, outermost first. Fingerprints cover all.
	MaxSymbols int
	// Declaration is a regular expression for a line that declares something, used where the tree holds errors.
	// Its one group that matched is the name; the name of that group is the kind.
	Declaration string
	Directive   string // a regular expression for the comments that fingerprints must cover
	Restating   string // the start of a directive that only repeats the one above it, if there is one
	Layout      Words  // tokens and node kinds that fingerprints ignore, keeping their children

	// Rules of scope and type.

	ImplicitSelf    bool   // a bare name may be a member of the enclosing type
	InOrder         bool   // a local is visible only after its declaration, even to closures, and is never a type
	MethodsApart    bool   // a called name is never a variable
	FieldsApart     bool   // a called member is never a field, though a called name may be a variable
	StaticsApart    bool   // a static and an instance method may share a name
	Overloads       bool   // functions of one name are told apart by their arguments
	Structural      bool   // a type implements an interface by having its methods
	Converts        bool   // calling a type converts a value, and is no call
	OpenTypes       bool   // declarations of one full name are one type, without saying so
	Linked          bool   // a call of a prototype reaches its definition in any file, and Type::f() is never dispatched
	ExportsListed   bool   // other files see only what is exported, and the default export stands in for the module
	CallsTypes      bool   // a type is made by calling its name, without `new`
	BareCalls       bool   // naming a function calls it
	Extensions      bool   // a member may be a symbol that Extends the receiver's type
	ReceiverFirst   bool   // which is then the type of its first parameter, and not its owner
	RelativeImports bool   // a dotted import may start from a name that is in scope
	Invoke          string // the method that a call of an object runs
	Indexer         string // the method that a[i] runs
	Prelude         Words  // functions of the standard library that need no import
	Commonplace     Words  // methods without parameters that, alone in a Structural interface, tie only the types of its package to it
	Globals         Globals
	Constructor     string // the name of constructors that do not bear their type's name
	Union           string // the generic type that means any of its arguments
	LambdaReceivers bool   // a function type may have a parameter with the label "this", whose members a literal names bare

	// Collections of the standard library, so that their elements keep their type.

	Lists          Words // generic types whose first argument is the element
	Maps           Words // generic types whose arguments are key and element
	Records        Words // those of the maps whose keys are members too, as they then are of a map without a name
	Wrappers       Words // generic types that behave as their first argument
	ElementMethods Words // give an element
	KeyMethods     Words // give the key of a map's entry, which is then a map itself and no pair
	SameMethods    Words // give the same collection
	ValuesMethods  Words // give a list of a map's elements
	KeysMethods    Words // give a list of its keys
	EntriesMethods Words // give a list of pairs of both
	EachMethods    Words // pass each element to a function
	MapLoop        MapLoop

	// Methods that a library gives to models, as ActiveRecord does. A list of models then answers their static methods too.

	FindMethods  Words // give one of the class on which they are called
	QueryMethods Words // give a list of them

	// Resolution sees the repository.

	// Import finds what an import's Spec names. The engine then takes the import's Name from that.
	// The default looks Spec up as a dotted full name, which ends with Name if Imported is Dotted.
	Import func(r Repo, file int, m *facts.Import) Target
	// ImportKeys gives the Keys under which a file may be imported, beside the Stem of its path,
	// the last part of its package and namespaces, and the names that it declares in those.
	ImportKeys func(r Repo, file int) []string
	// Submodule finds a member of a module that the module's own text does not declare.
	Submodule func(r Repo, module Target, name string) Target
	// Sees reports whether a global name in one file can mean a declaration in another. The default is yes.
	Sees func(r Repo, from, to int) bool
	// Unbound resolves a name that no scope, import or package gives.
	Unbound     func(r Repo, file int, name string) Target
	Conventions []Convention
}

// Globals says which declarations of other files a bare name can mean.
type Globals uint8

const (
	NoGlobals      Globals = iota // only what is imported
	PackageGlobals                // those of the same package
	NestedGlobals                 // those of each enclosing namespace, out to the root
)

// MapLoop says what a loop over a map yields.
type MapLoop uint8

const (
	LoopElements MapLoop = iota
	LoopKeys
	LoopPairs // or entries, in a language with KeyMethods
)

// Kin is the name of the language's family.
func (l *Language) Kin() string {
	if l.Family != "" {
		return l.Family
	}
	return l.Name
}

// KnowsMethod reports whether a table lists a method of collections.
func (l *Language) KnowsMethod(name string) bool {
	tables := []Words{l.ElementMethods, l.KeyMethods, l.SameMethods, l.ValuesMethods, l.KeysMethods, l.EntriesMethods, l.EachMethods, l.FindMethods, l.QueryMethods}
	return slices.ContainsFunc(tables, func(table Words) bool { return table.Has(name) })
}

// Words is a set, written with single spaces between its members.
type Words string

// Has reports whether word is in the set.
func (w Words) Has(word string) bool {
	for rest := string(w); word != ""; {
		i := strings.Index(rest, word)
		if i < 0 {
			break
		}
		at, end := len(w)-len(rest)+i, len(w)-len(rest)+i+len(word)
		if (at == 0 || w[at-1] == ' ') && (end == len(w) || w[end] == ' ') {
			return true
		}
		rest = rest[i+1:]
	}
	return false
}

// Blank replaces all but the newlines of a stretch of source with spaces.
func Blank(source []byte) {
	for i, c := range source {
		if c != '\n' {
			source[i] = ' '
		}
	}
}

// Query is the whole text of the language's query.
func (l *Language) Query() string {
	var query strings.Builder
	for _, part := range l.Queries {
		query.WriteString(*part)
	}
	return query.String()
}
