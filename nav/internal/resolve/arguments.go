package resolve

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// parameters gives the written types of the parameters that a call's arguments fill.
func (v value) parameters() []facts.Expr {
	params := slices.Collect(v.unit.Items(v.symbol().Params))
	if v.name == onFirst && len(params) > 0 {
		return params[1:]
	}
	return params
}

// label is the name under which an argument is passed or a parameter takes it, or "".
func (u *unit) label(e facts.Expr) string {
	if n := u.Node(e); n.Op == facts.OpField {
		return n.Name
	}
	return ""
}

// slot is the parameter that an argument with a label fills, at a position or after it, or -1.
func (u *unit) slot(params []facts.Expr, position int, label string) int {
	if label == facts.Trailing && position < len(params) {
		return len(params) - 1
	}
	for ; position < len(params); position++ {
		if written := u.label(params[position]); label == "" || written == "" || written == label {
			return position
		}
	}
	return -1
}

// accepts reports whether a call can be one of a function, by the number and the labels of its arguments.
func (u *unit) accepts(call facts.Node, function value) bool {
	s, count := function.symbol(), call.N
	if function.name == onFirst && count < facts.ManyArgs {
		count++
	}
	if !s.Accepts(count) {
		return false
	}
	if function.unit.label(function.unit.Node(s.Params).Base) == "" {
		return true
	}
	params, next := function.parameters(), 0
	for arg := range u.Items(call.Arg) {
		switch label := u.label(arg); {
		case label == facts.Trailing, label == "_" && next > 0 && s.MaxArgs == facts.ManyArgs:
		case function.unit.slot(params, next, label) >= 0:
			next = function.unit.slot(params, next, label) + 1
		default:
			return false
		}
	}
	return true
}

// agreement scores the types of a call's arguments against a function's parameters.
func (r *Resolver) agreement(u *unit, call facts.Node, function value) (score int) {
	params, next := function.parameters(), 0
	for arg := range u.Items(call.Arg) {
		at := function.unit.slot(params, next, u.label(arg))
		if at < 0 {
			break
		}
		given, param := r.argument(u, arg), r.eval(function.unit, params[at])
		if function.symbol().MaxArgs == facts.ManyArgs && at == len(params)-1 && call.N == len(params) &&
			param.kind != list {
			if array := r.typeOf(given); array.kind == list && array.name == "" && !u.isView(arg) {
				given = array.item(0) // an array may stand for all the remaining arguments
			}
		}
		score, next = score+r.fit(given, param), at+1
	}
	if s := function.symbol(); s.MaxArgs != facts.ManyArgs {
		score++
		if s.MinArgs != s.MaxArgs && int(s.MaxArgs) > call.N && function.name != onFirst {
			score-- // one that needs no default is preferred
		}
	}
	return score
}

// isView reports whether an expression asks a map for its keys or values, which are a list without a name and yet no array.
func (u *unit) isView(e facts.Expr) bool {
	if n := u.Node(e); n.Op == facts.OpCall {
		e = n.Base
	}
	name := u.NameOf(e)
	return u.Node(e).Op == facts.OpMember &&
		(u.language.KeysMethods.Has(name) || u.language.ValuesMethods.Has(name) || u.language.EntriesMethods.Has(name))
}

// argument is the value of an argument. A member of something outside the repository has a name, but no known type.
func (r *Resolver) argument(u *unit, e facts.Expr) value {
	v, n := r.eval(u, e), u.Node(e)
	if n.Op == facts.OpField {
		n = u.Node(n.Base)
	}
	if n.Op == facts.OpMember && n.Want == facts.WantValue && (!v.found() || v.kind == builtin) {
		return value{}
	}
	if n.Op == facts.OpCall && !v.found() && strings.EqualFold(u.NameOf(n.Base), "toString") {
		return value{kind: outside, name: "String"}
	}
	return v
}

// constructors gives those that a type declares beside its own parameters.
func (r *Resolver) constructors(t value) (made value) {
	if name := t.unit.language.Constructor; name != "" {
		return r.ownMember(t, name, facts.WantCallable)
	}
	for _, part := range r.parts(t) {
		made = made.or(part.unit.pick(t.symbol().Name, facts.WantCallable, func(_ int, s *facts.Symbol) bool {
			return s.Parent == int(part.n)
		}))
	}
	return made
}

// constructorParameter is the type that a call of a type expects of an argument.
func (r *Resolver) constructorParameter(t value, position int, label string) (expected value) {
	if t.symbol().Kind == "interface" {
		return t // Kotlin makes one from a function literal
	}
	for _, maker := range t.or(r.constructors(t)).each() {
		params := maker.parameters()
		if at := maker.unit.slot(params, position, label); at >= 0 {
			expected = expected.or(r.eval(maker.unit, params[at]).given(t.items))
		}
	}
	if expected.kind == unknown && t.symbol().Kind == "struct" {
		return r.typeOf(r.ownMember(t, label, facts.WantValue)) // Swift's memberwise initializer
	}
	return expected
}

// elementOf also knows what the indexer of a type in the repository gives.
func (r *Resolver) elementOf(language *spec.Language, v value, how int) (result value) {
	if !v.is(facts.IsType) || how != facts.ElementIndexed || language.Indexer == "" {
		return element(language, v, how)
	}
	for _, indexer := range r.member(v, language.Indexer, facts.WantCallable).each() {
		result = result.or(r.result(indexer))
	}
	return result
}

// makers gives what a call of a type may run: its constructors that fit, itself if it has parameters that do,
// or the method by which an object is called.
func (r *Resolver) makers(u *unit, call facts.Node, t value) []value {
	var made value
	if t.symbol().Kind == "object" && call.Want != facts.WantType {
		made = r.member(t, t.unit.language.Invoke, facts.WantCallable)
	} else {
		made = r.constructors(t)
	}
	var found []value
	if s := t.symbol(); s.MaxArgs > 0 && (call.N == facts.ManyArgs || int(s.MinArgs) <= call.N && call.N <= int(s.MaxArgs)) {
		found = append(found, t)
	}
	for _, v := range made.given(t.items).each() {
		if v.kind == symbol && u.accepts(call, v) && r.isOpenTo(u, v) {
			found = append(found, v)
		}
	}
	return found
}

// isOpenTo reports whether a file may call a symbol. A private one is open to the other parts of its type.
func (r *Resolver) isOpenTo(u *unit, v value) bool {
	s := v.symbol()
	return v.unit == u || !s.Is(facts.Private) || s.Parent < 0 || v.unit.Symbols[s.Parent].Is(facts.Partial)
}

// withoutParentheses gives the functions among what a name denotes, where naming a function calls it.
func withoutParentheses(named []value) []value {
	functions := slices.DeleteFunc(slices.Clone(named), func(v value) bool { return !v.is(facts.Callable) })
	slices.SortStableFunc(functions, func(a, b value) int { return cmp.Compare(a.symbol().MinArgs, b.symbol().MinArgs) })
	return functions[:min(len(functions), 1)]
}
