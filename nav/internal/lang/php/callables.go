package php

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
)

// Marks of a callable that is written as text.
const (
	markFunction = "function" // array_map('App\clean', …), call_user_func('Cache::clear')
	markMethod   = "method"   // usort($rows, [$order, 'compare'])
)

// callStrings turns those marks into calls.
func callStrings(f *facts.File, b *facts.Builder) {
	f.Marks = slices.DeleteFunc(f.Marks, func(m facts.Mark) bool {
		if m.Kind != markFunction && m.Kind != markMethod {
			return false
		}
		callee := m.Expr
		if m.Kind == markFunction {
			callee = b.Add(facts.Node{Op: facts.OpName, Name: facts.Root})
		}
		names := strings.FieldsFunc(m.Value, func(c rune) bool { return c == '\\' || c == ':' })
		if callee == 0 || len(names) == 0 {
			return true // a pair of an unknown value and a string is more often data
		}
		for _, name := range names[:len(names)-1] {
			callee = b.Add(facts.Node{Op: facts.OpMember, Base: callee, Name: name, Want: facts.WantType})
		}
		callee = b.Add(facts.Node{Op: facts.OpMember, Base: callee, Name: names[len(names)-1], Want: facts.WantCallable})
		call := b.Add(facts.Node{Op: facts.OpCall, Base: callee, N: facts.ManyArgs})
		b.Refer(call, facts.Site{Line: m.Line, Enclosing: m.Enclosing})
		return true
	})
}
