package resolve

import (
	"maps"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// search is the names under which other files may refer to the symbols of one.
type search struct {
	*Resolver
	of         *unit
	names      facts.Names // of references
	types      facts.Names // of receivers that may have its members
	files      map[int]bool
	extensions facts.Names // called on receivers of any name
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
			hidden := symbol.Is(facts.Private) && symbol.Parent >= 0 && !u.Symbols[symbol.Parent].Is(facts.Partial)
			neverCalled := u.language.MethodsApart && !symbol.Is(facts.Callable|facts.IsType|facts.Accessor)
			if hidden || symbol.IsData() || calls && neverCalled {
				continue
			}
			s.names.Add(symbol.Name)
			if symbol.Is(facts.Namespace) {
				s.types.Add(spec.LastPart(symbol.Name))
			}
			if symbol.Is(facts.Extends) {
				s.extensions.Add(symbol.Name)
			}
			if symbol.Is(facts.IsType) || symbol.Parent < 0 && symbol.Owner == 0 {
				passed.Add(symbol.Name)
			}
			if owner := u.OwnerOf(i); owner != 0 && !(symbol.Is(facts.Extends) && symbol.Owner != 0) {
				passed.Add(u.NameOf(owner))
				if symbol.Kind == "constructor" {
					s.names.Add(u.NameOf(owner))
				}
			}
		}
		if calls && u.language.Structural {
			s.addInterfaces(&passed)
		}
		s.addExports(u, &passed, "")
		s.addAliases(&passed)
		for i := range u.Symbols {
			t, own := r.self(u, i), &u.Symbols[i]
			hasAncestors := own.Bases != 0 || own.Owner != 0 || own.Is(facts.IsType|facts.Extension)
			if calls && !u.language.Structural && t.kind == symbol && hasAncestors {
				for _, ancestor := range r.ancestors(t) {
					s.types.Add(ancestor.symbol().Name)
				}
			}
		}
		return s
	})
}

// addInterfaces adds the interfaces that the file's types implement without saying so.
func (s *search) addInterfaces(passed *facts.Names) {
	for i := range s.of.Symbols {
		method := symbolOf(s.of, i)
		if method.symbol().Owner == 0 {
			continue
		}
		for _, file := range s.near(method.symbol().Name, s.WithKey(facts.KeyMethod+method.symbol().Name)) {
			in, owner := s.unit(file), s.ownerOf(method)
			for _, j := range in.named(method.symbol().Name) {
				parent := in.Symbols[j].Parent
				inInterface := parent >= 0 && in.Symbols[parent].Kind == "interface"
				if inInterface && owner.is(facts.IsType) && overrides(method, symbolOf(in, j)) &&
					s.implements(owner, symbolOf(in, parent)) {
					passed.Add(in.Symbols[parent].Name)
				}
			}
		}
	}
}

// near keeps the files that can use a name, which for an unexported one are those of the same folder.
func (s *search) near(name string, files []int) []int {
	if named := s.of.named(name); len(files) == 0 || len(named) == 0 || !s.of.Symbols[named[0]].Is(facts.Unexported) {
		return files
	}
	from, to := s.Under(spec.Dir(s.Path(s.of.id)))
	first, _ := slices.BinarySearch(files, from)
	end, _ := slices.BinarySearch(files, to)
	return files[first:end]
}

// mayReach rules out a call before its overloads are weighed: by the written type of its receiver,
// and then by the types that declare what it names.
func (s *search) mayReach(in *unit, call facts.Node) bool {
	if call.Op != facts.OpCall || s.extensions.Has(in.NameOf(call.Base)) {
		return true
	}
	if receiver := in.ReceiverName(in.Node(call.Base)); receiver != "" && !s.types.Has(receiver) {
		return false
	}
	return !in.language.Overloads || slices.ContainsFunc(s.eval(in, call.Base).each(), func(v value) bool {
		if v.kind == unbound || v.kind == outside {
			return s.types.Has(v.name) // it may have a constructor here
		}
		if v.kind != symbol || v.unit == s.of || v.is(facts.IsType) && s.types.Has(v.symbol().Name) {
			return v.found()
		}
		if in.language.Prototypes && v.is(facts.Prototype) && s.of.named(v.symbol().Name) != nil {
			return true
		}
		owner := s.ownerOf(v)
		return owner.kind == symbol && s.types.Has(owner.symbol().Name)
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
		m := &u.Imports[i]
		passesOn := m.Flags&(facts.Reexport|facts.Global) != 0 && m.Name == name && name != ""
		if passesOn && (m.Local != name || name == facts.Default) {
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
		for _, file := range s.near(name, s.WithKey(facts.KeyDerives+name)) {
			if s.sameFamily(s.of, file) {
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
		for _, file := range s.near(name, s.WithKey(facts.KeyRefers+name)) {
			files[file] = true
		}
		for _, file := range s.WithKey(facts.KeyTyped + name) {
			if typed[file] {
				files[file] = true
			}
		}
	}
	for _, name := range s.extensions.List() {
		for _, file := range slices.Concat(s.WithKey(facts.KeyTyped+name), s.WithKey(facts.KeyUntyped+name)) {
			files[file] = true
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(file int) bool {
		return file == s.of.id || !s.sameFamily(s.of, file)
	})
}
