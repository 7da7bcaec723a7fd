package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// member looks a name up in a value.
func (r *Resolver) member(of value, name string, want facts.Want) value {
	return r.memberWithin(of, name, want, maxAliases)
}

func (r *Resolver) memberWithin(of value, name string, want facts.Want, hops int) (v value) {
	if hops == 0 {
		return value{}
	}
	of = r.typeOf(of)
	if of.omits > 0 && r.omissions[of.omits-1].Has(name) {
		return value{}
	}
	switch of.kind {
	case outside:
		return value{kind: outside, name: name}
	case unbound, namespace:
		if hasNamespaces(of.unit.language) {
			full := facts.Join(of.name, name)
			v = r.global(of.unit, full, want)
			if v.found() {
				return v
			} else if want != facts.WantCallable {
				return value{kind: unbound, unit: of.unit, name: full}
			}
		}
		return value{kind: outside, name: name}
	case builtin: // a property of a collection, such as `first`
		return r.memberWithin(collectionResult(of), name, want, hops-1)
	case module:
		return r.moduleMember(of, name, want)
	case list:
		records := of.unit.language.Records
		if of.n == isMap(true) && (records.Has(of.name) || records != "" && of.name == "") {
			return of.item(0)
		}
		if of.unit.language.QueryMethods != "" && want == facts.WantCallable {
			if static := r.memberWithin(of.item(0), name, want, hops/2); static.is(facts.Static) {
				return static
			}
		}
		return value{kind: builtin, unit: of.unit, name: name, items: []value{of}}
	case union:
		for _, item := range of.items {
			v = v.or(r.memberWithin(item, name, want, hops/2))
		}
	case tuple:
		if of.name == superName {
			return value{kind: outside, name: name}.or(r.inherited(of.items, name, want))
		}
	case record:
		for item := range of.unit.Items(of.unit.Node(facts.Expr(of.n)).Base) {
			switch field := of.unit.Node(item); field.Name {
			case name:
				v = r.eval(of.unit, field.Base).given(of.items)
			case "":
				if spread := r.memberWithin(r.eval(of.unit, field.Base), name, want, hops/2); spread.found() {
					v = spread
				}
			}
		}
	case symbol:
		if of.is(facts.Callable) {
			return r.memberWithin(r.declared(of), name, want, hops-1) // a getter
		}
		q := question{file: int32(of.unit.id), n: of.n, about: aboutMember, name: name, want: want}
		v = r.answer(q, func() value { return r.typeMember(symbolOf(of.unit, int(of.n)), name, want) })
		if of.items != nil {
			v = v.given(of.items)
		}
	}
	return v
}

func (r *Resolver) typeMember(t value, name string, want facts.Want) value {
	if t.unit.language.OpenTypes {
		// What a type holds may be declared in a file that only names it, and a namespace may be a type in another file.
		fullName := t.unit.FullName(int(t.n))
		if nested := r.global(t.unit, fullName+"."+name, want); nested.found() {
			return nested
		} else if t.is(facts.Namespace) {
			return r.member(r.global(t.unit, fullName, facts.WantType), name, want)
		}
	}
	own := r.ownMember(t, name, want)
	switch {
	case t.is(facts.Namespace):
		if !own.found() && t.unit.language.Globals != spec.NoGlobals {
			return r.global(t.unit, t.unit.FullName(int(t.n))+"."+name, want)
		}
		return own.or(r.scopedImport(t, name, want))
	case own.each()[0].is(facts.Alternative):
	case own.found() && !(t.unit.language.Overloads && own.each()[0].is(facts.Callable)):
		return own
	}
	// Overloads may be spread over the bases.
	bases := r.bases(t)
	if t.symbol().Type != 0 {
		bases = append(slices.Clip(bases), r.eval(t.unit, t.symbol().Type))
	}
	if t.unit.language.Structural {
		bases = r.shallowestFirst(bases, name, want)
	}
	return own.or(r.inherited(bases, name, want)).or(r.companionMember(t, name, want)).or(r.scopedImport(t, name, want))
}

// shallowestFirst orders embedded types by how deep a member lies in them, since the shallowest hides the others.
func (r *Resolver) shallowestFirst(bases []value, name string, want facts.Want) []value {
	if len(bases) < 2 {
		return bases
	}
	depthIn := func(base value) (depth int) {
		for level := []value{base}; len(level) > 0 && depth < maxAliases; depth++ {
			var next []value
			for _, t := range level {
				if !t.is(facts.IsType) {
					continue
				}
				if r.ownMember(t, name, want).found() {
					return depth
				}
				next = append(append(next, r.bases(t)...), r.declared(t))
			}
			level = next[:min(len(next), maxUnion*2)]
		}
		return maxAliases
	}
	return slices.SortedStableFunc(slices.Values(bases), func(a, b value) int { return depthIn(a) - depthIn(b) })
}

// companionMember finds a member of a static object inside a type, which is named through the type.
func (r *Resolver) companionMember(t value, name string, want facts.Want) value {
	if !t.unit.language.Extensions {
		return value{}
	}
	for i := int(t.n) + 1; i < len(t.unit.Symbols); i++ {
		if s := &t.unit.Symbols[i]; s.Parent == int(t.n) && s.Kind == "object" && s.Is(facts.Static) {
			return r.ownMember(symbolOf(t.unit, i), name, want)
		}
	}
	return value{}
}

