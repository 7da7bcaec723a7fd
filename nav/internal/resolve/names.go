package resolve

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// name resolves a name that its file does not bind, as seen from inside a symbol.
func (r *Resolver) name(u *unit, inside int, name string, want facts.Want) value {
	if name == facts.Root {
		return value{kind: namespace, unit: u}
	}
	// A name means the same in every member of a type, so it is looked up once for them all.
	for inside >= 0 && !u.affectsNames(inside) {
		inside = u.Symbols[inside].Parent
	}
	if l := u.language; !l.ImplicitSelf && !l.Overloads && l.Globals != spec.NestedGlobals {
		inside = -1
	}
	q := question{file: int32(u.id), n: int32(inside), about: aboutName, name: name, want: want}
	return r.answer(q, func() value { return r.lookup(u, inside, name, want) })
}

// affectsNames reports whether a name may mean something else inside a symbol than around it.
func (u *unit) affectsNames(i int) bool {
	s := &u.Symbols[i]
	return s.Owner != 0 || s.Is(facts.IsType|facts.Extension|facts.Namespace) || u.holdsSymbols(i)
}

func (u *unit) holdsSymbols(i int) bool { return i+1 < len(u.Symbols) && u.Symbols[i+1].Parent == i }

func (r *Resolver) lookup(u *unit, inside int, name string, want facts.Want) value {
	l := u.language
	for i := inside; i >= 0; i = u.Symbols[i].Parent {
		s := &u.Symbols[i]
		var v value
		switch {
		case s.Is(facts.IsType|facts.Extension) && l.ImplicitSelf, s.Owner != 0 && l.ImplicitSelf:
			v = r.member(r.self(u, i), name, want)
			if !v.found() && s.Is(facts.Extension) {
				v = r.extended(u, r.self(u, i), v, name, want)
			}
		case s.Is(facts.Callable|facts.Namespace) && l.Overloads:
			v = u.pick(name, want, func(_ int, s *facts.Symbol) bool { return s.Parent == i && s.Owner == 0 })
		}
		if !v.found() && l.Globals == spec.NestedGlobals && s.Is(facts.Namespace|facts.IsType) {
			v = r.outwards(u, u.FullName(i), facts.Join(u.FullName(s.Parent), s.Qualifier), name, want)
		}
		if !v.found() && l.RelativeImports && s.Is(facts.Namespace) {
			v = r.global(u, facts.Join(u.FullName(i), name), want)
		}
		if v.found() {
			return v
		}
	}
	if l.Globals != spec.NoGlobals {
		if v := r.global(u, facts.Join(u.Package, name), want); v.found() {
			return v
		}
	}
	if v := r.fromImports(u, name, want, 0); v.found() {
		return v
	}
	if l.Globals == spec.NestedGlobals {
		if v := r.outwards(u, u.Package, "", name, want).or(r.global(u, name, want)); v.found() {
			return v
		}
		for _, other := range r.globalImporters(u) {
			if v := r.fromImports(other, name, want, facts.Global); v.found() {
				return v
			}
		}
	}
	if l.Unbound != nil {
		if v := r.follow(u, l.Unbound(r, u.id, name), want); v.found() {
			return v
		}
	}
	if l.Prelude.Has(name) {
		return value{kind: outside, name: name}
	}
	return value{kind: unbound, unit: u, name: name}
}

// outwards looks for a name in a namespace and those around it, stopping short of another.
func (r *Resolver) outwards(u *unit, from, until, name string, want facts.Want) value {
	for ; len(from) > len(until); from = from[:max(strings.LastIndexByte(from, '.'), 0)] {
		if v := r.global(u, facts.Join(from, name), want); v.found() {
			return v
		}
	}
	return value{}
}

