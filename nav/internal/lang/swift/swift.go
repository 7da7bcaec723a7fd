// Package swift describes Swift.
package swift

import (
	_ "embed"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is Swift.
var Language = spec.Language{
	Name: "swift", Files: ".swift", Revision: 1,
	Extraction: spec.Extraction{
		Grammar: syntax.Swift, Queries: []*string{&query}, Prepare: prepare,
		Finish: finish,
		Declaration: `(?:(?:@\w+|public|private|fileprivate|internal|package|open|final|static|override|mutating|` +
			`nonisolated|indirect) )*` +
			`(?:(?:class )?func (?P<function>\w+)|class (?P<class>[A-Z]\w*)|struct (?P<struct>\w+)|` +
			`enum (?P<enum>\w+)|protocol (?P<protocol>\w+)|macro (?P<macro>\w+))`,
	},
	Fingerprints: spec.Fingerprints{Layout: ";"},
	Rules: spec.Rules{
		ImplicitSelf: true, LocalsInOrder: true, TypesApart: true, MethodsApart: true,
		Prelude: "print min max abs zip stride assert precondition fatalError", Globals: spec.PackageGlobals,
		Overloads: true, CallsTypes: true, CapitalsConstruct: true, Constructor: "init", Indexer: "subscript",
		SingleMethodTypes: true, Extensions: true,
	},
	Collections: spec.Collections{
		Lists: "Array Set ArraySlice ContiguousArray Sequence Collection AsyncStream AsyncThrowingStream " +
			"Result Task",
		Maps:     "Dictionary",
		Wrappers: "Optional",
		ElementMethods: "first last min max randomElement popLast removeFirst removeLast remove removeValue value " +
			"get",
		KeyMethods:    "key",
		SameMethods:   "filter sorted reversed shuffled prefix suffix dropFirst dropLast lazy",
		ValuesMethods: "values",
		KeysMethods:   "keys",
		EachMethods:   "forEach map compactMap flatMap filter first contains allSatisfy firstIndex removeAll",
		MapLoop:       spec.LoopPairs,
	},
	Resolution: spec.Resolution{Import: importModule, ImportKeys: moduleNames, Sees: sees},
}

func finish(source string, f *facts.File, _ *facts.Builder) {
	restoreRawNames(source, f)
	// The members of an extension are found on a type from a library too.
	for i := range f.Symbols {
		if s := &f.Symbols[i]; s.Parent >= 0 && f.Symbols[s.Parent].Is(facts.Extension) && !s.Is(facts.IsType) {
			s.Flags |= facts.Extends
		}
	}
}
