package extract

import (
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// taken is what a name in a declaration takes from elsewhere: a member that is destructured, or what is injected.
type taken struct {
	key    syntax.ID
	member lazy
}

// recordUses adds the references that no expression makes: keys, labels, and the fields in patterns.
func (x *extractor) recordUses() {
	for _, m := range x.uses {
		x.use(m)
	}
	for _, field := range x.taken {
		member := field.member()
		x.referAs(facts.RolePlain, member, field.key)
		if x.forFingerprints {
			x.destructured[field.key] = member
		}
	}
	for n := range syntax.ID(len(x.nodes)) {
		m := &x.matches[x.nodes[n].shape]
		if m.role != roleField && m.role != roleSame {
			continue
		}
		switch key := x.part(m, partKey); {
		case key == none:
		case m.role == roleSame:
			x.referToLabel(key)
		default:
			if literal := x.expected(x.tree.Nodes[n].Parent); literal != 0 {
				x.referToKey(key, facts.Node{Base: literal})
			}
		}
	}
}

func (x *extractor) use(m *match) {
	name, object := x.part(m, partName), x.part(m, partObject)
	switch m.detail {
	case "label":
		x.referToLabel(name)
	case "key":
		key := facts.Node{Base: x.eval(object)}
		if object == none {
			key.Base = x.expected(m.node)
		}
		if x.matches[x.nodes[name].shape].detail == "key" {
			key.Arg = x.constant(name)
		}
		x.referToKey(name, key)
	case "injected":
		x.refer(x.injected(x.word(m, partName, "name"), m.node), max(name, m.node))
	default:
		if object == none {
			x.name(name, facts.WantValue, false)
			return
		}
		of := x.eval(object)
		if x.tree.IsLeaf(object) {
			of = x.name(object, facts.WantValue, false) // the grammar may have taken it for a type
		}
		member := facts.Node{Op: facts.OpMember, Base: of, Name: x.word(m, partName, "name")}
		x.refer(x.builder.Add(member), max(name, m.node))
	}
}

// constant is what a key means if it is that of a map. A local is no symbol, and gives nothing.
func (x *extractor) constant(key syntax.ID) facts.Expr {
	switch i := x.lookup(x.tree.Text(key), key, facts.WantValue); {
	case i == 0:
		return x.builder.Add(facts.Node{Op: facts.OpName, Name: x.tree.Text(key), N: x.viewpoint(key) + 1})
	case x.bindings[i].op == facts.OpSymbol:
		return x.valueOf(i, facts.WantValue)
	}
	return 0
}

func (x *extractor) referToKey(n syntax.ID, key facts.Node) {
	key.Op, key.Name = facts.OpKey, unquote(x.tree.Text(n))
	if key.Name == leadingName(key.Name) {
		x.referAs(facts.RoleKey, x.builder.Add(key), n)
	}
}

// referToLabel records the label of an argument, which names a field if the call makes an instance.
func (x *extractor) referToLabel(label syntax.ID) {
	const deepest = 4 // the argument, the list, perhaps a suffix, and the call
	for up, hops := x.tree.Nodes[label].Parent, 0; up != none && hops < deepest; up, hops = x.tree.Nodes[up].Parent, hops+1 {
		if call := &x.matches[x.nodes[up].shape]; call.role == roleCall || call.role == roleNew {
			if callee := x.builder.Node(x.eval(up)).Base; callee != 0 {
				x.referToKey(label, facts.Node{Base: callee, N: facts.KeyOfCall})
			}
			return
		}
	}
}

// injected is the call by which a framework provides a name to the code at a node.
func (x *extractor) injected(name string, at syntax.ID) facts.Expr {
	provider := x.builder.Add(facts.Node{Op: facts.OpInjected, Name: name, N: x.scopeOf(at).symbol + 1})
	return x.derive(facts.OpCall, provider, facts.ManyArgs)
}
