// Package csharp describes C#.
package csharp

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/respell"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

//go:embed query.scm
var query string

// Language is C#.
var Language = spec.Language{
	Name: "csharp", Files: ".cs", Revision: 2,
	Extraction: spec.Extraction{
		Grammar: syntax.CSharp, Queries: []*string{&query}, Prepare: prepare, Imported: imported,
		Finish: finish,
		Declaration: `(?:(?:public|protected|private|internal|file|static|sealed|abstract|partial|readonly|ref) )*` +
			`(?:class (?P<class>\w+)|interface (?P<interface>\w+)|enum (?P<enum>\w+)|` +
			`struct (?P<struct>\w+)|record (?:struct |class )?(?P<record>\w+))`,
	},
	Rules: spec.Rules{
		ImplicitSelf: true, LocalsInOrder: true, TypesApart: true, MethodsApart: true,
		Globals: spec.NestedGlobals, Overloads: true, SingleMethodTypes: true, Extensions: true,
		ReceiverFirst: true,
	},
	Collections: spec.Collections{
		Lists: "List IList IReadOnlyList IEnumerable IAsyncEnumerable IQueryable ICollection " +
			"IReadOnlyCollection HashSet ISet Queue Stack ConcurrentQueue ConcurrentBag LinkedList ImmutableArray " +
			"ImmutableList Span ReadOnlySpan DbSet Lazy AsyncLocal ThreadLocal IOptions",
		Maps: "Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary SortedDictionary " +
			"ImmutableDictionary KeyValuePair",
		Wrappers: "Task ValueTask Nullable Expression",
		ElementMethods: "Value First FirstOrDefault Last LastOrDefault Single SingleOrDefault FirstAsync " +
			"FirstOrDefaultAsync SingleAsync ElementAt Find Peek Pop Dequeue GetOrAdd GetValueOrDefault",
		KeyMethods: "Key",
		SameMethods: "Where OrderBy OrderByDescending ThenBy Distinct Skip Take Reverse Concat ToList " +
			"ToListAsync ToArray AsEnumerable",
		ValuesMethods: "Values",
		KeysMethods:   "Keys",
		EachMethods: "ForEach Select SelectMany Where Any All Count First FirstOrDefault Single " +
			"SingleOrDefault OrderBy OrderByDescending GroupBy Sum",
		MapLoop: spec.LoopPairs,
	},
	Resolution: spec.Resolution{ImportKeys: nestedTypes, Sees: sees, Unbound: fromProjectUsings},
}

// imported makes a wildcard of each using that is no alias.
func imported(m *facts.Import) {
	m.Spec, _, _ = strings.Cut(strings.TrimPrefix(m.Spec, "global::"), "<")
	m.Key = spec.LastPart(m.Spec)
	if m.Local == "" {
		m.Flags |= facts.Wildcard
	} else {
		m.Name = m.Key
	}
}

func finish(_ string, f *facts.File, _ *facts.Builder) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if s.Kind == "enum" { // prepare spells some types without a body so
			written := respell.Regexp(`\b(?:enum|class|struct|interface)\b`).FindString(s.Signature)
			s.Kind = cmp.Or(written, s.Kind)
		}
		if s.Parent < 0 {
			continue
		}
		parent := &f.Symbols[s.Parent]
		if parent.Is(facts.Extension) && parent.Parent >= 0 {
			s.Flags |= facts.Extends
			s.Qualified = facts.Join(f.Symbols[parent.Parent].Name, s.Name)
		}
		if s.Kind == "method" && parent.Kind != "interface" && !isOpen(s) {
			s.Flags |= facts.Private
		}
	}
}

// isOpen reports whether a method gives access to other types, or implements an interface's by its name.
func isOpen(s *facts.Symbol) bool {
	return strings.Contains(s.Signature, "."+s.Name+"(") || strings.Contains(s.Signature, "."+s.Name+"<") ||
		slices.ContainsFunc(strings.Fields(s.Signature), spec.Words("public protected internal").Has)
}

// nestedTypes gives the names by which `using static` and aliases reach inside the types of a file.
func nestedTypes(r spec.Repo, file int) (names []string) {
	for _, s := range r.Facts(file).Symbols {
		if s.Is(facts.IsType) && s.Parent >= 0 {
			names = append(names, s.Name)
		}
	}
	return names
}
