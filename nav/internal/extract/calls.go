package extract

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// callee evaluates what a @call or @new match calls, and gives the node that names it.
func (x *extractor) callee(m *match) (facts.Expr, syntax.ID) {
	want := facts.WantCallable
	if m.role == roleNew {
		want = facts.WantType
	}
	callee, name := x.part(m, partCallee), x.part(m, partName)
	switch {
	case m.detail == "expected":
		return x.expected(m.node), m.node
	case callee != none:
		x.nodes[callee].tags |= tagCallee
		return x.evalAs(callee, want), max(callee, x.part(&x.matches[x.nodes[callee].shape], partName))
	case name == none:
		return 0, m.node
	case x.part(m, partObject) != none:
		return x.access(m, want), name
	}
	x.ignore(name)
	return x.name(name, want, true), name
}

func (x *extractor) call(m *match) facts.Expr {
	callee, site := x.callee(m)
	if n := x.builder.Node(callee); n.Op == facts.OpSuper && m.role == roleNew && len(x.decls[n.N].bases) > 0 {
		callee = x.eval(x.decls[n.N].bases[0]) // super(...) calls the first base by another name
	}
	if callee == 0 {
		return 0
	}
	call := facts.Node{Op: facts.OpCall, Base: callee, N: facts.ManyArgs}
	if m.role == roleNew {
		call.Want = facts.WantType
	}
	if x.Overloads && (x.part(m, partArgs) != none || x.part(m, partArg) != none || x.part(m, partLambda) != none) {
		args := x.arguments(m)
		call.N, call.Arg = min(len(args), facts.ManyArgs), x.labelled(args, x.labels(m, args))
	}
	if list := x.part(m, partArgs); x.ExportsListed && list != none && !x.scopeOf(m.node).local {
		args := x.arguments(m)
		call.Arg = x.tupleOf(args[:min(len(args), 1)]) // the call may wrap it for an export
	}
	e := x.builder.Add(call)
	if x.bindings[x.nodes[site].binding].op == facts.OpParam {
		return e // `new T()` makes a value of T's bound, and runs no constructor of that
	}
	if !x.tree.Contains(m.node, site) {
		site = m.node // the type of a `new()` is written elsewhere
	}
	named := x.builder.Node(callee)
	if named.Op == facts.OpGeneric {
		named = x.builder.Node(named.Base)
	}
	switch named.Op {
	case facts.OpName, facts.OpSymbol, facts.OpImport, facts.OpMember:
		// Calling a variable of a function type is no call of that type.
		if named.Want != facts.WantType || m.role == roleNew {
			x.refer(e, site)
		}
	case facts.OpSelf:
		if m.role == roleNew {
			x.refer(e, site)
		}
	}
	return e
}

func (x *extractor) arguments(m *match) (args []syntax.ID) {
	if list := x.part(m, partArgs); list != none {
		for arg := range x.tree.Children(list) {
			args = append(args, arg)
			if len(args) == facts.ManyArgs {
				break
			}
		}
	}
	return append(append(args, x.parts(m, partArg)...), x.parts(m, partLambda)...)
}

// labels gives the label of each argument of a call, or "".
func (x *extractor) labels(call *match, args []syntax.ID) []string {
	labels, trailing := make([]string, len(args)), x.parts(call, partLambda)
	for i, arg := range args {
		if m := &x.matches[x.nodes[arg].shape]; m.role == roleSame {
			labels[i] = x.word(m, partKey, "key")
		} else if slices.Contains(trailing, arg) {
			labels[i] = facts.Trailing
		}
	}
	return labels
}

// labelled is the tuple of some arguments or parameters, each under its label if it has one.
func (x *extractor) labelled(nodes []syntax.ID, labels []string) facts.Expr {
	if !slices.ContainsFunc(labels, func(label string) bool { return label != "" }) {
		return x.tupleOf(nodes)
	}
	items := make([]facts.Expr, len(nodes))
	for i, n := range nodes {
		items[i] = x.eval(n)
		if labels[i] != "" {
			items[i] = x.builder.Add(facts.Node{Op: facts.OpField, Name: labels[i], Base: items[i]})
		}
	}
	return x.builder.Tuple(items)
}

// expected is the type that the place of an expression asks for. It gives a function literal the types of its parameters.
func (x *extractor) expected(n syntax.ID) facts.Expr {
	if n <= 0 {
		return 0
	}
	parent := x.tree.Nodes[n].Parent
	if field := &x.matches[x.nodes[n].shape]; field.role == roleField {
		if record := x.expected(parent); record != 0 {
			return x.builder.Add(facts.Node{
				Op: facts.OpMember, Base: record, Name: unquote(x.tree.Text(x.part(field, partKey))),
			})
		}
		return 0
	}
	m := &x.matches[x.nodes[n].valueOf]
	switch written := x.part(m, partType); {
	case written != none:
		return x.eval(written)
	case m.role == roleSame && x.part(m, partOf) != none:
		return x.eval(x.part(m, partOf)) // the target of an assignment
	case m.role == roleField || m.role == roleSame:
		return x.expected(m.node)
	case m.role == roleItem:
		return x.derive(facts.OpElement, x.expected(m.node), facts.ElementIndexed)
	case m.role == roleAssign && !x.forFingerprints:
		return x.eval(x.part(m, partName))
	case m.role == roleReturn:
		if function := x.enclosing(parent, isFunction); function != nil && function.result != none {
			return x.eval(function.result)
		} else if function != nil {
			return x.derive(facts.OpCall, x.expected(function.literal), facts.ManyArgs)
		}
	}
	if around := &x.matches[x.nodes[parent].shape]; !x.forFingerprints && around.role == roleUnion {
		return x.expected(parent)
	}
	// The call is the parent or, with a list of arguments between them, a little further up.
	for up, hops := parent, 0; up != none && hops < 3; up, hops = x.tree.Nodes[up].Parent, hops+1 {
		if call := &x.matches[x.nodes[up].shape]; call.role == roleCall || call.role == roleNew {
			args := x.arguments(call)
			if position := slices.Index(args, n); position >= 0 {
				callee, _ := x.callee(call)
				if callee == 0 {
					return 0
				}
				return x.builder.Add(facts.Node{
					Op: facts.OpExpected, Base: callee, N: position, Name: x.labels(call, args)[position],
				})
			}
		}
	}
	return 0
}