// scopedImport finds what a namespace or a type passes on.
func (r *Resolver) scopedImport(t value, name string, want facts.Want) value {
	for i := range t.unit.Imports {
		var v value
		switch m := &t.unit.Imports[i]; {
		case m.Scope != int(t.n) || m.Flags&facts.Reexport == 0:
		case m.Flags&facts.Wildcard != 0:
			v = r.member(r.imported(t.unit, i, facts.WantType), name, want)
		case m.Local == name:
			v = r.bound(t.unit, i, want)
			if v.kind == outside {
				return v
			}
		}
		if v.found() {
			return v
		}
	}
	return value{}
}

func (r *Resolver) inherited(bases []value, name string, want facts.Want) (v value) {
	for _, base := range bases {
		member := r.member(base, name, want)
		if member.kind == builtin && !member.unit.language.KnowsMethod(name) {
			member = value{kind: outside, name: name} // or a collection among the bases would hide every other name
		}
		v = v.or(member)
		if first := v.each()[0]; v.found() && !(first.is(facts.Callable) && first.unit.language.Overloads) {
			break
		}
	}
	return v
}

// ownMember finds what a type declares in its body, in its other parts, or from outside.
func (r *Resolver) ownMember(t value, name string, want facts.Want) (v value) {
	for _, part := range r.parts(t) {
		v = v.or(part.unit.pick(name, want, func(_ int, s *facts.Symbol) bool {
			return s.Parent == int(part.n) && (s.Kind != "constructor" || name != t.symbol().Name)
		}))
	}
	if !v.found() {
		v = r.generatedMember(t, name, want)
	}
	if v.found() && !v.each()[0].is(facts.Prototype) && !t.unit.language.Overloads {
		return v
	}
	for _, file := range r.WithKey(facts.KeyOwns + t.symbol().Name + "." + name) {
		if r.mayExtend(t, file) {
			in := r.unit(file)
			v = v.or(in.pick(name, want, func(i int, s *facts.Symbol) bool {
				return (s.Kind != "constructor" || name != t.symbol().Name) && r.isOwner(t, in, in.OwnerOf(i))
			}))
		}
	}
	return v
}

// mayExtend rules out, without opening it, a file that cannot add to a type.
func (r *Resolver) mayExtend(t value, file int) bool {
	if t.unit.language.MethodsInTypeFolder {
		return spec.Dir(r.Path(file)) == spec.Dir(r.Path(t.unit.id))
	}
	return r.sameFamily(t.unit, file)
}

func (r *Resolver) isOwner(t value, in *unit, owner facts.Expr) bool {
	return in.NameOf(owner) == t.symbol().Name && slices.ContainsFunc(r.eval(in, owner).each(), t.same)
}

// parts gives the declarations that make up a type.
func (r *Resolver) parts(t value) []value {
	parts := []value{t}
	if !t.is(facts.Partial) {
		return parts
	}
	fullName := t.unit.FullName(int(t.n))
	for _, file := range r.WithKey(facts.KeyDeclares + fullName) {
		if !r.sees(t.unit, file) {
			continue
		}
		in := r.unit(file)
		for _, i := range in.named(t.symbol().Name) {
			if part := symbolOf(in, i); part.is(facts.Partial) && !part.same(t) && in.FullName(i) == fullName {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// bases gives what a type extends, implements or embeds, here or in an extension block.
func (r *Resolver) bases(t value) []value {
	bases := r.answer(question{file: int32(t.unit.id), n: t.n, about: aboutBases}, func() value {
		var found []value
		for _, part := range r.parts(t) {
			found = append(found, r.all(part.unit, part.symbol().Bases)...)
		}
		for _, file := range r.WithKey(facts.KeyOwns + t.symbol().Name + ".") {
			if !r.mayExtend(t, file) {
				continue
			}
			in := r.unit(file)
			for i := range in.Symbols {
				if s := &in.Symbols[i]; s.Is(facts.Extension) && s.Bases != 0 && r.isOwner(t, in, s.Owner) {
					found = append(found, r.all(in, s.Bases)...)
				}
			}
		}
		return value{kind: tuple, items: found}
	})
	if t.items != nil {
		bases = bases.given(t.items)
	}
	return bases.items
}

// ancestors gives a type and every type of the repository that it derives from.
func (r *Resolver) ancestors(t value) []value {
	const most = 200
	found := []value{t}
	for i := 0; i < len(found) && i < most; i++ {
		next := r.bases(found[i])
		s := found[i].symbol()
		if s.Is(facts.IsType) && s.Type != 0 && !found[i].unit.language.DistinctNamedTypes || s.Kind == "interface" {
			next = append(slices.Clip(next), r.declared(found[i]))
		}
		for _, base := range next {
			for _, base := range r.typeOf(base).each() {
				if base.is(facts.IsType) && !slices.ContainsFunc(found, base.same) {
					found = append(found, base)
				}
			}
		}
	}
	return found
}

// methods gives the callable members in the body of a type.
func (r *Resolver) methods(t value) (found []value) {
	symbols := t.unit.Symbols
	for i := int(t.n) + 1; i < len(symbols) && symbols[i].StartLine <= t.symbol().EndLine; i++ {
		if symbols[i].Parent == int(t.n) && symbols[i].Is(facts.Callable) {
			found = append(found, symbolOf(t.unit, i))
		}
	}
	return found
}

// ownerOf is the type that a member belongs to.
func (r *Resolver) ownerOf(member value) value {
	if owner := member.unit.OwnerOf(int(member.n)); owner != 0 {
		return r.eval(member.unit, owner).each()[0]
	}
	if parent := member.symbol().Parent; parent >= 0 && member.unit.Symbols[parent].Is(facts.IsType) {
		return symbolOf(member.unit, parent)
	}
	return value{}
}
