package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

type implementationsOf Declaration

// RunBy gives the functions that some symbols of a file, or all of the file, call or hand over by name. It is
// [Resolver.UsesOf] seen from the other end: a call on an interface or base also has, with Through, each method that may run.
func (r *Resolver) RunBy(file int, symbols ...int) (uses []Use) {
	u := r.unit(file)
	wanted := make([]bool, len(u.Symbols)+1) // by Enclosing, which starts at -1
	wanted[0] = len(symbols) == 0
	for i := range u.Symbols {
		wanted[i+1] = wanted[u.Symbols[i].Parent+1] || slices.Contains(symbols, i)
	}
	for ref := range u.Refs(nil) {
		for site := range u.Sites(ref) {
			if wanted[site.Enclosing+1] {
				uses = r.appendRunBy(uses, u, ref)
				break
			}
		}
	}
	return sortUses(slices.DeleteFunc(uses, func(use Use) bool { return !wanted[use.Enclosing+1] }))
}

func (r *Resolver) appendRunBy(uses []Use, u *unit, ref facts.Ref) []Use {
	found, called := r.usedBy(u, ref)
	call := u.Node(ref.Expr)
	if call.Op != facts.OpCall {
		call = facts.Node{Op: facts.OpCall, Base: ref.Expr}
	}
	for _, v := range found {
		kind := kindOf(ref, v, called)
		if kind != UseCall && kind != UseValue {
			continue
		}
		uses = appendUses(uses, u, ref, v, kind, "")
		if v.is(facts.IsType|facts.Static|facts.Private) || v.symbol().Kind == "constructor" {
			continue
		}
		implementations := spec.Cached(r, implementationsOf{v.unit.id, int(v.n)}, func() []Declaration {
			return r.Implementations(v.unit.id, int(v.n))
		})
		for _, one := range implementations {
			method := symbolOf(r.unit(one.File), one.Symbol)
			if through := r.through(u, call, v, method); through != "" && method.is(facts.Callable) {
				uses = appendUses(uses, u, ref, method, kind, through)
			}
		}
	}
	return uses
}

// UsesAmong gives the uses that some files have of some declarations of one name.
func (r *Resolver) UsesAmong(files []int, name string, declarations map[Declaration]bool) []Use {
	isWanted := func(v value) bool { return v.kind == symbol && declarations[Declaration{v.unit.id, int(v.n)}] }
	return sortUses(scanFiles(r, files, func(r *Resolver, files []int) (uses []Use) {
		var names facts.Names
		names.Add(name)
		for _, file := range files {
			u := r.unit(file)
			for ref := range u.Refs(&names) {
				if n := u.Node(ref.Expr); n.Op == facts.OpCall && !r.mayCall(u, n, isWanted) {
					continue
				}
				found, called := r.usedBy(u, ref)
				for _, v := range found {
					if isWanted(v) {
						uses = appendUses(uses, u, ref, v, kindOf(ref, v, called), "")
					}
				}
			}
		}
		return uses
	}))
}

// mayCall rules out a call of other methods before their overloads are weighed.
func (r *Resolver) mayCall(u *unit, call facts.Node, isWanted func(value) bool) bool {
	if !u.language.Overloads || u.language.Prototypes {
		return true
	}
	return slices.ContainsFunc(r.eval(u, call.Base).each(), isWanted)
}