// fromImports finds a name that an import makes visible without spelling it.
func (r *Resolver) fromImports(u *unit, name string, want facts.Want, required facts.ImportFlags) value {
	for i := range u.Imports {
		var v value
		switch m := &u.Imports[i]; {
		case m.Flags&required != required:
		case m.Flags&facts.Wildcard != 0 && (m.Flags&facts.Reexport == 0 || !u.language.ReexportsUnbound):
			v = r.member(r.imported(u, i, facts.WantType), name, want)
		case m.Flags&facts.Global != 0 && m.Local == name:
			v = r.imported(u, i, want)
		case m.Flags&facts.Guessed != 0 && want == facts.WantValue && strings.Contains(m.Spec, "/"):
			if of := r.module(u, i); of.kind == module && r.packageOf(of.target) == name {
				v = of
			}
		}
		if v.found() {
			return v
		}
	}
	return value{}
}

func (r *Resolver) packageOf(t *spec.Target) string {
	if len(t.Files) == 0 {
		return ""
	}
	return r.unit(t.Files[0]).Package
}

func (r *Resolver) sees(u *unit, file int) bool {
	return file == u.id || r.sameFamily(u, file) && (u.language.Sees == nil || u.language.Sees(r, u.id, file))
}

// global finds the declaration or namespace of a full name. Of several declarations, as in two applications of one
// repository, it takes those closest in the tree.
func (r *Resolver) global(u *unit, fullName string, want facts.Want) (v value) {
	name, from, closest := spec.LastPart(fullName), r.Path(u.id), -1
	for _, file := range r.WithKey(facts.KeyDeclares + fullName) {
		nearness := spec.SharedFolders(from, r.Path(file))
		if file == u.id {
			nearness++
		}
		if nearness < closest && !u.language.OpenTypes || !r.sees(u, file) {
			continue
		}
		in := r.unit(file)
		found := in.pick(name, want, func(i int, s *facts.Symbol) bool {
			return in.IsGlobal(i) && (in == u || !s.Is(facts.Private)) && in.FullName(i) == fullName
		})
		switch {
		case !found.found():
		case nearness > closest && !u.language.OpenTypes:
			closest, v = nearness, found
		default:
			v = v.or(found)
		}
	}
	if !v.found() && hasNamespaces(u.language) {
		if slices.ContainsFunc(r.WithKey(facts.KeyPackage+fullName), func(file int) bool { return r.sameFamily(u, file) }) {
			return value{kind: namespace, unit: u, name: fullName}
		}
	}
	return v
}

// hasNamespaces reports whether code can name a package or namespace by its declared name.
func hasNamespaces(l *spec.Language) bool {
	return l.Globals == spec.NestedGlobals || l.Globals == spec.PackageGlobals && l.Import == nil
}

// dotted resolves a full name, whose last parts may be members of a type.
func (r *Resolver) dotted(u *unit, fullName string, want facts.Want) value {
	if v := r.global(u, fullName, want); v.found() {
		return v
	}
	if typeName, member, ok := cutOwner(fullName); ok {
		if owner := r.dotted(u, typeName, facts.WantType); owner.found() && owner.kind != namespace {
			return r.member(owner, member, want)
		}
	}
	return value{kind: unbound, unit: u, name: fullName}
}

// cutOwner splits a full name before its last part, if the rest may name a type. What is all lower-case names a package.
func cutOwner(fullName string) (owner, member string, ok bool) {
	i := strings.LastIndexByte(fullName, '.')
	if i <= 0 || strings.ToLower(fullName[:i]) == fullName[:i] {
		return "", "", false
	}
	return fullName[:i], fullName[i+1:], true
}

// follow turns what a language's resolver found into a value.
func (r *Resolver) follow(u *unit, t spec.Target, want facts.Want) (v value) {
	switch {
	case t.Name != "" && len(t.Members) > 0:
		v = r.dotted(u, t.Name, facts.WantType)
	case t.Name != "":
		v = r.dotted(u, t.Name, want)
	case len(t.Files) > 0 || t.Dir != "":
		v = value{kind: module, unit: u, target: &t}
	case !t.Missing:
		return value{kind: outside}
	}
	for i, name := range t.Members {
		if i < len(t.Members)-1 {
			v = r.member(v, name, facts.WantType)
		} else {
			v = r.member(v, name, want)
		}
	}
	return v
}

func (r *Resolver) target(u *unit, m *facts.Import) spec.Target {
	if u.language.Import != nil {
		return u.language.Import(r, u.id, m)
	}
	return spec.Target{Name: r.fullName(u, m)}
}

