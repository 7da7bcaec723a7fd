package resolve

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Declaration is a symbol of a file.
type Declaration struct{ File, Symbol int }

// Implementations gives, for an interface or base, the types that implement or extend it, directly or not. For a member
// of one it gives the members that stand in for it in those types. The order is by file and symbol.
func (r *Resolver) Implementations(file, index int) []Declaration {
	v := symbolOf(r.unit(file), index)
	if v.is(facts.IsType) {
		return declarations(r.subtypes(v))
	}
	owner, name := r.ownerOf(v), v.symbol().Name
	if !owner.is(facts.IsType) {
		return nil
	}
	var found []value
	for _, t := range r.subtypes(owner) {
		for _, member := range r.member(t, name, v.want()).each() {
			if member.kind == symbol && !slices.ContainsFunc(r.ancestors(owner), r.ownerOf(member).same) &&
				overrides(member, v) {
				found = append(found, member)
			}
		}
	}
	for _, method := range r.attached(v) {
		if method.symbol().Bases != 0 && slices.ContainsFunc(r.ancestors(method), owner.same) {
			found = append(found, method) // of an object literal
		}
	}
	return declarations(found)
}

// Overrides gives the members of bases and interfaces for which a member stands in, by file and symbol.
func (r *Resolver) Overrides(file, index int) []Declaration {
	v := symbolOf(r.unit(file), index)
	owner, name := r.ownerOf(v), v.symbol().Name
	if !owner.is(facts.IsType) && v.is(facts.Callable) && v.symbol().Bases != 0 {
		owner = v // of an object literal, whose bases it holds
	}
	if owner.kind != symbol || v.is(facts.IsType) {
		return nil
	}
	if v.unit.language.Structural {
		return declarations(r.requiring(v))
	}
	var found []value
	for _, base := range r.ancestors(owner)[1:] {
		for _, member := range r.ownMember(base, name, v.want()).each() {
			if member.kind == symbol && overrides(v, member) {
				found = append(found, member)
			}
		}
	}
	return declarations(found)
}

func (v value) want() facts.Want {
	if v.is(facts.Callable) {
		return facts.WantCallable
	}
	return facts.WantValue
}

// requiring gives the methods that a method implements, in the interfaces that its type satisfies without saying so.
func (r *Resolver) requiring(method value) (found []value) {
	name, owner := method.symbol().Name, r.ownerOf(method)
	if method.symbol().Owner == 0 || !owner.is(facts.IsType) {
		return nil
	}
	for _, file := range r.near(method.unit, name, r.WithKey(facts.KeyMethod+name)) {
		in := r.unit(file)
		for _, i := range in.named(name) {
			required := symbolOf(in, i)
			iface := r.ownerOf(required)
			if iface.isInterface() && r.sameFamily(in, method.unit.id) && overrides(method, required) &&
				r.implements(owner, iface) {
				found = append(found, required)
			}
		}
	}
	return found
}

func (v value) isInterface() bool { return v.kind == symbol && v.symbol().Kind == "interface" }

// attached gives the methods that share the name of one, and are declared outside the body of any type.
func (r *Resolver) attached(method value) (found []value) {
	name := method.symbol().Name
	for _, file := range r.near(method.unit, name, r.WithKey(facts.KeyAttached+name)) {
		if !r.sameFamily(method.unit, file) {
			continue
		}
		in := r.unit(file)
		for _, i := range in.named(name) {
			if v := symbolOf(in, i); v.is(facts.Callable) {
				found = append(found, v)
			}
		}
	}
	return found
}

type subtypesOf Declaration

// subtypes gives the types that implement or extend one.
func (r *Resolver) subtypes(t value) []value {
	return spec.Cached(r, subtypesOf{t.unit.id, int(t.n)}, func() []value {
		if !t.unit.language.Structural {
			return r.deriving([]value{t})
		}
		if !t.isInterface() {
			return nil // embedding a struct makes no subtype of it
		}
		return r.satisfying(t)
	})
}

// satisfying gives the types that have every method of an interface. They are found by its rarest method.
func (r *Resolver) satisfying(iface value) []value {
	var required []value
	for _, part := range r.ancestors(iface) {
		required = append(required, r.methods(part)...)
	}
	if len(required) == 0 {
		return nil
	}
	declaring := func(method value) int { return len(r.WithKey(facts.KeyAttached + method.symbol().Name)) }
	rarest := slices.MinFunc(required, func(a, b value) int { return declaring(a) - declaring(b) })
	holders := []value{r.ownerOf(rarest)}
	for _, method := range r.attached(rarest) {
		if owner := r.ownerOf(method); owner.is(facts.IsType) && overrides(method, rarest) {
			holders = append(holders, owner)
		}
	}
	return slices.DeleteFunc(append(holders, r.deriving(holders)...), func(t value) bool {
		method := r.member(t, rarest.symbol().Name, facts.WantCallable).each()[0]
		return t.isInterface() || !r.implements(t, iface) || r.isCoincidence(t, iface, method)
	})
}

// deriving gives the types that have one of some types among their ancestors. Aliases are followed, and left out.
func (r *Resolver) deriving(types []value) (found []value) {
	var names facts.Names
	for _, t := range types {
		s := &search{Resolver: r, of: t.unit, files: map[int]bool{}}
		names.Add(t.symbol().Name)
		s.addExports(t.unit, &names, t.symbol().Name)
		s.addAliases(&names)
		s.files[t.unit.id] = true
		for file := range s.files {
			found = append(found, r.derivingIn(r.unit(file), types)...)
		}
	}
	var files []int
	for _, name := range names.List() {
		files = append(files, r.WithKey(facts.KeyDerives+name)...)
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		if r.sameFamily(types[0].unit, file) {
			found = append(found, r.derivingIn(r.unit(file), types)...)
		}
	}
	return found
}

func (r *Resolver) derivingIn(u *unit, types []value) (found []value) {
	isOne := func(v value) bool { return slices.ContainsFunc(types, v.same) }
	for i := range u.Symbols {
		if s := &u.Symbols[i]; s.Bases == 0 || !s.Is(facts.IsType|facts.Extension) {
			continue
		}
		if t := r.self(u, i).each()[0]; t.is(facts.IsType) && slices.ContainsFunc(r.ancestors(t)[1:], isOne) {
			found = append(found, t)
		}
	}
	return found
}

func declarations(symbols []value) (list []Declaration) {
	for _, v := range symbols {
		list = append(list, Declaration{v.unit.id, int(v.n)})
	}
	slices.SortFunc(list, func(a, b Declaration) int { return cmp.Or(a.File-b.File, a.Symbol-b.Symbol) })
	return slices.Compact(list)
}
