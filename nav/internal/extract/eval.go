package extract

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// Bounds on what one expression keeps, so that a table of data does not become a table of facts.
const (
	maxFields       = 200
	maxItems        = 16
	maxAlternatives = 8
)

// evaluateAll gives symbols their types and records every reference. Outer nodes come first, and tell their parts
// what is wanted.
func (x *extractor) evaluateAll() {
	for n := range x.nodes {
		if x.nodes[n].shape != 0 {
			x.eval(syntax.ID(n))
		}
	}
	f := x.file
	for i := range x.decls {
		s, d := &f.Symbols[i], &x.decls[i]
		s.Owner, s.Bases = x.eval(d.owner), x.builder.Tuple(x.known(d.bases, len(d.bases)))
		if function := &x.scopes[d.scope]; (s.Is(facts.Callable) || function.maxArgs > 0) && d.scope != 0 {
			s.Type, s.Params = x.resultOf(function), x.labelled(function.params, function.labels)
			s.MinArgs, s.MaxArgs = uint8(min(function.minArgs, facts.ManyArgs)), uint8(min(function.maxArgs, facts.ManyArgs))
			d.written = function.result
		} else if d.value != nil {
			s.Type = d.value()
		}
		if d.node != none && s.Is(facts.Callable) && x.matches[x.nodes[d.node].shape].role == roleField {
			// A method of an object literal implements the type that is expected of the object.
			s.Bases = x.derive(facts.OpTuple, x.expected(x.tree.Nodes[d.node].Parent), 0)
		}
		if d.written == none && s.Type != 0 {
			s.Flags |= facts.Inferred
		}
	}
	for _, e := range x.exports {
		value := e.value()
		if n := x.builder.Node(value); n.Op == facts.OpSymbol {
			f.Symbols[n.N].Flags &^= facts.Private
		}
		f.Exports = append(f.Exports, facts.Export{Name: e.name, Expr: value})
	}
	for _, m := range x.marks {
		mark := facts.Mark{Kind: m.detail, Expr: x.eval(x.part(m, partOf)), Line: x.tree.Line(m.node),
			Enclosing: x.scopeOf(m.node).symbol}
		mark.Value = unquote(x.tree.Text(x.part(m, partValue)))
		for _, arg := range x.parts(m, partArg) {
			mark.Args = append(mark.Args, unquote(x.tree.Text(arg)))
		}
		if x.ReadMark != nil {
			f.Marks = append(f.Marks, x.ReadMark(x.tree, m.node, mark)...)
		} else {
			f.Marks = append(f.Marks, mark)
		}
	}
}

// eval gives the expression of a node. The first time, it records the reference that the node makes.
func (x *extractor) eval(n syntax.ID) facts.Expr {
	if n == none {
		return 0
	}
	state := &x.nodes[n]
	if state.tags&(tagEvaluated|tagIgnored) == 0 {
		state.tags |= tagEvaluated
		m := &x.matches[state.shape]
		if state.symbol != 0 && (m.role == noRole || m.role == roleFunc || m.role == roleField) {
			state.expr = x.builder.Add(facts.Node{Op: facts.OpSymbol, N: int(state.symbol - 1)})
		} else {
			state.expr = x.shape(m, state.want)
		}
	}
	return state.expr
}

func (x *extractor) evalAs(n syntax.ID, want facts.Want) facts.Expr {
	if n != none && want != facts.WantValue {
		x.nodes[n].want = want
	}
	return x.eval(n)
}

func (x *extractor) shape(m *match, want facts.Want) facts.Expr {
	if m.detail == "type" && want != facts.WantCallable { // Go's grammar takes f[T](x) for a conversion
		want = facts.WantType
	}
	switch m.role {
	case roleRef:
		return x.reference(m, want)
	case roleThis:
		if b := x.lookup(x.tree.Text(m.node), m.node, facts.WantValue); b != 0 {
			return x.valueOf(b, want)
		}
		return x.self(m.node, facts.OpSelf)
	case roleSuper:
		return x.self(m.node, facts.OpSuper)
	case roleMember:
		return x.access(m, want)
	case roleCall, roleNew:
		return x.call(m)
	case roleSame:
		if written := x.part(m, partType); written != none {
			return x.eval(written)
		}
		of := max(x.part(m, partOf), x.part(m, partValue))
		if of != none {
			x.nodes[of].tags |= x.nodes[m.node].tags & tagCallee
		}
		return x.evalAs(of, want)
	case roleList:
		if each := x.part(m, partEach); each != none {
			return x.listOfEach(each, m.detail == "pairs")
		}
		return x.builder.Add(facts.Node{
			Op: facts.OpList, Base: x.evalAs(x.part(m, partOf), want), Arg: x.evalAs(x.part(m, partKey), want),
		})
	case roleGeneric:
		return x.generic(m, want)
	case roleTuple, roleUnion:
		items := x.parts(m, partOf)
		if items == nil {
			items = slices.Collect(x.tree.Children(m.node))
		}
		for _, item := range items {
			x.nodes[item].want = max(x.nodes[item].want, want&facts.WantType)
		}
		if m.role == roleUnion {
			return x.union(items)
		}
		if len(items) == 1 {
			return x.eval(items[0])
		}
		return x.tupleOf(items)
	case roleFunc:
		function := x.scopeOf(m.node)
		return x.builder.Add(facts.Node{
			Op: facts.OpFunc, Base: x.resultOf(function), Arg: x.labelled(function.params, function.labels),
		})
	case roleElement:
		if want == facts.WantType && x.part(m, partArg) != none {
			return x.generic(m, want) // Python spells both alike
		}
		return x.derive(facts.OpElement, x.eval(x.part(m, partOf)), facts.ElementIndexed)
	case roleRecord:
		return x.record(m.node)
	case roleOmit:
		names := strings.Join(slices.Collect(words(x.tree.Text(x.part(m, partArg)))), " ")
		return x.builder.Add(facts.Node{Op: facts.OpOmit, Base: x.evalAs(x.part(m, partOf), facts.WantType), Name: names})
	case roleLiteral:
		if m.detail == "text" {
			return x.builder.Add(facts.Node{Op: facts.OpBuiltin, Name: x.tree.Text(m.node)})
		}
		return x.builder.Add(facts.Node{Op: facts.OpBuiltin, Name: m.detail})
	}
	return 0
}

