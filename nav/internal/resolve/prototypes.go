package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// link adds to each prototype its definitions, as a linker would find them.
func (r *Resolver) link(callees []value) []value {
	for _, v := range callees {
		if !v.is(facts.Prototype) {
			continue
		}
		for _, definition := range r.definitions(v) {
			if !slices.ContainsFunc(callees, definition.same) {
				callees = append(callees, definition)
			}
		}
	}
	return callees
}

type definitionsKey struct {
	file   int
	symbol int32
}

// definitions prefers those in the prototype's own file, and then those in files that include it.
// Where none does, it takes the closest.
func (r *Resolver) definitions(prototype value) []value {
	return spec.Cached(r, definitionsKey{prototype.unit.id, prototype.n}, func() []value {
		u, s := prototype.unit, prototype.symbol()
		files := r.WithKey(facts.KeyDeclares + u.FullName(int(prototype.n)))
		if s.Parent >= 0 {
			files = slices.Concat(files, r.WithKey(facts.KeyOwns+spec.LastPart(u.Symbols[s.Parent].Name)+"."+s.Name))
		}
		var found []value
		for _, file := range files {
			for _, i := range r.unit(file).named(s.Name) {
				if v := symbolOf(r.unit(file), i); r.sameFamily(u, file) && r.defines(v, prototype) {
					found = append(found, v)
				}
			}
		}
		// Parameters may be spelled differently in the two, so they only choose among several.
		found = prefer(found, func(v value) bool { return alike(u, s.Params, v.unit, v.symbol().Params) })
		found = prefer(found, func(v value) bool { return v.unit == u })
		if slices.ContainsFunc(found, func(v value) bool { return r.sees(v.unit, u.id) }) {
			return prefer(found, func(v value) bool { return r.sees(v.unit, u.id) })
		}
		closest := spec.Closest(r, u.id, value{kind: union, items: found}.files())
		return prefer(found, func(v value) bool { return slices.Contains(closest, v.unit.id) })
	})
}

func (r *Resolver) defines(v, prototype value) bool {
	s, declared := v.symbol(), prototype.symbol()
	switch {
	case !s.Is(facts.Callable) || s.Is(facts.Prototype) || s.Kind == "macro" || s.MaxArgs != declared.MaxArgs:
		return false
	case s.Owner == 0:
		return (v.unit == prototype.unit || !s.Is(facts.Static)) &&
			v.unit.FullName(int(v.n)) == prototype.unit.FullName(int(prototype.n))
	}
	return declared.Parent >= 0 && slices.ContainsFunc(r.eval(v.unit, s.Owner).each(), func(owner value) bool {
		return owner.same(symbolOf(prototype.unit, declared.Parent)) || owner.kind == namespace || owner.is(facts.Namespace)
	})
}

// prefer keeps the values that pass a test, or all if none does.
func prefer(values []value, test func(value) bool) []value {
	if !slices.ContainsFunc(values, test) {
		return values
	}
	return slices.DeleteFunc(values, func(v value) bool { return !test(v) })
}

// isQualifier reports whether a receiver is the name of a type, and no value of it.
func (r *Resolver) isQualifier(u *unit, e facts.Expr) bool {
	n := u.Node(e)
	return n.Want == facts.WantValue && (n.Op == facts.OpName || n.Op == facts.OpSymbol) && r.eval(u, e).is(facts.IsType)
}

// onlyShortens reports whether an import is a C++ `using`, which brings in no file.
func (u *unit) onlyShortens(m *facts.Import) bool {
	return u.language.ReexportsOnlyShorten && m.Flags&facts.Reexport != 0
}
