package extract

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// decl is where a symbol stands in the tree, and the parts of it that are evaluated later.
type decl struct {
	node        syntax.ID // none for one found by its text
	first, last syntax.ID // the siblings that make it up, with decorators and modifiers
	context     syntax.ID // more syntax on which its meaning depends
	scope       int32     // the one it opens, or 0
	written     syntax.ID // its type
	owner       syntax.ID
	bases       []syntax.ID
	value       lazy
	amendments  []syntax.ID // statements outside functions that change its value
	apart       bool        // no other symbol's fingerprint rests on it
}

type export struct {
	name  string
	value lazy
}

// declareAll visits the nodes in order, so that a scope is open before what it holds is declared.
func (x *extractor) declareAll() {
	x.scopes = append(x.scopes, scope{parent: -1, symbol: -1, literal: none, result: none})
	lost := x.lostDeclarations()
	var here []*match
	for n := range syntax.ID(len(x.nodes)) {
		for ; len(lost) > 0 && lost[0].offset < int(x.tree.Nodes[n].Start); lost = lost[1:] {
			x.declareLost(lost[0])
		}
		state := &x.nodes[n]
		if n > 0 {
			state.scope = x.nodes[x.tree.Nodes[n].Parent].scope
		}
		if state.statements == 0 && state.shape == 0 && state.tags == 0 {
			continue
		}
		here = here[:0]
		for i := state.statements; i != 0; i = x.matches[i].next {
			if m := &x.matches[i]; m.role > roleImport || x.nodes[x.claimed(m)].claim == uint16(m.pattern+1) {
				here = append(here, m)
			}
		}
		slices.Reverse(here)
		x.declareAt(n, here)
	}
	for _, l := range lost {
		x.declareLost(l)
	}
}

func (x *extractor) declareAt(n syntax.ID, matches []*match) {
	state := &x.nodes[n]
	outer := state.scope
	for _, m := range matches {
		switch m.role {
		case roleDef:
			x.define(m, outer)
		case roleReturn:
			if function := x.enclosing(x.tree.Nodes[max(n, 1)].Parent, isFunction); function != nil {
				function.returns = append(function.returns, x.part(m, partValue))
			}
		}
	}
	if shape := &x.matches[state.shape]; shape.role == roleFunc || state.tags&tagScope != 0 && n > 0 {
		s := x.scopeOf(n)
		if state.tags&tagLambda == 0 {
			s = x.open(n)
		}
		s.ownThis = state.tags&tagOwnThis != 0
		if shape.role == roleFunc {
			s.function, s.literal, s.result = true, n, max(s.result, x.part(shape, partType))
		}
	}
	for _, m := range matches {
		x.statement(m)
	}
}

func (x *extractor) statement(m *match) {
	in := x.nodes[m.node].scope
	switch m.role {
	case roleBind:
		x.bindLocals(m, in, x.source(m))
	case roleParam:
		x.parameter(m)
	case roleSelf:
		x.bindLocals(m, in, func() facts.Expr { return x.self(m.node, facts.OpSelf) })
	case roleTypeParam:
		x.typeParameter(m, in)
	case roleAssign:
		// Only a variable that was declared with nothing known about it takes the value.
		b := &x.bindings[x.lookup(x.tree.Text(x.part(m, partName)), m.node, facts.WantValue)]
		if b != &x.bindings[0] && b.op == facts.Unknown && b.compute == nil {
			b.compute = x.source(m)
		}
	case roleAmend:
		amended := x.lookup(x.tree.Text(x.part(m, partName)), m.node, facts.WantValue)
		if b := &x.bindings[amended]; b.op == facts.OpSymbol && x.enclosing(m.node, isFunction) == nil {
			x.decls[b.index].amendments = append(x.decls[b.index].amendments, m.node)
		}
	case roleNarrow:
		x.open(m.node)
		x.bind(x.nodes[m.node].scope, x.tree.Text(x.part(m, partName)), binding{compute: x.source(m)})
	case roleAttach:
		x.attach(m)
	case roleImport:
		x.importOne(m)
	case roleImports:
		x.ignore(m.node)
		for _, imported := range x.ReadImports(x.tree, m.node) {
			x.addImport(m.node, imported)
		}
	case roleExport:
		x.export(m)
	case rolePackage:
		x.file.Package = facts.Join(x.file.Package, dotted(x.word(m, partName, "name")))
	case roleMark:
		x.marks = append(x.marks, m)
	case roleUse:
		x.uses = append(x.uses, m)
	case roleAttribute:
		x.attribute(m)
	}
}

