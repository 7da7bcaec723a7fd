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
	purpose    purpose
	chosen     []bool      // by symbol; nil for all
	names      facts.Names // of references
	ownNames   facts.Names // of references in the file itself, which sees its private symbols too
	types      facts.Names // of receivers that may have its members
	files      map[int]bool
	extensions facts.Names // called on receivers of any name
}

type searchKey struct {
	file  int
	calls bool
}

// purpose is what a search looks for.
type purpose uint8

const (
	forCalls purpose = iota
	forMentions
	forUses
)

func (r *Resolver) search(u *unit, calls bool) *search {
	return spec.Cached(r, searchKey{u.id, calls}, func() *search {
		if calls {
			return r.newSearch(u, forCalls, nil)
		}
		return r.newSearch(u, forMentions, nil)
	})
}

// newSearch prepares to look for some symbols of a file, or for all if none is given.
func (r *Resolver) newSearch(u *unit, purpose purpose, symbols []int) *search {
	s := &search{Resolver: r, of: u, purpose: purpose, files: map[int]bool{}}
	if len(symbols) > 0 {
		s.chosen = make([]bool, len(u.Symbols))
		for _, i := range symbols {
			s.chosen[i] = true
		}
	}
	if u.language.Globals == spec.NestedGlobals && u.Package != "" {
		s.types.Add(spec.LastPart(u.Package)) // a function may be named through its namespace
	}
	var passed facts.Names // those that another file may pass on under a new name, or derive from
	constructs := false
	for i := range u.Symbols {
		if !s.wants(i) {
			continue
		}
		s.addSymbol(i, &passed)
		if purpose != forMentions {
			s.addDispatch(i, &passed)
		}
		constructs = constructs || u.Symbols[i].Kind == "constructor"
	}
	s.addFields(&passed)
	if s.chosen == nil {
		s.addExports(u, &passed, "")
	} else {
		for _, name := range slices.Clone(passed.List()) {
			s.addExports(u, &passed, name)
		}
	}
	s.addAliases(&passed)
	if constructs && purpose == forUses && !u.language.Overloads {
		for _, name := range passed.List() {
			s.names.Add(name) // a subtype may inherit the constructor
		}
	}
	for _, name := range s.names.List() {
		s.ownNames.Add(name)
	}
	return s
}

func (s *search) wants(symbol int) bool { return s.chosen == nil || s.chosen[symbol] }

// addSymbol adds the names of a symbol and of the type that it belongs to.
func (s *search) addSymbol(i int, passed *facts.Names) {
	u, symbol := s.of, &s.of.Symbols[i]
	holder := ""
	if owner := u.OwnerOf(i); owner != 0 && !(symbol.Is(facts.Extends) && symbol.Owner != 0) {
		holder = u.NameOf(owner)
	} else if symbol.Parent >= 0 && s.chosen != nil {
		holder = u.Symbols[symbol.Parent].Name
	}
	s.ownNames.Add(symbol.Name)
	if symbol.Kind == "constructor" {
		s.ownNames.Add(holder)
	}
	hidden := symbol.Is(facts.Private) && symbol.Parent >= 0 && !u.Symbols[symbol.Parent].Is(facts.Partial)
	neverCalled := u.language.MethodsApart && !symbol.Is(facts.Callable|facts.IsType|facts.Accessor|facts.Generates)
	if hidden || symbol.IsData() || s.purpose == forCalls && neverCalled {
		return
	}
	s.names.Add(symbol.Name)
	for _, m := range u.Marks {
		if m.Kind == facts.Provides && m.Enclosing == i {
			s.names.Add(m.Value)
		}
	}
	s.addGenerated(i, passed)
	if symbol.Parent >= 0 && u.Symbols[symbol.Parent].Kind == "object" {
		passed.Add(symbol.Name) // another object may export it
	}
	if symbol.Is(facts.Extends) {
		s.extensions.Add(symbol.Name)
	}
	for outer := i; outer >= 0; outer = u.Symbols[outer].Parent {
		if around := &u.Symbols[outer]; around.Is(facts.Namespace) {
			s.types.Add(spec.LastPart(around.Name))
		} else if around.Is(facts.IsType) || around.Parent < 0 && around.Owner == 0 {
			passed.Add(around.Name)
		}
	}
	if holder != "" {
		passed.Add(holder)
		if symbol.Kind == "constructor" {
			s.names.Add(holder)
		}
	}
}

// addFields adds the names under which the objects that the file declares or exports hold the symbols.
func (s *search) addFields(passed *facts.Names) {
	u := s.of
	add := func(holder string, object facts.Expr) {
		if u.Node(object).Op != facts.OpRecord {
			return
		}
		for item := range u.Items(u.Node(object).Base) {
			field := u.Node(item)
			if held := u.Node(field.Base); held.Op == facts.OpSymbol && held.Want != facts.WantType && s.wants(held.N) {
				s.names.Add(field.Name)
				passed.Add(holder)
			}
		}
	}
	for i := range u.Symbols {
		add(u.Symbols[i].Name, u.Symbols[i].Type)
	}
	for _, e := range u.Exports {
		add(e.Name, e.Expr)
	}
}

// addDispatch adds the types on which a call may reach a symbol: the ancestors of its type,
// or the interfaces that this implements without saying so.
func (s *search) addDispatch(i int, passed *facts.Names) {
	own := symbolOf(s.of, i)
	if s.of.language.Structural {
		for _, required := range s.requiring(own) {
			passed.Add(s.ownerOf(required).symbol().Name)
		}
		return
	}
	t := s.ownerOf(own)
	if own.symbol().Bases != 0 || own.symbol().Owner != 0 || own.is(facts.IsType|facts.Extension) {
		t = s.self(s.of, i)
	}
	if t.kind == symbol {
		for _, ancestor := range s.ancestors(t) {
			s.types.Add(ancestor.symbol().Name)
		}
	}
}

// near keeps the files that can use a name of a file, which for an unexported one are those of the same folder.
func (r *Resolver) near(u *unit, name string, files []int) []int {
	if named := u.named(name); len(files) == 0 || len(named) == 0 || !u.Symbols[named[0]].Is(facts.Unexported) {
		return files
	}
	from, to := r.Under(spec.Dir(r.Path(u.id)))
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
		passesOn := u.NameOf(e.Expr) == name || u.NameOf(u.Wrapped(e.Expr)) == name
		if name == "" || passesOn && (e.Name != name || name == facts.Default) {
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
	if (name == "" || name == facts.Default && u == s.of) && len(u.named(facts.Default)) > 0 {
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
		for _, file := range s.near(s.of, name, s.WithKey(facts.KeyDerives+name)) {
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
		for _, file := range s.near(s.of, name, s.WithKey(facts.KeyRefers+name)) {
			files[file] = true
		}
		if s.purpose == forUses {
			for _, file := range s.WithKey(facts.KeyImports + name) {
				files[file] = true
			}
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
