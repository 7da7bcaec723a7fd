package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
)

// PossibleUses gives the places that have only its name in common with a symbol, in its own file too: what they mean
// is not known, as with a member of an untyped parameter. No line of [Resolver.UsesOf] that names the symbol directly
// is among them, and the order is the same.
func (r *Resolver) PossibleUses(file, symbol int) []Use {
	target := symbolOf(r.unit(file), symbol)
	s := target.symbol()
	if s.IsData() || s.Kind == "constructor" && target.unit.language.Constructor == s.Name {
		return nil // every type has one of that name
	}
	return sortUses(scanFiles(r, r.mayName(target), func(r *Resolver, files []int) (uses []Use) {
		var names facts.Names
		names.Add(s.Name)
		for _, from := range files {
			uses = append(uses, r.possibleIn(r.unit(from), &names, symbolOf(r.unit(file), symbol))...)
		}
		return uses
	}))
}

// possibleIn gives one file's possible uses of a symbol. Most files have none, and are spared the weighing of overloads.
func (r *Resolver) possibleIn(in *unit, names *facts.Names, target value) (uses []Use) {
	for ref := range in.Refs(names) {
		if !r.mayMean(in, ref, target) {
			continue
		}
		if found, called := r.usedBy(in, ref); len(found) == 0 {
			uses = appendUses(uses, in, ref, target, kindOf(ref, target, called), "")
		}
	}
	if len(uses) == 0 {
		return nil
	}
	known := map[int]bool{}
	for ref := range in.Refs(names) {
		if found, _ := r.usedBy(in, ref); slices.ContainsFunc(found, target.same) {
			for site := range in.Sites(ref) {
				known[site.Line] = true
			}
		}
	}
	return slices.DeleteFunc(uses, func(use Use) bool {
		declares := in == target.unit && use.Line == target.symbol().Line && use.Kind == UseKey
		return known[use.Line] || declares
	})
}

// mayName gives the files that hold a symbol's name and are allowed to use it, its own among them.
func (r *Resolver) mayName(target value) []int {
	u, s := target.unit, target.symbol()
	hidden := s.Is(facts.Private) && (s.Parent >= 0 || u.language.ExportsListed && u.isModule())
	if hidden || s.Is(facts.Local) && !target.isMember() {
		return []int{u.id}
	}
	files := slices.Concat([]int{u.id}, r.WithKey(facts.KeyRefers+s.Name), r.WithKey(facts.KeyTyped+s.Name),
		r.WithKey(facts.KeyUntyped+s.Name))
	slices.Sort(files)
	return slices.DeleteFunc(r.near(u, s.Name, slices.Compact(files)), func(file int) bool { return !r.sameFamily(u, file) })
}

// isMember reports whether a symbol is named on a receiver.
func (v value) isMember() bool {
	s := v.symbol()
	return s.Owner != 0 || s.Kind == "method" || s.Parent >= 0 && !v.unit.Symbols[s.Parent].Is(facts.Callable)
}

// mayMean reports whether a reference leads nowhere, and has a form that suits a symbol.
func (r *Resolver) mayMean(in *unit, ref facts.Ref, target value) bool {
	named, n := ref.Expr, in.Node(ref.Expr)
	if n.Op == facts.OpCall {
		if !target.symbol().Accepts(n.N) || !in.accepts(n, target) {
			return false
		}
		named = n.Base
	}
	needsReceiver := target.isMember() && !in.language.ImplicitSelf && !target.is(facts.IsType)
	form := in.Node(named)
	hasReceiver := form.Op == facts.OpMember || form.Op == facts.OpKey
	if needsReceiver && !hasReceiver || ref.Role == facts.RoleKey && hasReceiver && !target.isMember() {
		return false
	}
	meant := r.eval(in, named)
	return meant.kind == unknown || meant.kind == unbound
}

// Possible gives the calls in other files that are among the [Resolver.PossibleUses] of a symbol.
func (r *Resolver) Possible(file, symbol int) (calls []Call) {
	for _, use := range r.PossibleUses(file, symbol) {
		if use.Kind == UseCall && use.From != file {
			calls = append(calls, use.Call)
		}
	}
	return calls
}

// isModule tells a JavaScript module from a script, whose declarations are global.
func (u *unit) isModule() bool {
	exported := func(s facts.Symbol) bool { return s.Parent < 0 && !s.Is(facts.Private) }
	return len(u.Imports)+len(u.Exports) > 0 || slices.ContainsFunc(u.Symbols, exported)
}
