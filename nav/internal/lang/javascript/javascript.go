// Package javascript describes JavaScript and TypeScript, with and without JSX.
package javascript

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// The parts of the queries. A dialect puts its own before the common part, so that its patterns come first.
var (
	//go:embed common.scm
	commonQuery string
	//go:embed javascript.scm
	javaScriptQuery string
	//go:embed typescript.scm
	typeScriptQuery string
	//go:embed jsx.scm
	jsxQuery string
	//go:embed angular.scm
	angularQuery string
)

// The dialects differ in their grammars and queries alone.
var (
	JavaScript = dialect("javascript", ".js .mjs .cjs .jsx", syntax.JavaScript, []*string{
		&angularQuery, &javaScriptQuery, &jsxQuery, &commonQuery,
	})
	TypeScript = dialect("typescript", ".ts .mts .cts", syntax.TypeScript, []*string{
		&angularQuery, &typeScriptQuery, &commonQuery,
	})
	TSX = dialect("tsx", ".tsx", syntax.TSX, []*string{&typeScriptQuery, &jsxQuery, &commonQuery})
)

func dialect(name string, files spec.Words, grammar func() *syntax.Grammar, queries []*string) spec.Language {
	return spec.Language{
		Name: name, Family: "javascript", Files: files,
		Extraction: spec.Extraction{
			Grammar: grammar, Queries: queries, Prepare: respell, ReadMark: readMark, Imported: imported,
			Finish: finish,
			Declaration: `(?:export )?(?:default )?(?:declare )?(?:abstract )?(?:async )?(?:function\*? ?(?P<function>[\w$]+)|class (?P<class>[\w$]+)|` +
				`interface (?P<interface>[\w$]+)|enum (?P<enum>[\w$]+)|type (?P<type>[\w$]+) ?[<=]|` +
				`const (?P<constant>[\w$]+) ?[:=])`,
		},
		Fingerprints: spec.Fingerprints{
			Directive: `^///\s*<|^/[/*]\W*(@jsx|@ts-nocheck|@flow|[@#]__PURE__|webpack[A-Z]|@vite-ignore)`,
			Layout:    "; parenthesized_expression",
		},
		Rules: spec.Rules{
			CapitalsConstruct: true, Constructor: "constructor", ExportsListed: true, ReexportsUnbound: true,
			LinksWrittenModule: true, Then: "then",
		},
		Collections: spec.Collections{
			Lists: "Array ReadonlyArray Set ReadonlySet WeakSet Iterable IterableIterator AsyncIterable " +
				"Generator AsyncGenerator WeakRef",
			Maps:    "Map ReadonlyMap WeakMap Record",
			Records: "Record",
			Wrappers: "Promise PromiseLike Awaited Partial Required Readonly NonNullable Pick Omit Exclude " +
				"Extract InstanceType",
			ElementMethods:   "get at find findLast pop shift deref",
			SameMethods:      "filter slice concat sort reverse toSorted toReversed splice",
			ValuesMethods:    "values",
			KeysMethods:      "keys",
			EntriesMethods:   "entries",
			EachMethods:      "forEach map flatMap filter find findLast findIndex some every sort",
			MapLoop:          spec.LoopPairs,
			ElementBeforeKey: true,
		},
		Resolution: spec.Resolution{
			Import: resolveImport, ImportKeys: importKeys, Unbound: injectedName, Conventions: conventions,
		},
	}
}

func finish(source string, f *facts.File, b *facts.Builder) {
	finishAngular(f, b)
	addJSDocImports(source, f)
}

// imported drops what a bundler reads in a specifier, as in "./a.css?inline".
func imported(m *facts.Import) {
	bare, _, _ := strings.Cut(m.Spec, "?")
	m.Key = facts.Stem(bare)
}

var (
	newerOnce   sync.Once
	newerSyntax *regexp.Regexp
)

// respell blanks the words that the grammars do not know and that say nothing about names.
func respell(source string) string {
	source = partSignatures(source)
	if !strings.Contains(source, "export type *") && !strings.Contains(source, "import defer ") &&
		!strings.Contains(source, "abstract override ") {
		return source
	}
	newerOnce.Do(func() {
		newerSyntax = regexp.MustCompile(`(?m)^[ \t]*(?:export (type) \*|import (defer) \*|(?:\w+ )?abstract (override) )`)
	})
	text := []byte(source)
	for _, groups := range newerSyntax.FindAllStringSubmatchIndex(source, -1) {
		for i := 2; i < len(groups); i += 2 {
			if groups[i] >= 0 {
				spec.Blank(text[groups[i]:groups[i+1]])
			}
		}
	}
	return string(text)
}
