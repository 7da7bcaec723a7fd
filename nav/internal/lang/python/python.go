// Package python describes Python.
package python

import (
	_ "embed"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var (
	//go:embed query.scm
	query string
	//go:embed django.scm
	djangoQuery string
	//go:embed pytest.scm
	pytestQuery string
)

// Language is Python.
var Language = spec.Language{
	Name: "python", Files: ".py .pyi .pyw",
	Extraction: spec.Extraction{
		Grammar: syntax.Python, Queries: []*string{&query, &djangoQuery, &pytestQuery}, ReadMark: readMark,
		Imported: imported, Finish: finish, Injects: asksForFixture,
		Declaration: `(?:async )?def (?P<function>\w+)|class (?P<class>\w+)`,
	},
	Fingerprints: spec.Fingerprints{
		Directive: `^#.*\bcoding[:=]`, Layout: "; parenthesized_expression line_continuation",
	},
	Rules: spec.Rules{CapitalsConstruct: true, Constructor: "__init__", Union: "Union"},
	Collections: spec.Collections{
		Lists: "list List set Set frozenset FrozenSet Sequence MutableSequence Collection Iterable " +
			"Iterator Generator AsyncIterator AsyncIterable AsyncGenerator deque Deque AbstractSet",
		Maps:           "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict",
		Wrappers:       "Optional Final ClassVar Annotated Type type Awaitable Required NotRequired",
		ElementMethods: "get pop popleft setdefault",
		SameMethods:    "copy",
		ValuesMethods:  "values",
		KeysMethods:    "keys",
		EntriesMethods: "items",
		MapLoop:        spec.LoopKeys,
	},
	Resolution: spec.Resolution{
		Import: resolveImport, ImportKeys: importKeys, Submodule: submodule, Conventions: conventions,
		SharedProviders: "conftest.py", MayBePlugin: mayBePlugin,
	},
}

// imported makes whatever a module imports at its top level a member of it.
func imported(m *facts.Import) {
	m.Spec = strings.Join(strings.Fields(m.Spec), "")
	m.Key = spec.LastPart(m.Spec)
	if m.Scope < 0 {
		m.Flags |= facts.Reexport
	}
	if m.Local == "" && m.Flags&facts.Wildcard == 0 {
		var dotted bool
		m.Local, _, dotted = strings.Cut(m.Spec, ".")
		if dotted {
			m.Flags |= facts.Rooted
		}
	}
}
