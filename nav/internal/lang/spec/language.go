package spec

import (
	"iter"
	"strings"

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
	// Revision must be raised when the Go code of the language changes its facts. It renews the index.
	// A change to its query needs none.
	Revision int

	Extraction
	Fingerprints
	Rules
	Collections
	Resolution
}

// Extraction says how a source becomes facts. It sees one blob and never its path.
type Extraction struct {
	Grammar func() *syntax.Grammar // one that syntax names, or that of a syntax.Parser
	Queries []*string              // the query is these, one after the other
	// Prepare rewrites the source before parsing, keeping its length and its newlines. It blanks what
	// surrounds script blocks, or respells syntax that is newer than the grammar.
	Prepare func(source string) string
	// ReadImports reads the node of an @imports capture, for nested forms that a pattern cannot take apart.
	ReadImports func(t *syntax.Tree, n syntax.ID) []facts.Import
	// ReadMark completes a mark from its node, for what a pattern cannot say. It may drop the mark, or make several.
	ReadMark func(t *syntax.Tree, n syntax.ID, m facts.Mark) []facts.Mark
	// Injects reports whether a framework fills a parameter of a function with what is provided under its name.
	Injects func(t *syntax.Tree, function syntax.ID, parameter string) bool
	// Imported adjusts an import before its Local name is bound. Key defaults to the Stem of Spec.
	Imported func(m *facts.Import)
	// Finish adds to the facts or adjusts them, given the unprepared source. It may append symbols, but not reorder them.
	// For a language without a grammar it is the whole extractor.
	Finish func(source string, f *facts.File, b *facts.Builder)
	// MaxSymbols bounds what the index keeps of a file without a grammar, outermost first. Fingerprints cover all.
	MaxSymbols int
	// Declaration is a regular expression for a line that declares something, used where the tree holds errors.
	// Its one group that matched is the name; the name of that group is the kind.
	Declaration string
}

// Fingerprints says what they cover beside a symbol's syntax and what that names.
type Fingerprints struct {
	Directive         string // a regular expression for the comments that they must cover
	RepeatedDirective string // the start of a directive that only repeats the one above it, if there is one
	Layout            Words  // tokens and node kinds that they ignore, keeping their children
	// FixedMembers says that a method cannot be assigned to, a written type is the type, and packages import no users of theirs.
	FixedMembers bool
	// Tokens is for a language of code without a grammar. It yields each token with its line, so that comments and layout are left out.
	Tokens func(source string) iter.Seq2[int, string]
	// RestsOn is for a language without a grammar. It gives the lines beyond a symbol's own that its fingerprint covers.
	RestsOn func(lines []string, f *facts.File) func(symbol int) [][2]int
}

// Resolution finds what a file names in other files. It sees the repository.
type Resolution struct {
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
	// SharedProviders names the files whose providers serve their whole folder. MayBePlugin tells by its name whether
	// those of a file may serve anywhere. A language with Injects needs both.
	SharedProviders string
	MayBePlugin     func(name string) bool
}

// FamilyName is the name of the language's family.
func (l *Language) FamilyName() string {
	if l.Family != "" {
		return l.Family
	}
	return l.Name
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
