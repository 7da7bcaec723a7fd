package ruby

import (
	"slices"
	"strings"
	"unicode"

	"coldstart/nav/internal/facts"
)

// Marks of a method that is named by a symbol.
const (
	markOwn     = "own"     // send(:save), alias_method :store, :save
	markSent    = "sent"    // user.method(:save)
	markElement = "element" // users.each(&:save)
)

// callSymbols turns those marks into calls.
func callSymbols(f *facts.File, b *facts.Builder) {
	f.Marks = slices.DeleteFunc(f.Marks, func(m facts.Mark) bool {
		callee := facts.Node{Op: facts.OpMember, Base: m.Expr, Name: m.Value, Want: facts.WantCallable}
		switch m.Kind {
		case markOwn:
			callee.Op, callee.N = facts.OpName, m.Enclosing+1
		case markElement:
			if m.Expr != 0 {
				callee.Base = b.Add(facts.Node{Op: facts.OpElement, Base: m.Expr, N: facts.ElementIterated})
			}
		case markSent:
		default:
			return false
		}
		call := b.Add(facts.Node{Op: facts.OpCall, Base: b.Add(callee), N: facts.ManyArgs})
		b.Refer(call, facts.Site{Line: m.Line, Enclosing: m.Enclosing})
		return true
	})
}

// isClassAlias reports whether a constant is another name for a class, as in `Client = HTTP::Client`.
func isClassAlias(s *facts.Symbol, f *facts.File, b *facts.Builder) bool {
	b.Show(f)
	name := f.NameOf(s.Type)
	return s.Kind == "constant" && b.Node(s.Type).Op != facts.OpCall && b.Node(s.Type).Op != facts.OpBuiltin &&
		name != strings.ToUpper(name) && unicode.IsUpper(rune(name[0]))
}
