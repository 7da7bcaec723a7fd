package resolve

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/facts"
)

// Use is a place that uses a symbol: Line of file From, inside its symbol Enclosing (or -1), uses Symbol of file To.
type Use struct {
	Call
	Kind string // one of the Use constants
}

// The kinds of uses.
const (
	UseCall    = "call"    // also the making of a type's instance
	UseWrite   = "write"   // the target of an assignment
	UseKey     = "key"     // a field that a literal or a named argument sets: Cart{Items: 1}
	UseExtends = "extends" // a type among the bases of another
	UseValue   = "value"   // a function that is named and not called
	UseRead    = "read"
	UseType    = "type"
	UseImport  = "import" // an import or re-export that names the symbol
)

// strongestFirst decides the kind of a line that uses one symbol in several ways.
var strongestFirst = []string{UseCall, UseWrite, UseKey, UseExtends, UseValue, UseRead, UseType, UseImport}

// UsesOf gives every use of some symbols of a file, or of all if none is given, in that file too. There is one for each
// symbol and line, ordered by symbol, file and line. It opens only the files that hold a name of those symbols.
//
// A call on an interface or base is a use of that method and, with Through, of each method that may run.
// The making of an instance is a call of both the type and its constructor.
func (r *Resolver) UsesOf(file int, symbols ...int) []Use {
	s := r.newSearch(r.unit(file), forUses, symbols)
	return sortUses(inHalves(s, append(s.candidates(), file), (*search).usesIn))
}

// UsesIn gives what some symbols of a file call and use, or all of the file if none is given. What is nested in a
// symbol counts as its own, and the symbols used may be in the same file. A call on an interface goes to the interface's
// method, from which [Resolver.Implementations] leads on. The order is that of [Resolver.UsesOf].
func (r *Resolver) UsesIn(file int, symbols ...int) (uses []Use) {
	u := r.unit(file)
	wanted := func(enclosing int) bool {
		for enclosing >= 0 && !slices.Contains(symbols, enclosing) {
			enclosing = u.Symbols[enclosing].Parent
		}
		return enclosing >= 0 || len(symbols) == 0
	}
	for ref := range u.Refs(nil) {
		for site := range u.Sites(ref) {
			if !wanted(site.Enclosing) {
				continue
			}
			found, called := r.usedBy(u, ref)
			for _, v := range found {
				uses = appendUses(uses, u, ref, v, kindOf(ref, v, called), "")
			}
			break
		}
	}
	for i := range u.Imports {
		if wanted(u.Imports[i].Scope) {
			uses = append(uses, r.importUses(u, i)...)
		}
	}
	return sortUses(slices.DeleteFunc(uses, func(use Use) bool { return !wanted(use.Enclosing) }))
}

// usesIn gives the uses that some files have of the symbols searched for.
func (s *search) usesIn(files []int) (uses []Use) {
	for _, from := range files {
		in, names := s.unit(from), &s.names
		if in == s.of {
			names = &s.ownNames
		}
		for ref := range in.Refs(names) {
			if in == s.of || s.mayReach(in, in.Node(ref.Expr)) {
				uses = s.appendUsesBy(uses, in, ref)
			}
		}
		for i := range in.Imports {
			if m := &in.Imports[i]; names.Has(m.Name) || s.files[from] {
				uses = append(uses, slices.DeleteFunc(s.importUses(in, i), func(use Use) bool {
					return use.To != s.of.id || !s.wants(use.Symbol)
				})...)
			}
		}
	}
	return uses
}

func (s *search) appendUsesBy(uses []Use, in *unit, ref facts.Ref) []Use {
	found, called := s.usedBy(in, ref)
	for _, v := range found {
		kind := kindOf(ref, v, called)
		if v.unit == s.of && s.wants(int(v.n)) {
			uses = appendUses(uses, in, ref, v, kind, "")
		}
		if kind != UseCall && kind != UseValue {
			continue
		}
		call := in.Node(ref.Expr)
		if call.Op != facts.OpCall {
			call = facts.Node{Op: facts.OpCall, Base: ref.Expr}
		}
		for _, i := range s.of.named(v.symbol().Name) {
			if method := symbolOf(s.of, i); s.wants(i) && method.is(facts.Callable) {
				if through := s.through(in, call, v, method); through != "" {
					uses = appendUses(uses, in, ref, method, kind, through)
				}
			}
		}
	}
	return uses
}

