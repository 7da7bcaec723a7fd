package resolve

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// callees gives what a call runs: of overloads those that fit best, and for a type its constructor if it bears the
// type's name.
func (r *Resolver) callees(u *unit, call facts.Node) []value {
	callee := r.eval(u, call.Base)
	if callee.kind == module {
		callee = r.member(callee, facts.Default, facts.WantCallable)
	}
	if u.language.StaticsApart && callee.is(facts.Callable) {
		callee = r.onReceiver(u, u.Node(call.Base), callee)
	}
	if !u.language.Overloads {
		if call.N == 0 && callee.is(facts.Callable) && callee.symbol().MinArgs > 0 {
			return nil // a bare name in Ruby, which is then a local that its template was given
		}
		return callee.each()
	}
	var candidates, types []value
	for _, v := range callee.each() {
		if v.is(facts.IsType) {
			candidates, types = append(candidates, r.makers(u, call, v)...), append(types, v)
		} else if v.kind != symbol || u.accepts(call, v) && r.isOpenTo(u, v) {
			candidates = append(candidates, v)
		}
	}
	if len(candidates) == 0 {
		return slices.DeleteFunc(types, func(t value) bool { return t.symbol().Kind == "object" })
	}
	if l := u.language; !callee.found() && l.Constructor != "" && isCapitalized(callee.name) {
		// An extension may add a constructor to a library's type.
		added := r.extended(u, callee, value{}, l.Constructor, facts.WantCallable)
		for _, v := range added.each() {
			if v.kind == symbol && call.N > 0 && u.accepts(call, v) {
				candidates = append(slices.DeleteFunc(candidates, callee.same), v)
			}
		}
	}
	if u.language.Prototypes {
		return r.link(r.overload(u, call, candidates))
	}
	return r.overload(u, call, candidates)
}

// onReceiver chooses between a static and an instance method of one name: the first is called on a constant.
func (r *Resolver) onReceiver(u *unit, named facts.Node, method value) value {
	receiver := u.Node(named.Base)
	static := named.Op == facts.OpMember && receiver.Op != facts.OpCall && receiver.Op != facts.OpSelf &&
		isCapitalized(u.NameOf(named.Base))
	for _, i := range method.unit.named(method.symbol().Name) {
		twin := symbolOf(method.unit, i)
		if twin.symbol().Parent == method.symbol().Parent && twin.is(facts.Static) == static {
			return twin
		}
	}
	return method
}

// overload keeps the candidates that fit the arguments best. They come most derived first, so of equals the first
// type's stay.
func (r *Resolver) overload(u *unit, call facts.Node, fitting []value) (best []value) {
	for i := len(fitting) - 1; i > 0; i-- {
		base := fitting[i]
		hidesBase := func(v value) bool {
			return v.is(facts.Callable) && (v.unit != base.unit || v.symbol().Parent != base.symbol().Parent) &&
				overrides(v, base)
		}
		if base.is(facts.Callable) && base.symbol().Owner == 0 && slices.ContainsFunc(fitting[:i], hidesBase) {
			fitting = slices.Delete(fitting, i, i+1)
		}
	}
	if len(fitting) < 2 {
		return fitting
	}
	top := 0
	for _, v := range fitting {
		if !v.is(facts.Callable | facts.IsType) {
			return fitting
		}
		score := r.agreement(u, call, v)
		switch {
		case best == nil || score > top:
			best, top = []value{v}, score
		case score == top && r.ownerOf(v).same(r.ownerOf(best[0])):
			best = append(best, v)
		}
	}
	return best
}

// through names the type by which a call of one method may run another, or gives "".
func (r *Resolver) through(u *unit, call facts.Node, called, method value) string {
	base, derived := r.ownerOf(called), r.ownerOf(method)
	if !derived.is(facts.IsType) && method.symbol().Bases != 0 {
		derived = method // of an object literal, whose bases it holds
	}
	if !base.is(facts.IsType) || derived.kind != symbol || base.same(derived) || !overrides(method, called) {
		return ""
	}
	receiver := base
	if n := u.Node(call.Base); n.Op == facts.OpMember {
		object := u.Node(n.Base)
		if object.Op == facts.OpSuper ||
			object.Op == facts.OpCall && (object.Want == facts.WantType || u.Node(object.Base).Op == facts.OpSuper) {
			return "" // neither `super` nor `new Base()` is of another class
		}
		if u.language.QualifiedCallsExact && r.isQualifier(u, n.Base) {
			return ""
		}
		if static := r.typeOf(r.eval(u, n.Base)); static.is(facts.IsType) && static.symbol().Type == 0 {
			receiver = static
		}
	} else if n.Op == facts.OpName {
		// The receiver is the innermost enclosing type that has the method.
		for i := n.N - 1; i >= 0; i = u.Symbols[i].Parent {
			if self := r.self(u, i); self.is(facts.IsType) && slices.ContainsFunc(r.ancestors(self), base.same) {
				receiver = self
				break
			}
		}
	}
	if u.language.Structural {
		if receiver.symbol().Kind != "interface" {
			receiver = base // a struct that embeds the interface
		}
		concreteForInterface := receiver.symbol().Kind == "interface" && derived.symbol().Kind != "interface"
		if !concreteForInterface || r.isCoincidence(derived, receiver, method) || !r.implements(derived, receiver) {
			return ""
		}
	} else if ancestors := r.ancestors(derived); !slices.ContainsFunc(ancestors, receiver.same) {
		return ""
	} else if i := slices.IndexFunc(ancestors, base.same); i >= 0 && u.language.Overloads &&
		!r.instantiates(method, called, ancestors[i].items) {
		return ""
	}
	return receiver.symbol().Name
}

