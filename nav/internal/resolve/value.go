package resolve

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// value is what an expression denotes. A type and its instances are the same value.
type value struct {
	kind   valueKind
	omits  uint16 // one more than the index in Resolver.omissions of the members that a type is taken without
	n      int32  // a symbol, an expression or a position, as kind says
	unit   *unit
	items  []value
	name   string
	target *spec.Target
}

type valueKind uint8

const (
	unknown   valueKind = iota
	outside             // known to be no part of the repository; name is how it is written
	unbound             // a dotted name that nothing declares, though it may begin one that something does
	symbol              // symbol n of unit; items are the type arguments in force
	module              // target
	namespace           // the full name, as seen from unit
	list                // items are element and key
	tuple
	union
	function  // the OpFunc n of unit, with items as for a symbol
	record    // likewise an OpRecord
	parameter // type parameter n; items holds its bound
	builtin   // the method name of the list in items, in the language of unit
)

const maxUnion = 32

func symbolOf(u *unit, i int) value { return value{kind: symbol, unit: u, n: int32(i)} }

func (v value) symbol() *facts.Symbol { return &v.unit.Symbols[v.n] }

func (v value) is(flags facts.Flags) bool { return v.kind == symbol && v.symbol().Is(flags) }

func (v value) same(w value) bool {
	samePlace := v.unit == w.unit && v.n == w.n && v.target == w.target
	if !samePlace || v.kind != w.kind || v.name != w.name {
		return false
	}
	return v.kind == symbol || slices.EqualFunc(v.items, w.items, value.same)
}

// found reports whether a value is something in the repository.
func (v value) found() bool { return v.kind > unbound }

func (v value) item(i int) value {
	if i < len(v.items) {
		return v.items[i]
	}
	return value{}
}

// each gives the alternatives of a union, or else the value itself.
func (v value) each() []value {
	if v.kind == union {
		return v.items
	}
	return []value{v}
}

// or is either value. What is in the repository hides what is outside it, which hides the unknown.
func (v value) or(w value) value {
	switch {
	case !v.found() && w.kind != unknown:
		return w
	case !w.found():
		return v
	}
	items := slices.Clone(v.each())
	for _, item := range w.each() {
		if len(items) < maxUnion && !slices.ContainsFunc(items, item.same) {
			items = append(items, item)
		}
	}
	if len(items) == 1 {
		return items[0]
	}
	return value{kind: union, items: items}
}

// files gives the files that a value is declared in.
func (v value) files() (files []int) {
	for _, item := range v.each() {
		switch item.kind {
		case symbol:
			files = append(files, item.unit.id)
		case module:
			files = append(files, item.target.Files...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// given puts type arguments in place of the parameters in a value.
func (v value) given(args []value) value {
	switch {
	case v.kind == parameter:
		if int(v.n) < len(args) && args[v.n].kind != unknown {
			return args[v.n]
		}
		return v.item(0)
	case v.items == nil && v.takesOuterArguments():
		v.items = args
	case v.items != nil:
		v.items = slices.Clone(v.items)
		for i, item := range v.items {
			v.items[i] = item.given(args)
		}
	}
	return v
}

// takesOuterArguments reports whether the type arguments of the type around a value are in force in it.
func (v value) takesOuterArguments() bool {
	return v.kind == function || v.kind == record || v.kind == symbol && !v.is(facts.IsType)
}

// named gives the symbols of a name, in order.
func (u *unit) named(name string) (found []int) {
	const large = 512
	if len(u.Symbols) < large {
		for i := range u.Symbols {
			if u.Symbols[i].Name == name {
				found = append(found, i)
			}
		}
		return found
	}
	if u.members == nil {
		u.members = make(map[string][]int, len(u.Symbols))
		for i := range u.Symbols {
			u.members[u.Symbols[i].Name] = append(u.members[u.Symbols[i].Name], i)
		}
	}
	return u.members[name]
}

// pick gives the symbols of a name that pass a test, keeping those that best suit what is wanted.
func (u *unit) pick(name string, want facts.Want, test func(i int, s *facts.Symbol) bool) (picked value) {
	best := 0
	for _, i := range u.named(name) {
		s := &u.Symbols[i]
		if !test(i, s) {
			continue
		}
		rank := u.suitability(s, want)
		if rank == 0 {
			continue
		}
		if s.Is(facts.Prototype) && !u.language.Overloads {
			rank--
		}
		if rank > best {
			best, picked = rank, symbolOf(u, i)
		} else if rank == best && (u.language.Overloads || s.Is(facts.IsType|facts.Alternative)) {
			picked = picked.or(symbolOf(u, i))
		}
	}
	return picked
}

// suitability ranks a symbol for what is wanted of its name. It is 0 for one that cannot be meant.
func (u *unit) suitability(s *facts.Symbol, want facts.Want) int {
	const never, poor, fair, good = 0, 2, 4, 6
	l, isType := u.language, s.Is(facts.IsType|facts.Namespace)
	switch {
	case s.Is(facts.Extension),
		want == facts.WantCallable && l.FieldsApart && s.Kind == "field",
		want == facts.WantCallable && l.MethodsApart && !s.Is(facts.Callable|facts.Accessor),
		want == facts.WantType && l.MethodsApart && !isType:
		return never
	case want == facts.WantType && isType,
		want == facts.WantCallable && s.Is(facts.Callable),
		want == facts.WantValue && !s.Is(facts.Callable|facts.IsType):
		return good
	case want == facts.WantType, s.Kind == "interface", s.Kind == "type", l.MethodsApart && s.Is(facts.Callable):
		return poor
	}
	return fair
}