// module is what an import's Spec names.
func (r *Resolver) module(u *unit, i int) value {
	return r.answer(question{file: int32(u.id), n: int32(i), about: aboutModule}, func() value {
		return r.follow(u, r.target(u, &u.Imports[i]), facts.WantType)
	})
}

// imported is what an import takes: its module, or the named member of that.
func (r *Resolver) imported(u *unit, i int, want facts.Want) value {
	m := &u.Imports[i]
	if m.Name == "" {
		return r.module(u, i)
	}
	return r.answer(question{file: int32(u.id), n: int32(i), about: aboutImport, want: want}, func() value {
		if u.language.Import != nil {
			return r.member(r.module(u, i), m.Name, want)
		}
		v := r.dotted(u, r.fullName(u, m), want)
		if v.kind == unbound {
			return value{kind: outside, name: m.Name}
		}
		return v
	})
}

// bound is what an import's Local name stands for.
func (r *Resolver) bound(u *unit, i int, want facts.Want) value {
	if m := u.Imports[i]; m.Flags&facts.Rooted != 0 {
		m.Spec = m.Local
		return r.follow(u, r.target(u, &m), want)
	}
	return r.imported(u, i, want)
}

func (r *Resolver) moduleMember(of value, name string, want facts.Want) (v value) {
	files := of.target.Files
	if len(files) > 2 && (r.packageOf(of.target) != "" || of.unit.language.Globals == spec.PackageGlobals) {
		declaring := r.WithKey(facts.KeyDeclares + facts.Join(r.packageOf(of.target), name))
		files = slices.DeleteFunc(slices.Clone(declaring), func(file int) bool {
			return !slices.Contains(of.target.Files, file)
		})
	}
	for _, file := range files {
		v = v.or(r.export(r.unit(file), name, want))
	}
	if l := of.unit.language; !v.found() && l.Submodule != nil {
		if sub := r.follow(of.unit, l.Submodule(r, *of.target, name), want); sub.found() {
			return sub
		}
	}
	if v.kind == unknown && name == facts.Default {
		return of // a CommonJS module is its own default export
	}
	return v
}

// export is what a file offers under a name.
func (r *Resolver) export(u *unit, name string, want facts.Want) value {
	return r.answer(question{file: int32(u.id), about: aboutExport, name: name, want: want}, func() (v value) {
		var whole facts.Expr
		declared := u.pick(name, want, func(_ int, s *facts.Symbol) bool {
			return s.Parent < 0 && s.Owner == 0 && !s.Is(facts.Private|facts.Local)
		})
		for _, e := range u.Exports {
			if e.Name == facts.Default {
				whole = e.Expr
			}
			if e.Name == name {
				if n := u.Node(e.Expr); n.Op == facts.OpSymbol && u.Symbols[n.N].Parent < 0 {
					// A type and a value may share the name, and overloads do.
					v = v.or(u.pick(u.Symbols[n.N].Name, want, func(_ int, s *facts.Symbol) bool { return s.Parent < 0 }))
				} else {
					v = v.or(r.exported(u, e.Expr, want))
				}
			}
		}
		if v.found() && (v.each()[0].kind == symbol && !v.is(facts.Local) || !declared.found()) {
			return v
		}
		if declared.found() {
			return declared
		}
		for i := 0; i < len(u.Imports) && !v.found(); i++ {
			if m := &u.Imports[i]; m.Flags&facts.Reexport != 0 && m.Scope < 0 && m.Local == name {
				v = v.or(r.bound(u, i, want))
			}
		}
		for i := 0; i < len(u.Imports) && v.kind == unknown && name != facts.Default; i++ {
			if m := &u.Imports[i]; m.Flags&facts.Reexport != 0 && m.Flags&facts.Wildcard != 0 && m.Scope < 0 {
				if passed := r.member(r.imported(u, i, facts.WantType), name, want); passed.found() {
					v = passed
				}
			}
		}
		if v.kind == unknown && whole != 0 && name != facts.Default {
			return r.member(r.eval(u, whole), name, want)
		}
		return v
	})
}