// source is what a match gives to the name it declares, or nil.
func (x *extractor) source(m *match) lazy {
	if n := x.part(m, partType); n != none {
		return func() facts.Expr { return x.eval(n) }
	}
	if n := x.part(m, partValue); n != none {
		return func() facts.Expr { return x.eval(n) }
	}
	if n := x.part(m, partEach); n != none {
		return func() facts.Expr { return x.derive(facts.OpElement, x.eval(n), facts.ElementIterated) }
	}
	if n := x.part(m, partKeys); n != none {
		return func() facts.Expr { return x.derive(facts.OpElement, x.eval(n), facts.ElementKey) }
	}
	return nil
}

// unpack takes a destructuring pattern apart, and gives each name in it its share of the value.
func (x *extractor) unpack(n syntax.ID, value lazy, declare func(name syntax.ID, value lazy)) {
	share := func(node facts.Node) lazy {
		whole := value
		if whole == nil {
			return nil
		}
		return func() facts.Expr {
			node.Base = whole()
			if node.Base == 0 {
				return 0
			}
			return x.builder.Add(node)
		}
	}
	inner := func(n syntax.ID, value lazy) {
		// A name that another pattern declares is left to it, and so is a target such as a.b.
		if state := &x.nodes[n]; state.claim == 0 && (state.unpack != 0 || x.tree.IsLeaf(n)) {
			x.unpack(n, value, declare)
		}
	}
	switch m := &x.matches[x.nodes[n].unpack]; m.detail {
	case "items", "results":
		items, op := slices.Collect(x.tree.Children(n)), facts.OpNth
		if m.detail == "results" {
			op = facts.OpResult
		}
		for i, item := range items {
			if op == facts.OpResult && len(items) == 1 {
				inner(item, value)
			} else {
				inner(item, share(facts.Node{Op: op, N: i}))
			}
		}
	case "each":
		for item := range x.tree.Children(n) {
			inner(item, value)
		}
	case "field":
		member := facts.Node{Op: facts.OpMember, Name: x.word(m, partKey, "key")}
		value = share(member)
		if key, known := x.part(m, partKey), value; key != none {
			x.taken = append(x.taken, taken{key, func() facts.Expr {
				if known != nil && known() != 0 {
					return known()
				}
				return x.builder.Add(member)
			}})
		}
		fallthrough
	default:
		if name := x.part(m, partName); name == n || m.role == noRole {
			declare(n, value)
		} else if name != none {
			inner(name, value)
		}
	}
}

func (x *extractor) bindLocals(m *match, in int32, value lazy) {
	name := x.part(m, partName)
	if name == none {
		x.bind(in, x.word(m, partName, "name"), binding{compute: value}) // one that is implied, as Kotlin's `it`
		return
	}
	// A variable is not visible in its own value: `json := json.New()`.
	from := name
	for _, c := range x.captures[m.from:m.to] {
		if part := x.meanings[c.Name].role; part >= partType && part <= partKeys {
			from = max(from, x.tree.Nodes[c.Node].After)
		}
	}
	flags, _ := x.flags(m)
	if flags&hoisted != 0 {
		from = 0
	}
	x.unpack(name, value, func(name syntax.ID, value lazy) {
		x.nodes[name].tags |= tagIgnored
		x.bind(in, x.tree.Text(name), binding{from: from, name: name, compute: value, callable: flags&facts.Callable != 0})
	})
}

