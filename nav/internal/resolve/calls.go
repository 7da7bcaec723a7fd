package resolve

import (
	"cmp"
	"maps"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Callers gives the calls of a file's symbols from other files, by symbol and then by place.
// A call through an interface or a base class is listed on each method that may run.
func (r *Resolver) Callers(file int) []Call { return r.incoming(file, true) }

// Mentions gives the places in other files that name a file's symbols without calling them.
func (r *Resolver) Mentions(file int) []Call { return r.incoming(file, false) }

// Calls gives the calls that a file makes of symbols in other files. One through an interface goes to the interface's method.
func (r *Resolver) Calls(file int) []Call {
	return r.outgoing(r.unit(file), nil, func(to int, called bool) bool { return called && to != file })
}

// Within gives the calls and mentions of a file's symbols in that file itself.
func (r *Resolver) Within(file int) []Call {
	return r.outgoing(r.unit(file), nil, func(to int, _ bool) bool { return to == file })
}

// Possible gives the calls in other files that have only its name in common with a symbol: what they call is not known.
func (r *Resolver) Possible(file, symbol int) (calls []Call) {
	u := r.unit(file)
	s := &u.Symbols[symbol]
	if s.Is(facts.Local) || s.Is(facts.Private) && (s.Parent >= 0 || u.language.ExportsListed && u.isModule()) {
		return nil
	}
	var names facts.Names
	names.Add(s.Name)
	candidates := slices.Concat(r.WithKey(facts.KeyRefers+s.Name), r.WithKey(facts.KeyTyped+s.Name), r.WithKey(facts.KeyUntyped+s.Name))
	slices.Sort(candidates)
	for _, from := range slices.Compact(candidates) {
		if from == file || !r.isKin(u, from) {
			continue
		}
		in := r.unit(from)
		for ref := range in.Refs(&names) {
			if n := in.Node(ref.Expr); n.Op == facts.OpCall && s.Accepts(n.N) {
				if callee := r.eval(in, n.Base); callee.kind == unknown || callee.kind == unbound {
					calls = appendSites(calls, in, ref, symbolOf(u, symbol), "")
				}
			}
		}
	}
	return sortCalls(calls)
}

// isModule tells a JavaScript module from a script, whose declarations are global.
func (u *unit) isModule() bool {
	return len(u.Imports)+len(u.Exports) > 0 || slices.ContainsFunc(u.Symbols, func(s facts.Symbol) bool { return s.Parent < 0 && !s.Is(facts.Private) })
}

// referents gives the symbols that a reference calls or mentions.
func (r *Resolver) referents(u *unit, ref facts.Ref) (found []value, called bool) {
	n := u.Node(ref.Expr)
	if called = n.Op == facts.OpCall; called {
		found = r.callees(u, n)
	} else {
		found = r.eval(u, ref.Expr).each()
	}
	if called && u.language.Converts && len(found) > 0 && found[0].is(facts.IsType) {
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

func (r *Resolver) incoming(file int, calls bool) (found []Call) {
	u := r.unit(file)
	s := r.search(u, calls)
	for _, from := range s.candidates() {
		in := r.unit(from)
		for ref := range in.Refs(&s.names) {
			n := in.Node(ref.Expr)
			if calls && n.Op != facts.OpCall {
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
	return sortCalls(found)
}

func appendSites(calls []Call, u *unit, ref facts.Ref, to value, through string) []Call {
	for site := range u.Sites(ref) {
		calls = append(calls, Call{u.id, site.Line, site.Enclosing, to.unit.id, int(to.n), through})
	}
	return calls
}

// sortCalls orders calls and keeps one of each place and symbol, the direct one if there is one.
func sortCalls(calls []Call) []Call {
	place := func(a, b Call) int { return cmp.Or(a.To-b.To, a.Symbol-b.Symbol, a.From-b.From, a.Line-b.Line) }
	slices.SortFunc(calls, func(a, b Call) int {
		return cmp.Or(place(a, b), cmp.Compare(a.Through, b.Through), a.Enclosing-b.Enclosing)
	})
	return slices.CompactFunc(calls, func(a, b Call) bool { return place(a, b) == 0 })
}

// search is the names under which other files may refer to the symbols of one.
type search struct {
	*Resolver
	of    *unit
	names facts.Names // of references
	types facts.Names // of receivers that may have its members
	files map[int]bool
}

type searchKey struct {
	file  int
	calls bool
}

func (r *Resolver) search(u *unit, calls bool) *search {
	return spec.Cached(r, searchKey{u.id, calls}, func() *search {
		s := &search{Resolver: r, of: u, files: map[int]bool{}}
		var passed facts.Names // those that another file may pass on under a new name, or derive from
		for i := range u.Symbols {
			symbol := &u.Symbols[i]
			if symbol.Is(facts.Private) && symbol.Parent >= 0 || symbol.Kind == "key" || symbol.Kind == "heading" ||
				calls && u.language.MethodsApart && !symbol.Is(facts.Callable|facts.IsType|facts.Accessor) {
				continue
			}
			s.names.Add(symbol.Name)
			if symbol.Is(facts.IsType) || symbol.Parent < 0 && symbol.Owner == 0 {
				passed.Add(symbol.Name)
			}
			if owner := u.OwnerOf(i); owner != 0 {
				passed.Add(u.NameOf(owner))
			}
		}
		s.addExports(u, &passed, "")
		s.addAliases(&passed)
		for i := range u.Symbols {
			if t := r.self(u, i); calls && !u.language.Structural && t.kind == symbol && (u.Symbols[i].Bases != 0 || u.Symbols[i].Is(facts.IsType|facts.Extension)) {
				for _, ancestor := range r.ancestors(t) {
					s.types.Add(ancestor.symbol().Name)
				}
			}
		}
		return s
	})
}

// addExports adds the names under which a file exports what it knows by a name; "" stands for any.
func (s *search) addExports(u *unit, passed *facts.Names, name string) {
	add := func(exported string) {
		s.names.Add(exported)
		if exported != facts.Default {
			passed.Add(exported)
			return
		}
		// Nearly every file refers to some default export, so the importers are tried instead.
		s.types.Add(exported)
		for _, link := range s.Importers(u.id) {
			if !s.files[link.File] {
				s.files[link.File] = true
				s.addDerived(s.unit(link.File), passed, exported)
			}
		}
	}
	for _, e := range u.Exports {
		if name == "" || u.NameOf(e.Expr) == name && (e.Name != name || name == facts.Default) {
			add(e.Name)
		}
	}
	for i := range u.Imports {
		if m := &u.Imports[i]; m.Flags&(facts.Reexport|facts.Global) != 0 && m.Name == name && name != "" && (m.Local != name || name == facts.Default) {
			add(m.Local)
		}
	}
	if name == "" && len(u.named(facts.Default)) > 0 {
		add(facts.Default)
	}
}

func (s *search) addDerived(u *unit, passed *facts.Names, name string) {
	s.addExports(u, passed, name)
	for i := range u.Symbols {
		for base := range u.Derives(i) {
			if base == name {
				passed.Add(u.Symbols[i].Name)
			}
		}
	}
}

// addAliases follows re-exports under other names, aliases and subtypes, by name alone.
func (s *search) addAliases(passed *facts.Names) {
	for i := 0; i < len(passed.List()); i++ {
		name := passed.List()[i]
		s.types.Add(name)
		if name == facts.Default {
			continue
		}
		for _, file := range s.WithKey(facts.KeyDerives + name) {
			if s.isKin(s.of, file) {
				s.addDerived(s.unit(file), passed, name)
			}
		}
	}
}

// candidates gives the other files that may hold such a reference.
func (s *search) candidates() []int {
	files, typed := maps.Clone(s.files), make([]bool, s.Len())
	for _, name := range s.types.List() {
		for _, file := range s.WithKey(facts.KeyRefers + name) {
			typed[file] = true
		}
	}
	for _, name := range s.names.List() {
		if name == facts.Default {
			continue
		}
		for _, file := range s.WithKey(facts.KeyRefers + name) {
			files[file] = true
		}
		for _, file := range s.WithKey(facts.KeyTyped + name) {
			if typed[file] || s.of.language.Structural {
				files[file] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(file int) bool { return file == s.of.id || !s.isKin(s.of, file) })
}
