package resolve

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// onFirst marks a function whose first parameter is taken by the receiver of the call.
const onFirst = "receiver"

// How well a receiver suits an extension.
const (
	suitsNot      = iota
	suitsByImport // its type is not known to fit, but the file imports the extension by name
	suitsAnything
	suitsBase
	suitsExactly
)

// extended adds, to the member that a receiver has itself, the extensions of that name which a file can use on it.
func (r *Resolver) extended(u *unit, receiver, member value, name string, want facts.Want) value {
	own := member.each()[0].kind == symbol
	if !u.language.Extensions || want == facts.WantType || own && want != facts.WantCallable {
		return member
	}
	var best value
	top, inScope := suitsByImport, false
	if own {
		top = suitsAnything
	}
	for _, file := range r.WithKey(facts.KeyExtends + name) {
		if !r.sees(u, file) {
			continue
		}
		in := r.unit(file)
		for _, i := range in.named(name) {
			extension := symbolOf(in, i)
			if !extension.is(facts.Extends) || extension.is(facts.Callable) != (want == facts.WantCallable) {
				continue
			}
			visible, imported := r.canUse(u, extension)
			if !visible {
				continue
			}
			inScope = true
			if in.language.ReceiverFirst && in.OwnerOf(i) == 0 {
				extension.name = onFirst
			}
			switch suits := r.suits(receiver, r.extendedType(extension), imported); {
			case suits > top:
				best, top = extension, suits
			case suits == top:
				best = best.or(extension)
			}
		}
	}
	switch {
	case own:
		return member.or(best)
	case best.found():
		return best
	case inScope && member.kind != builtin:
		return value{} // a library's type may derive from the one that is extended
	}
	return member
}

// canUse reports whether an extension is in scope in a file, and whether that is by an import of its name.
func (r *Resolver) canUse(u *unit, extension value) (visible, imported bool) {
	in, s := extension.unit, extension.symbol()
	if in == u || s.Is(facts.Private|facts.Local) {
		return in == u, false
	}
	outer := s.Parent
	if outer >= 0 && in.Symbols[outer].Is(facts.Extension) {
		outer = in.Symbols[outer].Parent
	}
	holder, home := in.FullName(s.Parent), in.FullName(outer)
	if outer >= 0 && in.language.ReceiverFirst {
		holder, home = home, in.FullName(in.Symbols[outer].Parent)
	}
	opens := func(m facts.Import) bool { return m.Flags&facts.Wildcard != 0 && (m.Spec == home || m.Spec == holder) }
	named := facts.Join(home, s.Name)
	switch {
	case slices.ContainsFunc(u.Imports, func(m facts.Import) bool { return m.Spec == named }):
		return true, true
	case home == u.Package, slices.ContainsFunc(u.Imports, opens):
		return true, false
	case u.language.Globals != spec.NestedGlobals:
		return false, false
	}
	for i := range u.Symbols {
		if u.Symbols[i].Is(facts.IsType) && (home == "" || strings.HasPrefix(u.FullName(i), home+".")) {
			return true, false
		}
	}
	return slices.ContainsFunc(r.globalImporters(u), func(other *unit) bool {
		return slices.ContainsFunc(other.Imports, func(m facts.Import) bool { return m.Flags&facts.Global != 0 && opens(m) })
	}), false
}

type globalImportersOf int

// globalImporters gives the files whose global imports hold for a file: those that it sees, and that see it.
func (r *Resolver) globalImporters(u *unit) []*unit {
	return spec.Cached(r, globalImportersOf(u.id), func() (found []*unit) {
		for _, file := range r.WithKey(facts.KeyGlobalUse) {
			if r.sees(u, file) && r.sees(r.unit(file), u.id) {
				found = append(found, r.unit(file))
			}
		}
		return found
	})
}

func (r *Resolver) extendedType(extension value) value {
	if !extension.unit.language.ReceiverFirst || extension.unit.OwnerOf(int(extension.n)) != 0 {
		return r.typeOf(r.eval(extension.unit, extension.unit.OwnerOf(int(extension.n))))
	}
	return r.typeOf(r.eval(extension.unit, extension.unit.Node(extension.symbol().Params).Base))
}

func (r *Resolver) suits(receiver, extended value, imported bool) (best int) {
	if imported {
		best = suitsByImport
	}
	if extended.kind == unknown || !extended.found() && spec.Words("Any object").Has(extended.name) {
		return suitsAnything
	}
	for _, t := range r.typeOf(receiver).each() {
		switch t = r.typeOf(t); {
		case isSameType(t, extended):
			return suitsExactly
		case t.kind == list && (extended.kind == list || t.unit.language.Lists.Has(extended.name)):
			best = suitsBase
		case t.is(facts.IsType) && r.derivesFrom(t, extended):
			best = suitsBase
		}
	}
	return best
}

// derivesFrom also knows the bases from outside the repository, by their names.
func (r *Resolver) derivesFrom(t, base value) bool {
	isBase := func(v value) bool { return isSameType(v, base) }
	return slices.ContainsFunc(r.ancestors(t), func(v value) bool {
		return isBase(v) || slices.ContainsFunc(r.bases(v), isBase)
	})
}

func isSameType(a, b value) bool {
	if a.kind == symbol || b.kind == symbol {
		return slices.ContainsFunc(b.each(), a.same)
	}
	return a.name != "" && spec.LastPart(a.name) == spec.LastPart(b.name)
}
