package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// derivesUnseen reports whether a type can name its base with no import that leads to it, as in one package or module.
func (u *unit) derivesUnseen() bool {
	return u.language.Globals != spec.NoGlobals && !u.language.NoBaseLinks
}

// baseLinks gives the files that declare the bases of a file's types, under one of names if those are given.
func (r *Resolver) baseLinks(u *unit, names *facts.Names) (links []Link) {
	if !u.derivesUnseen() {
		return nil
	}
	for i := range u.Symbols {
		for base := range u.Items(u.Symbols[i].Bases) {
			name := u.NameOf(base)
			if names != nil && !names.Has(name) {
				continue
			}
			// The parts of an open type are many, and the first stands for them.
			if v := r.eval(u, base).each()[0]; v.is(facts.IsType) && v.symbol().Name == name {
				links = append(links, Link{v.unit.id, u.Symbols[i].Line, KindBase})
			}
		}
	}
	return links
}

// derivers gives the files whose baseLinks hold one.
func (r *Resolver) derivers(of *unit) (links []Link) {
	if !of.derivesUnseen() {
		return nil
	}
	var names facts.Names
	var candidates []int
	for i := range of.Symbols {
		if s := &of.Symbols[i]; s.Is(facts.IsType) && !s.Is(facts.Local) {
			names.Add(s.Name)
			candidates = append(candidates, r.WithKey(facts.KeyDerives+s.Name)...)
		}
	}
	slices.Sort(candidates)
	for _, from := range slices.Compact(candidates) {
		if from != of.id && r.sameFamily(of, from) {
			links = appendReversed(links, from, of.id, r.baseLinks(r.unit(from), &names))
		}
	}
	return links
}