// usedBy gives the referents of a reference and the symbols that it uses along with them.
func (r *Resolver) usedBy(u *unit, ref facts.Ref) (found []value, called bool) {
	found, called = r.referents(u, ref)
	found = slices.DeleteFunc(found, func(v value) bool { return r.isOnlyHeld(u, ref, v) })
	for _, v := range found {
		var other value
		switch constructor := v.unit.language.Constructor; {
		case !called:
		case v.symbol().Kind == "constructor":
			if owner := r.ownerOf(v); owner.kind == symbol && owner.symbol().Name == u.NameOf(ref.Expr) {
				other = owner
			}
		case v.is(facts.IsType) && constructor != "" && !u.language.Overloads:
			other = r.member(v, constructor, facts.WantCallable).each()[0]
		}
		if other.kind == symbol {
			found = append(found, other)
		}
	}
	return found, called
}

// isOnlyHeld reports whether a member leads to a symbol only as the type or the value of a field that is no symbol itself.
// A function that is called by way of such a field is still used.
func (r *Resolver) isOnlyHeld(u *unit, ref facts.Ref, v value) bool {
	n := u.Node(ref.Expr)
	if n.Op == facts.OpCall {
		isAccessor := v.is(facts.Generates) && !v.is(facts.IsType)
		if v.is(facts.Callable) || isAccessor {
			return false
		}
		n = u.Node(n.Base)
	}
	if n.Op != facts.OpMember && n.Op != facts.OpKey {
		return false
	}
	sameName := v.symbol().Name == n.Name
	if sameName && (v.isMember() || n.Want == facts.WantType) {
		return false
	}
	holder := r.typeOf(r.eval(u, n.Base)).kind
	if sameName && n.Op == facts.OpKey {
		return holder == record || n.Arg == 0
	}
	if sameName {
		return holder == record && v.is(facts.IsType) && u.language.TypesApart
	}
	return holder != module
}

// importUses gives the symbols that an import names.
func (r *Resolver) importUses(u *unit, i int) (uses []Use) {
	m := &u.Imports[i]
	if m.Name == "" {
		return nil
	}
	for _, want := range []facts.Want{facts.WantValue, facts.WantType, facts.WantCallable} {
		if want == facts.WantCallable && u.language.ExportsListed {
			break // what a wrapper gives is not known to be a function until it is called
		}
		for _, v := range r.imported(u, i, want).each() {
			if v.kind == symbol {
				uses = append(uses, Use{Call{u.id, m.Line, m.Scope, v.unit.id, int(v.n), ""}, UseImport})
			}
		}
	}
	return uses
}

func kindOf(ref facts.Ref, of value, called bool) string {
	switch {
	case ref.Role == facts.RoleWrite:
		return UseWrite
	case ref.Role == facts.RoleKey && of.symbol().Parent >= 0:
		return UseKey
	case ref.Role == facts.RoleBase && of.is(facts.IsType):
		return UseExtends
	case called:
		return UseCall
	case of.is(facts.IsType):
		return UseType
	case of.is(facts.Callable) && !of.is(facts.Property):
		return UseValue
	}
	return UseRead
}

func appendUses(uses []Use, u *unit, ref facts.Ref, to value, kind, through string) []Use {
	for site := range u.Sites(ref) {
		uses = append(uses, Use{Call{u.id, site.Line, site.Enclosing, to.unit.id, int(to.n), through}, kind})
	}
	return uses
}

// sortUses keeps one use of each line and symbol: a direct one, of the strongest kind.
func sortUses(uses []Use) []Use {
	slices.SortFunc(uses, func(a, b Use) int {
		if order := cmp.Or(comparePlaces(a.Call, b.Call), cmp.Compare(a.Through, b.Through)); order != 0 {
			return order
		}
		return cmp.Or(slices.Index(strongestFirst, a.Kind)-slices.Index(strongestFirst, b.Kind), a.Enclosing-b.Enclosing)
	})
	return slices.CompactFunc(uses, func(a, b Use) bool { return comparePlaces(a.Call, b.Call) == 0 })
}
