package extract

import (
	"slices"
	"strings"
	"unicode"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

func (x *extractor) reference(m *match, want facts.Want) facts.Expr {
	if m.detail == "words" {
		return 0 // text that only fingerprints look into
	}
	if m.detail == "key" {
		// It may name a field as well as a constant, which is too little for an edge and enough for a fingerprint.
		i := x.lookup(leadingName(x.tree.Text(m.node)), m.node, want)
		if x.bindings[i].op == facts.OpSymbol && !x.file.Symbols[x.bindings[i].index].Is(opensScope) {
			x.nodes[m.node].binding = i
		}
		return 0
	}
	if m.detail == "path" {
		return x.qualifier(m.node)
	}
	if m.detail == "qualified" {
		return x.qualified(m, want)
	}
	if m.detail == "call" && x.nodes[m.node].tags&tagCallee == 0 && x.lookup(x.tree.Text(m.node), m.node, want) == 0 {
		e := x.builder.Add(facts.Node{Op: facts.OpCall, Base: x.name(m.node, facts.WantCallable, true)})
		x.refer(e, m.node)
		return e
	}
	return x.name(m.node, want, x.nodes[m.node].tags&tagCallee != 0)
}

// qualified evaluates a qualified name by its text. It starts from the match's object, or else from the root namespace.
func (x *extractor) qualified(m *match, want facts.Want) facts.Expr {
	parts, first := strings.Split(strings.TrimPrefix(dotted(unquote(x.tree.Text(m.node))), "."), "."), x.part(m, partObject)
	e := x.builder.Add(facts.Node{Op: facts.OpName, Name: facts.Root})
	if first != none {
		e, parts = x.name(first, facts.WantType, true), parts[1:]
	}
	for i, name := range parts {
		member := facts.Node{Op: facts.OpMember, Base: e, Name: name, Want: facts.WantType}
		if i == len(parts)-1 {
			member.Want = want
		}
		e = x.builder.Add(member)
	}
	x.ignore(m.node)
	if x.nodes[m.node].tags&tagCallee == 0 {
		x.refer(e, m.node)
	}
	return e
}

// name resolves an identifier as far as this file can.
func (x *extractor) name(n syntax.ID, want facts.Want, called bool) facts.Expr {
	return x.named(n, x.lookup(unquote(x.tree.Text(n)), n, want), want, called)
}

// named gives the expression of an identifier that has the binding i.
func (x *extractor) named(n syntax.ID, i int32, want facts.Want, called bool) facts.Expr {
	text := unquote(x.tree.Text(n))
	x.nodes[n].binding = i
	if i == 0 {
		x.nodes[n].tags |= tagUnbound
	}
	var e facts.Expr
	switch b := &x.bindings[i]; {
	case i != 0 && b.op != facts.OpSymbol && b.op != facts.OpImport:
		if field, ok := x.promoted[b.name]; ok {
			x.refer(x.builder.Add(facts.Node{Op: facts.OpSymbol, N: field}), n)
		}
		return x.valueOf(i, want)
	case i == 0, b.op == facts.OpSymbol && x.Overloads && x.isOverloaded(b):
		e = x.builder.Add(facts.Node{
			Op: facts.OpName, Name: text, Want: want, N: x.viewpoint(n) + 1, Base: x.impliedReceiver(n, want),
		})
	case b.op == facts.OpSymbol && !called && x.typedField(b.index):
		x.refer(x.valueOf(i, want), n)
		return x.eval(x.decls[b.index].written)
	default:
		e = x.valueOf(i, want)
		if b.op == facts.OpImport && x.file.Imports[b.index].Name == "" {
			return e // naming a module is no use of it yet
		}
	}
	if !called {
		x.refer(e, n)
	}
	return e
}

// qualifier resolves the a of a::b. No variable hides it, yet it may be a module, so it is no receiver's type.
func (x *extractor) qualifier(n syntax.ID) facts.Expr {
	return x.named(n, x.lookup(x.tree.Text(n), n, facts.WantType), facts.WantValue, false)
}

// isOverloaded reports whether a symbol's name may mean others too: a function's, or that of a class with a companion.
func (x *extractor) isOverloaded(b *binding) bool {
	s, twin := &x.file.Symbols[b.index], &x.bindings[b.previous]
	return s.Is(facts.Callable) ||
		s.Is(facts.IsType) && twin.op == facts.OpSymbol && x.file.Symbols[twin.index].Is(facts.IsType)
}

// impliedReceiver is what the function literals around a name may have as their receivers.
func (x *extractor) impliedReceiver(n syntax.ID, want facts.Want) facts.Expr {
	if !x.LambdaReceivers || want == facts.WantType {
		return 0
	}
	var receivers []facts.Expr
	for s := x.nodes[n].scope; s > 0 && !x.scopes[s].own && len(receivers) < maxAlternatives; s = x.scopes[s].parent {
		receiver := x.valueOf(x.visible[scopedName{s, facts.This}], want)
		if expected := x.expected(x.scopes[s].literal); receiver == 0 && expected != 0 {
			receiver = x.builder.Add(facts.Node{Op: facts.OpArgument, Base: expected, Name: facts.This})
		}
		if receiver != 0 {
			receivers = append(receivers, receiver)
		}
	}
	return x.builder.Tuple(receivers)
}

// leadingName is the identifier with which a text starts, as what follows the $ in a Kotlin string does.
func leadingName(text string) string {
	end := strings.IndexFunc(text, func(c rune) bool {
		return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
	if end > 0 {
		return text[:end]
	}
	return text
}

// viewpoint is the symbol from inside which a name is looked up. The bases and the owner of a declaration are named
// from outside it: its members depend on them.
func (x *extractor) viewpoint(n syntax.ID) int {
	symbol := x.scopeOf(n).symbol
	if symbol < 0 {
		return symbol
	}
	holds := func(outer syntax.ID) bool { return outer != none && x.tree.Contains(outer, n) }
	if d := &x.decls[symbol]; holds(d.owner) || slices.ContainsFunc(d.bases, holds) {
		return x.file.Symbols[symbol].Parent
	}
	return symbol
}

func (x *extractor) typedField(symbol int) bool {
	return symbol >= 0 && x.file.Symbols[symbol].Parent >= 0 && !x.file.Symbols[symbol].Is(opensScope) &&
		x.decls[symbol].written != none
}

func (x *extractor) self(n syntax.ID, op facts.Op) facts.Expr {
	if receiver := x.receiver(n); receiver >= 0 {
		return x.builder.Add(facts.Node{Op: op, N: receiver})
	}
	return 0
}

// access evaluates object.name. The node of the name keeps the result, for fingerprints.
func (x *extractor) access(m *match, want facts.Want) facts.Expr {
	name := x.part(m, partName)
	if name == none {
		return 0
	}
	text := x.word(m, partName, "name") + x.query.Patterns[m.pattern].Settings["suffix"]
	object := x.evalAs(x.part(m, partObject), want&facts.WantType)
	called := m.role != roleMember || x.nodes[m.node].tags&tagCallee != 0
	switch {
	case m.detail == "expected" && called:
		object = x.expected(x.tree.Nodes[m.node].Parent)
	case m.detail == "expected":
		object = x.expected(m.node)
	case x.part(m, partObject) == none:
		object = x.self(m.node, facts.OpSelf)
	}
	e := x.builder.Add(facts.Node{Op: facts.OpMember, Base: object, Name: text, Want: want})
	if !called {
		x.refer(e, name)
	}
	if object == 0 && !called {
		return 0
	}
	x.nodes[name].expr = e
	x.nodes[name].tags |= tagMember
	if called {
		return e
	}
	if self := x.builder.Node(object); self.Op == facts.OpSelf {
		if field := x.member(self.N, text); x.typedField(field) {
			return x.eval(x.decls[field].written)
		}
	}
	return e
}
