package resolve

import "coldstart/nav/internal/facts"

// generatedMember finds a member that a tool adds to a type, such as a getter, and gives what it stands for.
func (r *Resolver) generatedMember(t value, name string, want facts.Want) value {
	if !t.is(facts.Generates) {
		return value{}
	}
	for _, m := range t.unit.Marks {
		if m.Kind == facts.KindGenerated && m.Enclosing == int(t.n) && m.Value == name && t.unit.Node(m.Expr).Want == want {
			return r.eval(t.unit, m.Expr)
		}
	}
	return value{}
}

// addGenerated adds the names of the generated members that stand for a symbol.
func (s *search) addGenerated(symbol int, passed *facts.Names) {
	if !s.of.Symbols[symbol].Is(facts.Generates) {
		return
	}
	for _, m := range s.of.Marks {
		switch n := s.of.Node(m.Expr); {
		case m.Kind != facts.KindGenerated:
		case n.Want == facts.WantType:
			passed.Add(m.Value)
		case n.Op == facts.OpSymbol && n.N == symbol:
			s.names.Add(m.Value)
		}
	}
}
