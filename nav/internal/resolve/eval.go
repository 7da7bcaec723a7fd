package resolve

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// maxAliases bounds a chain of variables or aliases, which may be a cycle.
const maxAliases = 12

func (r *Resolver) eval(u *unit, e facts.Expr) value {
	switch n := u.Node(e); n.Op {
	case facts.Unknown:
		return value{}
	case facts.OpSymbol:
		return symbolOf(u, n.N)
	case facts.OpBuiltin:
		return value{kind: outside, name: n.Name}
	case facts.OpFunc:
		return value{kind: function, unit: u, n: int32(e)}
	case facts.OpRecord:
		return value{kind: record, unit: u, n: int32(e)}
	case facts.OpName, facts.OpImport:
		return r.denoted(u, n)
	case facts.OpField:
		return r.eval(u, n.Base)
	default:
		return r.answer(question{file: int32(u.id), n: int32(e)}, func() value { return r.step(u, n) })
	}
}

// denoted is what a name, an import or a member stands for.
func (r *Resolver) denoted(u *unit, n facts.Node) value {
	name, l := n.Name, u.language
	if n.Op == facts.OpImport {
		name = u.Imports[n.N].Name
	}
	v := r.denotedAs(u, n, n.Want)
	switch {
	case l.CallsTypes && n.Want == facts.WantCallable && isCapitalized(name):
		return r.denotedAs(u, n, facts.WantType).or(v)
	case l.BareCalls && n.Want == facts.WantValue && v.kind == symbol && !r.isOpenTo(u, v):
		return r.denotedAs(u, n, facts.WantCallable) // Java's method, beside a private field of its name
	}
	return v
}

func (r *Resolver) denotedAs(u *unit, n facts.Node, want facts.Want) value {
	if n.Op == facts.OpImport {
		return r.bound(u, n.N, want)
	}
	of := func(receiver value) value {
		member := r.member(receiver, n.Name, want)
		if member.kind == builtin {
			member.unit = u // Scala has its own methods for Java's collections
		}
		return r.extended(u, receiver, member, n.Name, want)
	}
	if n.Op == facts.OpMember {
		return of(r.eval(u, n.Base))
	}
	for _, receiver := range r.all(u, n.Base) {
		if receiver.kind == unknown {
			continue
		}
		if v := of(receiver); v.each()[0].kind == symbol {
			return v
		}
	}
	return r.name(u, n.N-1, n.Name, want)
}

func (r *Resolver) step(u *unit, n facts.Node) value {
	switch n.Op {
	case facts.OpSelf:
		return r.self(u, n.N)
	case facts.OpSuper:
		return r.super(r.self(u, n.N))
	case facts.OpMember:
		return r.denoted(u, n)
	case facts.OpOmit:
		return r.omitting(r.eval(u, n.Base), spec.Words(n.Name))
	case facts.OpKey:
		return r.keyed(u, n)
	case facts.OpInjected:
		return r.injected(u, n.N-1, n.Name)
	case facts.OpCall:
		if u.Node(n.Base).Op == facts.OpInjected {
			return provided(r.call(u, n))
		}
		return r.call(u, n)
	case facts.OpElement:
		return r.over(r.eval(u, n.Base), func(v value) value { return r.elementOf(u.language, v, n.N) })
	case facts.OpList:
		return value{kind: list, unit: u, items: []value{r.eval(u, n.Base), r.eval(u, n.Arg)}, n: isMap(n.Arg != 0)}
	case facts.OpGeneric:
		base, name := r.eval(u, n.Base), u.NameOf(n.Base)
		if base.kind == union && base.items[0].is(facts.IsType) { // a class and its companion, or the parts of one
			return r.over(base, func(v value) value { return generic(u, v, name, r.all(u, n.Arg)) })
		}
		if base.kind == symbol || u.language.Lists.Has(name) || u.language.Maps.Has(name) {
			return generic(u, base, name, r.all(u, n.Arg))
		}
		return base
	case facts.OpTuple:
		return value{kind: tuple, items: append([]value{r.eval(u, n.Base)}, r.all(u, n.Arg)...)}
	case facts.OpNth:
		return r.over(r.eval(u, n.Base), func(v value) value {
			if v.kind == tuple {
				return v.item(n.N)
			}
			if v.kind == list && v.n == isMap(true) && u.language.KeyMethods != "" && n.N == 0 {
				return v.item(1) // the key of an entry
			}
			return element(u.language, v, facts.ElementIndexed)
		})
	case facts.OpResult:
		if v := r.eval(u, n.Base); v.kind == tuple {
			return v.item(n.N)
		} else if n.N == 0 {
			return v
		}
	case facts.OpUnion:
		var v value
		for _, item := range r.all(u, n.Base) {
			v = v.or(item)
		}
		return v
	case facts.OpParam:
		return value{kind: parameter, n: int32(n.N), items: []value{r.eval(u, n.Base)}}
	case facts.OpExpected:
		return r.parameter(r.eval(u, n.Base), n.N, n.Name, true)
	case facts.OpArgument:
		if v := r.promised(u, n); v.found() {
			return v
		}
		return r.parameter(r.eval(u, n.Base), n.N, n.Name, false)
	}
	return value{}
}