// listOfEach is a list of the elements of a collection, perhaps each after its key or position.
func (x *extractor) listOfEach(collection syntax.ID, paired bool) facts.Expr {
	element := x.derive(facts.OpElement, x.eval(collection), facts.ElementIndexed)
	if paired && element != 0 {
		element = x.builder.Tuple([]facts.Expr{0, element})
	}
	return x.derive(facts.OpList, element, 0)
}

// derive applies a step to an expression, unless nothing is known of that.
func (x *extractor) derive(op facts.Op, base facts.Expr, n int) facts.Expr {
	if base == 0 {
		return 0
	}
	return x.builder.Add(facts.Node{Op: op, Base: base, N: n})
}

func (x *extractor) generic(m *match, want facts.Want) facts.Expr {
	of, args := x.part(m, partOf), x.arguments(m)
	if of == none {
		return 0
	}
	x.nodes[of].tags |= x.nodes[m.node].tags & tagCallee
	for _, arg := range args {
		x.nodes[arg].want = facts.WantType
	}
	base := x.evalAs(of, want)
	if base == 0 || len(args) == 0 || want == facts.WantCallable {
		return base
	}
	x.builder.Show(x.file)
	if name := x.file.NameOf(base); x.Wrappers.Has(name) && x.nodes[of].tags&tagCallee == 0 {
		return x.eval(args[0])
	} else if name == x.Union && name != "" {
		return x.union(args)
	}
	return x.builder.Add(facts.Node{Op: facts.OpGeneric, Base: base, Arg: x.tupleOf(args)})
}

// tupleOf keeps unknown items in their places. A tuple of nothing but those is unknown.
func (x *extractor) tupleOf(nodes []syntax.ID) facts.Expr {
	var items [maxItems]facts.Expr
	count, known := min(len(nodes), maxItems), false
	for i := range count {
		items[i] = x.eval(nodes[i])
		known = known || items[i] != 0
	}
	if !known {
		return 0
	}
	return x.builder.Tuple(items[:count])
}

// known gives the distinct expressions of some nodes, leaving out the unknown.
func (x *extractor) known(nodes []syntax.ID, limit int) (items []facts.Expr) {
	for _, n := range nodes {
		if e := x.eval(n); e != 0 && len(items) < limit && !slices.Contains(items, e) {
			items = append(items, e)
		}
	}
	return items
}

func (x *extractor) union(nodes []syntax.ID) facts.Expr {
	items := x.known(nodes, maxAlternatives)
	if len(items) == 1 {
		return items[0]
	}
	return x.derive(facts.OpUnion, x.builder.Tuple(items), 0)
}

// resultOf is a function's declared result, or else what it returns.
func (x *extractor) resultOf(function *scope) facts.Expr {
	if function.result != none {
		return x.eval(function.result)
	}
	return x.union(function.returns)
}

func (x *extractor) record(n syntax.ID) facts.Expr {
	var fields []facts.Expr
	for c := range x.tree.Children(n) {
		m := &x.matches[x.nodes[c].shape]
		if m.role != roleField {
			continue
		}
		key, of := x.part(m, partKey), max(x.part(m, partValue), x.part(m, partType))
		if key != none && key != of {
			x.ignore(key)
		}
		var value facts.Expr
		switch {
		case x.nodes[c].symbol != 0:
			value = x.eval(c)
		case of == c:
			value = x.name(c, facts.WantValue, false) // the shorthand {a}
		default:
			value = x.eval(of)
		}
		if value != 0 && len(fields) < maxFields && x.builder.Node(value).Op != facts.OpBuiltin {
			// Without a key, the fields of the value are spread.
			fields = append(fields, x.builder.Add(facts.Node{
				Op: facts.OpField, Name: unquote(x.tree.Text(key)), Base: value,
			}))
		}
	}
	if x.forFingerprints && x.isTypeOfParameter(n) {
		return x.builder.Add(facts.Node{Op: facts.OpRecord, Want: facts.WantType, Base: x.builder.Tuple(fields)})
	}
	return x.derive(facts.OpRecord, x.builder.Tuple(fields), 0)
}

// isTypeOfParameter tells a type that callers must meet from a literal or a cast, which may stand for a value of any type.
func (x *extractor) isTypeOfParameter(n syntax.ID) bool {
	t := x.tree
	annotation := t.Nodes[n].Parent
	return t.Kind(annotation) == "type_annotation" && strings.HasSuffix(t.Kind(t.Nodes[annotation].Parent), "_parameter")
}
