// Package groovy describes Groovy and Gradle's scripts. It has a parser of its own: the tree-sitter grammar misreads
// constructors, `implements`, `this.x`, `for (x in xs)` and the closure after a call.
package groovy

import (
	_ "embed"

	"coldstart/nav/internal/lang/gradle"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var (
	//go:embed query.scm
	query string
	//go:embed gradle.scm
	gradleQuery string
)

func grammar() *syntax.Grammar { return ownParser.Grammar() }

var ownParser = syntax.Parser{
	Kinds: "source_file package import dotted_name class interface enum trait record annotation_type body " +
		"enum_constant function constructor " +
		"parameters parameter variables declarator names modifier annotation annotated block control head each " +
		"return label " +
		"type_identifier scoped_type generic_type array_type wildcard type_arguments type_parameters type_parameter " +
		"identifier member spread reference call arguments pair key index cast new closure assignment operation " +
		"parenthesized list string number",
	Tokens: string(punctuation), Fields: "name type value base body object callee", Text: "string", Parse: parse,
}

// Language is Groovy. Gradle is Groovy with tasks, projects and blocks of configuration.
var (
	Language = dialect("groovy", ".groovy .gvy Jenkinsfile", []*string{&query}, nil)
	Gradle   = dialect("gradle", ".gradle", []*string{&gradleQuery, &query}, gradle.Conventions[:])
)

func dialect(name string, files spec.Words, queries []*string, conventions []spec.Convention) spec.Language {
	return spec.Language{
		Name: name, Family: "jvm", Files: files,
		Extraction:   spec.Extraction{Grammar: grammar, Queries: queries, Imported: spec.Dotted},
		Fingerprints: spec.Fingerprints{Layout: ";"},
		Rules: spec.Rules{
			ImplicitSelf: true, LocalsInOrder: true, TypesApart: true, MethodsApart: true,
			Globals: spec.PackageGlobals, Overloads: true, SingleMethodTypes: true,
		},
		Collections: spec.Collections{
			Lists: "List ArrayList LinkedList Set HashSet TreeSet LinkedHashSet Collection Iterable Iterator Queue " +
				"Deque Optional Provider Property",
			Maps:           "Map HashMap TreeMap LinkedHashMap ConcurrentHashMap",
			ElementMethods: "get getAt getOrElse getOrNull first last head find min max pop next value",
			KeyMethods:     "key",
			SameMethods:    "findAll sort toSorted unique reverse tail take drop toList toSet iterator",
			ValuesMethods:  "values",
			KeysMethods:    "keySet",
			EachMethods: "each eachWithIndex forEach collect collectMany collectEntries find findAll " +
				"any every count groupBy sort sum",
		},
		Resolution: spec.Resolution{Conventions: conventions},
	}
}
