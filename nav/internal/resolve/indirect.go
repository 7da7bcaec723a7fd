package resolve

import (
	"math"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// keyed is the field that the key of a literal, or the label of an argument, sets. The key of a map is a constant.
func (r *Resolver) keyed(u *unit, key facts.Node) value {
	of := r.eval(u, key.Base)
	if key.N == facts.KeyOfCall {
		of = of.each()[0]
		if of.kind == symbol && of.symbol().Kind == "constructor" {
			of = r.ownerOf(of)
		}
		if of.kind == unknown {
			return of
		}
		if of.is(facts.IsType) {
			if field := r.member(of, key.Name, facts.WantValue); field.kind == symbol && !field.is(facts.Callable) {
				return field
			}
		}
		return value{kind: outside} // a parameter
	}
	if key.Arg != 0 && r.over(of, keepList).kind == list {
		return r.eval(u, key.Arg)
	}
	return r.member(of, key.Name, facts.WantValue)
}

// keepList gives a collection. A struct is none, though it may embed one.
func keepList(v value) value {
	if v.kind == list {
		return v
	}
	return value{kind: outside}
}

// omitting is a type without some of its members.
func (r *Resolver) omitting(t value, names spec.Words) value {
	at := slices.Index(r.omissions, names)
	if at < 0 {
		at, r.omissions = len(r.omissions), append(r.omissions, names)
	}
	if at < math.MaxUint16 {
		t.omits = uint16(at + 1)
	}
	return t
}

// exported evaluates an export. What a wrapper such as memo(Card) gives stands for the function inside, where it is
// called or is a component, unless it is known to be something else than a function.
func (r *Resolver) exported(u *unit, e facts.Expr, want facts.Want) value {
	v := r.eval(u, e)
	if v.found() && v.kind != function && !v.is(facts.Local) {
		return v
	}
	inner := r.eval(u, u.Wrapped(e))
	if inner.kind != symbol {
		return v
	}
	if want == facts.WantCallable && inner.is(facts.Callable) || isComponent(inner) {
		return inner
	}
	return v
}

func isComponent(v value) bool {
	name := v.symbol().Name
	return isCapitalized(name) && (v.is(facts.Callable|facts.IsType) || name != strings.ToUpper(name))
}

// promised is what a function literal receives if it is the callback of a promise. A promise and its value are the same.
func (r *Resolver) promised(u *unit, argument facts.Node) value {
	callback := u.Node(argument.Base)
	method := u.Node(callback.Base)
	isFirst := argument.N == 0 && callback.N == 0 && argument.Name == ""
	if isFirst && callback.Op == facts.OpExpected && method.Op == facts.OpMember && method.Name == u.language.Then {
		return r.eval(u, method.Base)
	}
	return value{}
}