func (r *Resolver) all(u *unit, items facts.Expr) (values []value) {
	for item := range u.Items(items) {
		values = append(values, r.eval(u, item))
	}
	return values
}

func isMap(keyed bool) int32 {
	if keyed {
		return 1
	}
	return 0
}

func generic(u *unit, base value, name string, args []value) value {
	switch {
	case base.kind == symbol:
		base.items = args
	case base.found() || len(args) == 0:
	case u.language.Lists.Has(name):
		return value{kind: list, unit: u, name: name, items: args[:1]}
	case u.language.Maps.Has(name) && len(args) > 1:
		return value{kind: list, unit: u, name: name, items: []value{args[1], args[0]}, n: isMap(true)}
	}
	return base
}

func element(language *spec.Language, v value, how int) value {
	if v.kind == builtin { // a property, such as `values`
		v = collectionResult(v)
	}
	switch {
	case v.kind != list:
		return value{}
	case how == facts.ElementKey && (v.n == isMap(true) || v.name == ""): // an iterator has no keys, and yields its elements first
		return v.item(1)
	case how == facts.ElementIterated && v.n == isMap(true) && language.MapLoop == spec.LoopKeys:
		return v.item(1)
	case how == facts.ElementIterated && v.n == isMap(true) && language.MapLoop == spec.LoopPairs:
		if language.KeyMethods != "" {
			return v
		}
		return value{kind: tuple, items: []value{v.item(1), v.item(0)}}
	}
	return v.item(0)
}

// typeOf looks through variables and type parameters to the type of a value.
func (r *Resolver) typeOf(v value) value {
	for range maxAliases {
		switch {
		case v.kind == parameter:
			v = v.item(0)
		case v.kind == symbol && !v.is(facts.Callable|facts.IsType|facts.Namespace):
			v = r.declared(v)
		default:
			return v
		}
	}
	return value{}
}

// declared evaluates the Type of a symbol: what a variable holds, a function gives or an alias names.
func (r *Resolver) declared(v value) value { return r.eval(v.unit, v.symbol().Type).given(v.items) }

// over applies an operation to the structure behind each alternative of a value, looking through named types too.
func (r *Resolver) over(v value, operation func(value) value) value {
	budget := maxUnion * 2
	var visit func(v value) value
	visit = func(v value) (result value) {
		budget--
		if budget < 0 {
			return value{}
		}
		switch v = r.typeOf(v); {
		case v.kind == union:
			for _, item := range v.items {
				result = result.or(visit(item))
			}
			return result
		case v.is(facts.IsType) && v.symbol().Type != 0:
			return visit(r.declared(v))
		}
		result = operation(v)
		if result.kind != unknown {
			return result
		}
		if v.is(facts.IsType) {
			for _, base := range r.bases(v) {
				result = result.or(visit(base))
			}
		} else if v.is(facts.Callable) {
			return visit(r.declared(v)) // a getter
		}
		return result
	}
	return visit(v)
}

func (r *Resolver) self(u *unit, i int) value {
	if owner := u.Symbols[i].Owner; owner != 0 && !u.Symbols[i].Is(facts.IsType) {
		return r.eval(u, owner)
	}
	return symbolOf(u, i)
}

// super is the bases of a type, in the order in which they are searched.
func (r *Resolver) super(self value) value {
	if !self.is(facts.IsType) {
		return value{}
	}
	return value{kind: tuple, name: superName, items: r.bases(self)}
}

// superName marks a tuple as the bases of a type.
const superName = "super"

// call gives the result of a call.
func (r *Resolver) call(u *unit, n facts.Node) (result value) {
	named := u.Node(n.Base)
	// Calling the name of a type makes one; calling a value of that type runs it.
	generic := named.Op == facts.OpGeneric && u.Node(named.Base).Want != facts.WantType
	makes := n.Want == facts.WantType || named.Want == facts.WantCallable || named.Op == facts.OpSelf || generic
	callees := r.eval(u, n.Base).each()
	if !oneResult(callees) {
		callees = r.callees(u, n)
	}
	for _, callee := range callees {
		switch {
		case callee.is(facts.Callable) && callee.symbol().Kind == "constructor":
			made := r.ownerOf(callee)
			made.items = callee.items
			result = result.or(made)
		case callee.is(facts.IsType) && makes, callee.kind == list && makes, callee.name == superName:
			result = result.or(callee)
		case callee.is(facts.Generates) && n.N == 1: // a setter, which may be chained
			result = result.or(r.ownerOf(callee))
		case callee.is(facts.Accessor | facts.Generates):
			result = result.or(r.declared(callee))
		case callee.kind == builtin:
			result = result.or(collectionResult(callee))
		case !callee.found() && named.Op == facts.OpMember &&
			(u.language.FindMethods.Has(named.Name) || u.language.QueryMethods.Has(named.Name)):
			result = result.or(r.queried(u, named))
		case !callee.found():
			first, _ := utf8.DecodeRuneInString(u.NameOf(n.Base))
			if n.Want == facts.WantType || unicode.IsUpper(first) && u.language.CapitalsConstruct {
				result = result.or(value{kind: outside, name: u.NameOf(n.Base)})
			}
		case makes && !u.language.TypeCallsConvert && callee.is(facts.Inferred) && r.typeOf(callee).is(facts.IsType):
			result = result.or(r.typeOf(callee)) // a variable that holds a class
		default:
			result = result.or(r.over(callee, r.result))
		}
	}
	return result
}