func (x *extractor) parameter(m *match) {
	value, written := x.source(m), x.part(m, partType)
	function := x.scopeOf(max(x.tree.Nodes[m.node].Parent, 0))
	if !x.Overloads || !x.isType(function) { // a type's own parameters are those of its primary constructor
		function = x.enclosing(m.node, isFunction)
	}
	if function != nil {
		position, literal := len(function.params), function.literal
		function.params = append(function.params, written)
		function.labels = append(function.labels, x.word(m, partKey, "key"))
		function.maxArgs++
		switch m.detail {
		case "":
			function.minArgs++
		case "rest":
			function.maxArgs = facts.ManyArgs
		}
		if value == nil && literal != none {
			value = func() facts.Expr { return x.derive(facts.OpArgument, x.expected(literal), position) }
		}
	}
	if name := x.part(m, partName); x.isInjected(m, function) {
		x.taken = append(x.taken, taken{name, func() facts.Expr { return x.injected(x.tree.Text(name), name) }})
		if written == none {
			value = x.taken[len(x.taken)-1].member
		}
	}
	if m.detail == "rest" {
		value = func() facts.Expr { return x.builder.Add(facts.Node{Op: facts.OpList, Base: x.eval(written)}) }
	}
	x.bindLocals(m, x.nodes[m.node].scope, value)
}

// isInjected reports whether a framework fills a parameter by its name.
func (x *extractor) isInjected(parameter *match, function *scope) bool {
	if x.Injects == nil || x.forFingerprints || function == nil || parameter.detail != "" {
		return false
	}
	return x.Injects(x.tree, function.node, x.tree.Text(x.part(parameter, partName)))
}

// typeParameter binds a parameter of a type to its position, and one of a function to its bound.
func (x *extractor) typeParameter(m *match, in int32) {
	s, bound := &x.scopes[in], x.part(m, partType)
	position, ofType := s.typeParams, x.isType(s) || m.detail == "owner"
	s.typeParams++
	x.bind(in, x.word(m, partName, "name"), binding{op: facts.OpParam, compute: func() facts.Expr {
		if !ofType {
			return x.eval(bound)
		}
		return x.builder.Add(facts.Node{Op: facts.OpParam, N: position, Base: x.eval(bound)})
	}})
}

func (x *extractor) importOne(m *match) {
	_, flags := x.flags(m)
	module := x.part(m, partSpec)
	if module != none && x.nodes[module].tags&tagSpec != 0 && x.claimed(m) == m.node && flags == 0 {
		return // the names taken from the module say more
	}
	imported := facts.Import{Spec: x.word(m, partSpec, "spec"), Name: x.word(m, partName, "name"), Flags: flags}
	imported.Local = cmp.Or(x.word(m, partAlias, "alias"), imported.Name)
	imported.Line = x.tree.Line(x.claimed(m))
	x.addImport(m.node, imported)
	// An import may be an expression, as require is.
	x.nodes[m.node].expr = x.builder.Add(facts.Node{Op: facts.OpImport, N: len(x.file.Imports) - 1})
	x.nodes[m.node].tags |= tagEvaluated
}

func (x *extractor) addImport(n syntax.ID, imported facts.Import) {
	imported.Line, imported.Scope = cmp.Or(imported.Line, x.tree.Line(n)), x.scopeOf(n).symbol
	imported.Key = cmp.Or(imported.Key, facts.Stem(imported.Spec))
	// `export {a} from "b"` passes a name on without binding it.
	binds := imported.Flags&facts.Reexport == 0 || !x.ReexportsUnbound
	if x.Imported != nil {
		x.Imported(&imported)
	}
	if binds {
		x.bind(x.nodes[n].scope, imported.Local, binding{op: facts.OpImport, index: len(x.file.Imports)})
	}
	x.file.Imports = append(x.file.Imports, imported)
}

func (x *extractor) export(m *match) {
	value := x.part(m, partValue)
	name, ok := x.query.Patterns[m.pattern].Settings["name"]
	if n := x.part(m, partName); !ok && n != none {
		name = unquote(x.tree.Text(n))
		if n != value {
			x.ignore(n)
		}
	}
	x.exports = append(x.exports, export{name, x.source(m)})
}