// isCoincidence reports whether an interface of another package asks for nothing but a method that many types have
// for their own ends.
func (r *Resolver) isCoincidence(t, iface, method value) bool {
	common := method.symbol().MaxArgs == 0 && t.unit.language.CommonMethods.Has(method.symbol().Name)
	if !common || spec.Dir(r.Path(t.unit.id)) == spec.Dir(r.Path(iface.unit.id)) {
		return false
	}
	required := 0
	for _, part := range r.ancestors(iface) {
		required += len(r.methods(part))
		if slices.ContainsFunc(r.bases(part), func(embedded value) bool { return !embedded.found() }) {
			return false
		}
	}
	return required == 1
}

// instantiates tells, among overloads, the one that overrides a generic method whose type has the given arguments.
func (r *Resolver) instantiates(method, generic value, args []value) bool {
	params := r.all(method.unit, method.symbol().Params)
	for i, param := range r.all(generic.unit, generic.symbol().Params) {
		if param.kind == parameter && int(param.n) < len(args) && i < len(params) && r.fit(args[param.n], params[i]) < 0 {
			return false
		}
	}
	return true
}

// overrides reports whether a method can stand in for another of the same name.
func overrides(method, other value) bool {
	a, b := method.symbol(), other.symbol()
	if a.Name != b.Name || a.Is(facts.Static|facts.Private) || b.Is(facts.Static|facts.Private) || a.Kind == "constructor" {
		return false
	}
	l := method.unit.language
	if !l.Overloads && !l.Structural {
		return true
	}
	// An override does not repeat the defaults of its parameters.
	sameCount := a.MaxArgs == b.MaxArgs && (a.MinArgs == b.MinArgs || a.MaxArgs != facts.ManyArgs)
	if !sameCount || !alike(method.unit, a.Params, other.unit, b.Params) {
		return false
	}
	return !l.Structural || (a.Type == 0) == (b.Type == 0) && alike(method.unit, a.Type, other.unit, b.Type)
}

// alike compares two written types by their shapes and names. A type parameter is like anything.
func alike(u *unit, a facts.Expr, w *unit, b facts.Expr) bool {
	x, y := u.Node(a), w.Node(b)
	switch {
	case x.Op == facts.Unknown || y.Op == facts.Unknown || x.Op == facts.OpParam || y.Op == facts.OpParam:
		return true
	case x.Op == facts.OpField || y.Op == facts.OpField:
		return x.Name == y.Name && alike(u, x.Base, w, y.Base)
	case x.Op == facts.OpTuple || y.Op == facts.OpTuple || x.Op == facts.OpList || y.Op == facts.OpList:
		return x.Op == y.Op && alike(u, x.Base, w, y.Base) && alike(u, x.Arg, w, y.Arg)
	}
	first, second := u.NameOf(a), w.NameOf(b)
	if u.language == w.language {
		return first == second
	}
	const roots spec.Words = "Any AnyRef Object"
	return strings.EqualFold(first, second) || roots.Has(first) && roots.Has(second)
}

type conformance struct {
	typeFile, interfaceFile int
	typ, iface              int32
}

// implements reports whether a type has every method of an interface.
func (r *Resolver) implements(t, iface value) bool {
	return spec.Cached(r, conformance{t.unit.id, iface.unit.id, t.n, iface.n}, func() bool {
		for _, part := range r.ancestors(iface) {
			for _, required := range r.methods(part) {
				has := r.member(t, required.symbol().Name, facts.WantCallable).each()[0]
				if !has.is(facts.Callable) || !overrides(has, required) {
					return false
				}
			}
			for _, embedded := range r.bases(part) {
				if !embedded.found() && !r.mayImplement(t, embedded.name) {
					return false
				}
			}
		}
		return true
	})
}

// mayImplement judges an interface from outside the repository by its name alone: Stringer and ReadCloser name
// their methods. A type that embeds something from outside may have any.
func (r *Resolver) mayImplement(t value, iface string) bool {
	if slices.ContainsFunc(r.ancestors(t), func(v value) bool {
		return slices.ContainsFunc(r.bases(v), func(base value) bool { return !base.found() })
	}) {
		return true
	}
	for _, method := range []string{"Read", "Write", "Seek", "Close", "String", "Error"} {
		if strings.Contains(strings.ToLower(iface), strings.ToLower(method)) &&
			!r.member(t, method, facts.WantCallable).found() {
			return false
		}
	}
	return true
}