// queried gives what a method that a library adds to models finds.
func (r *Resolver) queried(u *unit, method facts.Node) value {
	model := r.eval(u, method.Base)
	switch {
	case !model.each()[0].is(facts.IsType):
		return value{}
	case u.language.FindMethods.Has(method.Name):
		return model
	}
	return value{kind: list, unit: u, items: []value{model}}
}

// oneResult reports whether it makes no difference to the result which overload is called.
func oneResult(callees []value) bool {
	first := callees[0]
	return !slices.ContainsFunc(callees, func(v value) bool {
		if v.is(facts.IsType) && (len(callees) > 1 || v.symbol().Kind == "object") {
			return true
		}
		return !v.is(facts.Callable|facts.IsType) || v.unit != first.unit || v.symbol().Type != first.symbol().Type
	})
}

func (r *Resolver) result(v value) value {
	switch {
	case v.is(facts.Callable):
		return r.declared(v)
	case v.kind == function:
		return r.eval(v.unit, v.unit.Node(facts.Expr(v.n)).Base).given(v.items)
	}
	return value{}
}

func collectionResult(method value) value {
	l, of := method.unit.language, method.items[0]
	listOf := func(v value) value { return value{kind: list, unit: method.unit, items: []value{v}} }
	switch name := method.name; {
	case l.ElementMethods.Has(name), l.FindMethods.Has(name):
		return of.item(0)
	case l.SameMethods.Has(name), l.QueryMethods.Has(name):
		return of
	case l.ValuesMethods.Has(name):
		return listOf(of.item(0))
	case l.KeysMethods.Has(name):
		return listOf(of.item(1))
	case l.KeyMethods.Has(name):
		return of.item(1)
	case l.EntriesMethods.Has(name) && l.KeyMethods != "":
		return listOf(of)
	case l.EntriesMethods.Has(name):
		return listOf(value{kind: tuple, items: []value{of.item(1), of.item(0)}})
	}
	return value{}
}

// parameter is the type of a function's parameter. When the function is not being called but is the type expected of a
// literal, it may also be an interface with one method.
func (r *Resolver) parameter(of value, position int, label string, called bool) value {
	nth := func(v value, params []facts.Expr) value {
		if len(params) > 0 && v.unit.label(params[0]) == facts.This && label != facts.This {
			params = params[1:]
		}
		if at := v.unit.slot(params, position, label); at >= 0 {
			return r.eval(v.unit, params[at]).given(v.items)
		}
		return value{}
	}
	if of.kind == tuple && of.name == superName && called {
		of = of.item(0) // super(...) runs the constructor of the base class
	}
	return r.over(of, func(v value) value {
		switch {
		case label == facts.This && (v.kind != function ||
			v.unit.label(v.unit.Node(v.unit.Node(facts.Expr(v.n)).Arg).Base) != label):
		case v.kind == builtin && called && position == 0:
			return v
		case v.kind == builtin && v.unit.language.EachMethods.Has(v.name) && position < 2:
			if l := v.unit.language; v.items[0].n == isMap(true) && l.MapLoop == spec.LoopPairs {
				return element(l, v.items[0], facts.ElementIterated)
			} else if v.items[0].n == isMap(true) && l.KeyMethods != "" {
				return v.items[0].item(1 - position) // (key, element)
			} else if v.items[0].n != isMap(true) && position == 0 || v.items[0].n == isMap(true) && l.ElementBeforeKey {
				return v.items[0].item(position) // (element, key)
			}
		case v.kind == function:
			return nth(v, slices.Collect(v.unit.Items(v.unit.Node(facts.Expr(v.n)).Arg)))
		case v.is(facts.IsType) && called && v.unit.language.Overloads:
			return r.constructorParameter(v, position, label)
		case v.is(facts.Callable), v.is(facts.IsType) && called && v.symbol().Params != 0:
			return nth(v, v.parameters())
		case v.is(facts.IsType) && called && v.unit.language.Constructor != "":
			if constructor := r.ownMember(v, v.unit.language.Constructor, facts.WantCallable); constructor.is(facts.Callable) {
				constructor.items = v.items
				return nth(constructor, constructor.parameters())
			}
		case v.is(facts.IsType) && !called && v.unit.language.SingleMethodTypes:
			if methods := r.methods(v); len(methods) == 1 {
				methods[0].items = v.items
				return nth(methods[0], methods[0].parameters())
			}
		}
		return value{}
	})
}
