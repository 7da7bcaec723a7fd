// Package swift describes Swift.
package swift

import (
	_ "embed"

	"github.com/smacker/go-tree-sitter/swift"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

//go:embed query.scm
var query string

// Language is Swift.
var Language = spec.Language{
	Name: "swift", Files: ".swift", Grammar: swift.GetLanguage, Queries: []*string{&query},
	Prepare: prepare, ShowsOriginal: true, Finish: markExtensions, Layout: ";", Import: importModule, ImportKeys: moduleNames, Sees: sees,
	Declaration: `(?:(?:@\w+|public|private|fileprivate|internal|package|open|final|static|override|mutating|nonisolated|indirect) )*` +
		`(?:(?:class )?func (?P<function>\w+)|class (?P<class>[A-Z]\w*)|struct (?P<struct>\w+)|enum (?P<enum>\w+)|protocol (?P<protocol>\w+)|macro (?P<macro>\w+))`,
	InOrder: true, ImplicitSelf: true, MethodsApart: true, Overloads: true, CallsTypes: true, Extensions: true,
	Globals: spec.PackageGlobals, Constructor: "init", Indexer: "subscript",
	Prelude: "print min max abs zip stride assert precondition fatalError",

	Lists:          "Array Set ArraySlice ContiguousArray Sequence Collection AsyncStream AsyncThrowingStream Result Task",
	Maps:           "Dictionary",
	Wrappers:       "Optional",
	ElementMethods: "first last min max randomElement popLast removeFirst removeLast remove removeValue value get",
	SameMethods:    "filter sorted reversed shuffled prefix suffix dropFirst dropLast lazy",
	ValuesMethods:  "values",
	KeysMethods:    "keys",
	KeyMethods:     "key",
	EachMethods:    "forEach map compactMap flatMap filter first contains allSatisfy firstIndex removeAll",
	MapLoop:        spec.LoopPairs,
}

// markExtensions lets the members of an extension be found on a type from a library too.
func markExtensions(_ string, f *facts.File, _ *facts.Builder) {
	for i := range f.Symbols {
		if s := &f.Symbols[i]; s.Parent >= 0 && f.Symbols[s.Parent].Is(facts.Extension) && !s.Is(facts.IsType) {
			s.Flags |= facts.Extends
		}
	}
}
