package resolve

import (
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// fullName is the dotted name that an import means. In Scala its first part may be declared around it,
// be given by an earlier import, or belong to the file's package.
func (r *Resolver) fullName(u *unit, m *facts.Import) string {
	if !u.language.RelativeImports {
		return m.Spec
	}
	return spec.Cached(r, m, func() string {
		first, rest, _ := strings.Cut(m.Spec, ".")
		for scope := m.Scope; scope >= 0; scope = u.Symbols[scope].Parent {
			if u.pick(first, facts.WantType, func(_ int, s *facts.Symbol) bool {
				return s.Parent == scope
			}).is(facts.IsType | facts.Namespace) {
				return facts.Join(u.FullName(scope), m.Spec)
			}
		}
		head := m.Spec // as far as the outermost type
		if i := strings.Index(m.Spec+".", m.Key+"."); i >= 0 {
			head = m.Spec[:i+len(m.Key)]
		}
		declares := func(prefix string) bool { return r.global(u, facts.Join(prefix, head), facts.WantType).found() }
		if declares("") {
			return m.Spec
		}
		if declares(u.Package) {
			return facts.Join(u.Package, m.Spec)
		}
		for i := range u.Imports {
			switch earlier := &u.Imports[i]; {
			case earlier.Line >= m.Line:
			case earlier.Local == first && rest != "":
				return facts.Join(r.fullName(u, earlier), rest)
			case earlier.Flags&facts.Wildcard != 0 && declares(r.fullName(u, earlier)):
				return facts.Join(r.fullName(u, earlier), m.Spec)
			}
		}
		return m.Spec
	})
}
