package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
)

// Naming is a place that holds a name, whether or not that leads anywhere.
type Naming struct {
	facts.Site
	Name  string
	Spec  string // of an import
	Files []int  // those that it leads to or, for an import, through
	// Dangles says that it means nothing, as far as can be told: neither in the repository nor in a library.
	Dangles bool
	// Inherited says that it is a member of a type of the repository, which only a base from a library could supply.
	Inherited bool
}

// Namings gives the references of a file to some names, and all its imports. Asked before and after a change,
// it shows what the change left dangling.
func (r *Resolver) Namings(file int, names *facts.Names) (namings []Naming) {
	u := r.unit(file)
	for ref := range u.Refs(names) {
		named, n := ref.Expr, u.Node(ref.Expr)
		if n.Op == facts.OpCall {
			named = n.Base
		}
		meant := r.eval(u, named)
		dangles := meant.kind == unknown || meant.kind == unbound
		if n.Op == facts.OpKey && !meant.found() {
			dangles = r.takesOnlyFields(r.eval(u, n.Base).each()[0])
		}
		if n.Op == facts.OpCall && u.language.Overloads && meant.each()[0].is(facts.Callable) {
			dangles = len(r.callees(u, n)) == 0
		}
		member := u.Node(named)
		inherited := meant.kind == outside && member.Op == facts.OpMember && len(r.eval(u, member.Base).files()) > 0
		for site := range u.Sites(ref) {
			namings = append(namings, Naming{
				Site: site, Name: u.NameOf(ref.Expr), Files: meant.files(), Dangles: dangles, Inherited: inherited,
			})
		}
	}
	for i, m := range u.Imports {
		taken := r.takes(u, i)
		var from value
		if u.language.Import != nil {
			from = r.module(u, i)
		}
		passesOnLibrary := from.found() && taken.kind == outside
		namings = append(namings, Naming{
			Site: facts.Site{Line: m.Line, Enclosing: m.Scope}, Name: m.Name, Spec: m.Spec,
			Files: slices.Concat(taken.files(), from.files()), Dangles: !taken.found() && !passesOnLibrary,
		})
	}
	return namings
}

// takesOnlyFields reports whether a type has no constructor, whose parameter a label could mean.
func (r *Resolver) takesOnlyFields(t value) bool {
	if !t.is(facts.IsType) || t.unit.language.Overloads {
		return false
	}
	constructor := t.unit.language.Constructor
	return constructor == "" || !r.member(t, constructor, facts.WantCallable).found()
}
