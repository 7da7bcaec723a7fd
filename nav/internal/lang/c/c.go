// Package c describes C and C++.
package c

import (
	_ "embed"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

var (
	//go:embed common.scm
	commonQuery string
	//go:embed c.scm
	cQuery string
	//go:embed cpp.scm
	cppQuery string
)

// The languages. A .h file may be either, and the grammar of C++ reads both.
var (
	C      = dialect("c", ".c", syntax.PlainC, &cQuery)
	CPP    = dialect("cpp", ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl .ino .cu .cuh", syntax.CPP, &cppQuery)
	Header = dialect("c-header", ".h", syntax.CPP, &cppQuery)
)

const dialects spec.Words = "c cpp c-header"

func dialect(name string, files spec.Words, grammar func() *syntax.Grammar, query *string) spec.Language {
	return spec.Language{
		Name: name, Family: "c", Files: files, Revision: 1,
		Extraction: spec.Extraction{
			Grammar: grammar, Queries: []*string{query, &commonQuery}, Prepare: prepare, Imported: imported,
			Finish:      finish,
			Declaration: `(?:class (?P<class>\w+)|struct (?P<struct>\w+))(?: final)?(?: :[^;{]*)?\s*\{`,
		},
		Rules: spec.Rules{
			ImplicitSelf: true, Globals: spec.NestedGlobals, Overloads: true, Prototypes: true,
			QualifiedCallsExact: true, CapitalsConstruct: true, OpenTypes: true, SingleMethodTypes: true,
			ReexportsOnlyShorten: true, NoBaseLinks: true,
		},
		Collections: spec.Collections{
			Lists: "vector deque list forward_list array span set multiset unordered_set queue stack " +
				"priority_queue atomic weak_ptr",
			Maps:           "map multimap unordered_map",
			Wrappers:       "unique_ptr shared_ptr optional scoped_ptr scoped_refptr intrusive_ptr",
			ElementMethods: "at front back top load lock",
			MapLoop:        spec.LoopPairs,
		},
		Resolution: spec.Resolution{Import: resolveImport, Sees: sees},
	}
}

// imported completes a `using`, which alone has the Reexport flag.
func imported(m *facts.Import) {
	if m.Flags&facts.Reexport == 0 {
		return
	}
	m.Spec = strings.TrimPrefix(strings.ReplaceAll(strings.Join(strings.Fields(m.Spec), ""), "::", "."), ".")
	if last := strings.LastIndexByte(m.Spec, '.'); m.Flags&facts.Wildcard == 0 && m.Local == "" && last > 0 {
		m.Spec, m.Name, m.Local = m.Spec[:last], m.Spec[last+1:], m.Spec[last+1:]
	}
	m.Key = spec.LastPart(m.Spec)
	if m.Scope < 0 && m.Flags&facts.Wildcard != 0 {
		m.Flags |= facts.Global // for whatever includes the file
	}
}

func finish(_ string, f *facts.File, b *facts.Builder) {
	referFromMacros(f, b)
	b.Show(f)
	for i := range f.Symbols {
		s := &f.Symbols[i]
		switch {
		case strings.HasPrefix(s.Signature, "#"):
			s.Parent = -1 // a macro knows no namespace
		case s.Kind == "test":
			// A test sees the members of its fixture, and is none of them.
			s.Qualified = facts.Join(f.NameOf(s.Owner), s.Name)
			s.Name = s.Qualified
		case s.Kind == "type" && s.Signature == s.Name:
			s.Signature = "typedef " + f.NameOf(s.Type) + " " + s.Name
		case s.Kind == "method" && bearsTypesName(f, s):
			s.Kind = "constructor"
		}
		// A definition must bear the name of its prototype, or a note would cover only that.
		if s.Qualified == "" && s.Owner != 0 {
			s.Qualified = facts.Join(written(f, s.Owner), s.Name)
		}
	}
}

// written spells a qualified name with dots.
func written(f *facts.File, e facts.Expr) string {
	switch n := f.Node(e); n.Op {
	case facts.OpGeneric:
		return written(f, n.Base)
	case facts.OpMember:
		return facts.Join(written(f, n.Base), n.Name)
	}
	return f.NameOf(e)
}

func bearsTypesName(f *facts.File, s *facts.Symbol) bool {
	return s.Owner != 0 && s.Name == f.NameOf(s.Owner) || s.Parent >= 0 && s.Name == f.Symbols[s.Parent].Name
}
