package resolve

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/facts"
)

// Callers gives the calls of a file's symbols from other files, by symbol and then by place.
// A call through an interface or a base class is listed on each method that may run.
func (r *Resolver) Callers(file int) []Call { return r.incoming(file, true) }

// Mentions gives the places in other files that name a file's symbols without calling them.
func (r *Resolver) Mentions(file int) []Call { return r.incoming(file, false) }

// Calls gives the calls that a file makes of symbols in other files. One through an interface goes to the
// interface's method.
func (r *Resolver) Calls(file int) []Call {
	return r.outgoing(r.unit(file), nil, func(to int, called bool) bool { return called && to != file })
}

// referents gives the symbols that a reference calls or mentions.
func (r *Resolver) referents(u *unit, ref facts.Ref) (found []value, called bool) {
	n := u.Node(ref.Expr)
	called = n.Op == facts.OpCall
	if called {
		found = r.callees(u, n)
	} else {
		found = r.eval(u, ref.Expr).each()
	}
	if !called && u.language.Prototypes {
		found = r.link(slices.Clone(found))
	}
	if !called && u.language.BareCalls && found[0].is(facts.Callable) {
		found, called = withoutParentheses(found), true
	}
	if called && u.language.TypeCallsConvert && len(found) > 0 && found[0].is(facts.IsType) {
		called = false
	}
	return slices.DeleteFunc(slices.Clone(found), func(v value) bool { return v.kind != symbol }), called
}

func (r *Resolver) outgoing(u *unit, names *facts.Names, keep func(to int, called bool) bool) (calls []Call) {
	for ref := range u.Refs(names) {
		found, called := r.referents(u, ref)
		for _, v := range found {
			if keep(v.unit.id, called) {
				calls = appendSites(calls, u, ref, v, "")
			}
		}
	}
	return sortCalls(calls)
}

func (r *Resolver) incoming(file int, calls bool) []Call {
	s := r.search(r.unit(file), calls)
	return sortCalls(inHalves(s, s.candidates(), func(s *search, files []int) []Call { return s.uses(files, calls) }))
}

// uses gives the calls, or else the mentions, that the candidates have of the file searched for.
func (s *search) uses(candidates []int, calls bool) (found []Call) {
	r, u := s.Resolver, s.of
	for _, from := range candidates {
		in := r.unit(from)
		for ref := range in.Refs(&s.names) {
			n := in.Node(ref.Expr)
			if calls && n.Op != facts.OpCall && !in.language.BareCalls || !s.mayReach(in, n) {
				continue
			}
			referents, called := r.referents(in, ref)
			if called != calls {
				continue
			}
			for _, v := range referents {
				if v.unit == u {
					found = appendSites(found, in, ref, v, "")
				}
				for _, i := range u.named(v.symbol().Name) {
					if method := symbolOf(u, i); called && method.is(facts.Callable) {
						if through := r.through(in, n, v, method); through != "" {
							found = appendSites(found, in, ref, method, through)
						}
					}
				}
			}
		}
	}
	return found
}

func appendSites(calls []Call, u *unit, ref facts.Ref, to value, through string) []Call {
	for site := range u.Sites(ref) {
		calls = append(calls, Call{u.id, site.Line, site.Enclosing, to.unit.id, int(to.n), through})
	}
	return calls
}

// sortCalls orders calls and keeps one of each place and symbol, the direct one if there is one.
func sortCalls(calls []Call) []Call {
	slices.SortFunc(calls, func(a, b Call) int {
		return cmp.Or(comparePlaces(a, b), cmp.Compare(a.Through, b.Through), a.Enclosing-b.Enclosing)
	})
	return slices.CompactFunc(calls, func(a, b Call) bool { return comparePlaces(a, b) == 0 })
}

func comparePlaces(a, b Call) int {
	return cmp.Or(a.To-b.To, a.Symbol-b.Symbol, a.From-b.From, a.Line-b.Line)
}
