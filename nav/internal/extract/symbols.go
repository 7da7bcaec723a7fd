package extract

import (
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

const (
	opensScope   = facts.Callable | facts.IsType | facts.Namespace | facts.Extension
	maxSignature = 240
	maxValue     = 100 // of the signature of a variable, which holds the start of its value
)

// define declares what a @def match names, in the scope around its node.
func (x *extractor) define(m *match, in int32) {
	flags, _ := x.flags(m)
	if flags&memberOnly != 0 && !x.isType(&x.scopes[in]) {
		return
	}
	if x.part(m, partName) == none && x.nodes[m.node].symbol != 0 {
		return // a pattern may match one node twice, and only a name tells two declarations apart
	}
	x.nodes[m.node].tags |= tagDeclares
	flags = flags&^memberOnly | flagsOfKind(m.detail)
	switch name := x.part(m, partName); {
	case flags&opensScope != 0 || name == none:
		x.addSymbol(m, in, name, flags, x.source(m))
	case x.scopes[in].local:
		x.bindLocals(m, in, x.source(m))
	default:
		x.unpack(name, x.source(m), func(name syntax.ID, value lazy) { x.addSymbol(m, in, name, flags, value) })
	}
}

// declarator finds the name inside a C declarator such as *Type::name(), and the owner that is written before it.
func (x *extractor) declarator(n, owner syntax.ID) (syntax.ID, syntax.ID) {
	for n != none && x.matches[x.nodes[n].unpack].detail == "declarator" {
		m := &x.matches[x.nodes[n].unpack]
		n, owner = x.part(m, partName), max(owner, x.part(m, partOwner))
	}
	return n, owner
}

func (x *extractor) addSymbol(m *match, in int32, name syntax.ID, flags facts.Flags, value lazy) {
	d := decl{
		node: m.node, context: x.part(m, partContext), written: x.part(m, partType),
		owner: x.part(m, partOwner), bases: x.parts(m, partBase), value: value,
	}
	d.apart = x.query.Patterns[m.pattern].Settings["fingerprints"] == "apart"
	d.first, d.last = x.extent(m.node)
	whole := d.last
	d.last = x.lastSuffix(whole)
	inner, owner := x.declarator(x.part(m, partName), d.owner)
	d.owner = owner
	if name == x.part(m, partName) {
		name = inner
	}
	outer, index := x.scopes[in], len(x.file.Symbols)
	s := facts.Symbol{
		Name: x.symbolName(m, name, flags), Kind: m.detail, Parent: outer.symbol, Flags: flags &^ hoisted,
		Line: x.tree.Line(max(name, m.node)), StartLine: x.tree.Line(d.first), EndLine: x.tree.EndLine(d.last),
	}
	s.Qualifier = strings.TrimPrefix(dotted(x.word(m, partQualifier, "qualifier")), ".")
	if s.Name == "" || s.Name == "_" && !s.Is(opensScope) {
		return
	}
	if s.Is(enumerator) && s.Parent >= 0 {
		s.Flags &^= enumerator
		d.value = func() facts.Expr {
			return x.builder.Add(facts.Node{Op: facts.OpSymbol, N: outer.symbol, Want: facts.WantType})
		}
	}
	s.Signature = x.signature(m, whole, flags)
	member := x.isType(&outer) || d.owner != none
	switch {
	case member && s.Kind == "function":
		s.Kind = "method"
	case member && s.Kind == "variable":
		s.Kind = "field"
	}
	if member && s.Is(facts.Callable) && s.Name == x.Constructor {
		s.Kind = "constructor"
	}
	inLocal := s.Parent >= 0 && x.file.Symbols[s.Parent].Is(facts.Local)
	if outer.local && !x.isOfFactory(&s) || inLocal || s.Is(facts.Anonymous) && in > 0 {
		s.Flags |= facts.Local
	}
	if x.ExportsListed && s.Parent < 0 && !member && !x.isExported(m.node) {
		s.Flags |= facts.Private
	}
	if x.OpenTypes && s.Is(facts.IsType) {
		s.Flags |= facts.Partial
	}
	if member && x.member(s.Parent, s.Name) < 0 {
		x.fields[scopedName{int32(s.Parent), s.Name}] = index
	}
	if x.isNamedBare(&s, &d, &outer) {
		x.bind(in, s.Name, binding{op: facts.OpSymbol, index: index})
	}
	if flags&hoisted != 0 && x.isType(&outer) {
		x.bind(outer.parent, s.Name, binding{op: facts.OpSymbol, index: index}) // as a C enum's constants are
	}
	if state := &x.nodes[m.node]; state.symbol == 0 && m.role == roleDef {
		state.symbol = int32(index + 1)
		inner := x.open(m.node)
		inner.symbol, inner.own, inner.function, inner.local = index, true, s.Is(facts.Callable), s.Is(facts.Callable)
		d.scope = state.scope
		if inner.function {
			inner.result, inner.literal = d.written, m.node
		}
		if lambda := x.part(m, partLambda); lambda != none {
			x.nodes[lambda].tags |= tagLambda
		}
	}
	x.file.Symbols, x.decls = append(x.file.Symbols, s), append(x.decls, d)
}

// isOfFactory reports whether a symbol is a method of the object from which a top-level variable is made,
// as in store = create(() => ({ add() {} })).
func (x *extractor) isOfFactory(s *facts.Symbol) bool {
	if s.Kind != "method" || s.Parent < 0 {
		return false
	}
	holder := &x.file.Symbols[s.Parent]
	return holder.Parent < 0 && !holder.Is(opensScope)
}

func (x *extractor) symbolName(m *match, name syntax.ID, flags facts.Flags) string {
	// The name of an embedded field or of an extension is a reference too.
	within := func(part role) bool { n := x.part(m, part); return n != none && x.tree.Contains(n, name) }
	if name != none && !within(partType) && !within(partOwner) {
		x.ignore(name)
	}
	text, ok := x.query.Patterns[m.pattern].Settings["name"]
	switch {
	case ok:
		return text
	case name == none && flags&facts.Anonymous != 0:
		return "(anonymous)"
	case flags&facts.Namespace != 0:
		return dotted(x.tree.Text(name))
	}
	text, _, _ = strings.Cut(unquote(x.tree.Text(name)), "\n")
	return clip(text, maxValue)
}

// isNamedBare reports whether code beside a symbol can name it without a receiver.
func (x *extractor) isNamedBare(s *facts.Symbol, d *decl, outer *scope) bool {
	switch {
	case d.owner != none || s.Qualifier != "" || s.Is(facts.Anonymous|facts.Extension) || s.Kind == "constructor":
		return false
	case x.isType(outer):
		return x.ImplicitSelf || s.Is(facts.IsType)
	}
	return s.Kind != "method"
}

func (x *extractor) isExported(n syntax.ID) bool {
	for ; n != none; n = x.tree.Nodes[n].Parent {
		if x.nodes[n].tags&tagExported != 0 {
			return true
		}
	}
	return false
}

// attach declares a field of the enclosing type from inside one of its methods. The first mention declares it,
// and later ones may tell more about its value.
func (x *extractor) attach(m *match) {
	owner, name := x.enclosing(m.node, x.isType), x.part(m, partName)
	if owner == nil || name == none {
		return
	}
	in := x.nodes[owner.node].scope
	known := x.member(owner.symbol, x.tree.Text(name))
	if known < 0 {
		flags, _ := x.flags(m)
		x.addSymbol(m, in, name, flags, x.source(m))
		if field := x.member(owner.symbol, x.tree.Text(name)); field >= 0 {
			x.promoted[name] = field
		}
		return
	}
	if d, later := &x.decls[known], x.source(m); d.written == none && later != nil && d.node != none {
		earlier := d.value
		d.value = func() facts.Expr {
			if earlier != nil {
				if e := earlier(); e != 0 {
					return e
				}
			}
			return later()
		}
	}
}

// member is the first symbol of a name that a type declares in its body, or -1.
func (x *extractor) member(owner int, name string) int {
	if i, ok := x.fields[scopedName{int32(owner), name}]; ok {
		return i
	}
	return -1
}

// attribute adds flags, bases or a type to the symbols of the nearest declaration.
func (x *extractor) attribute(m *match) {
	n := m.node
	for n > 0 && x.nodes[n].tags&tagDeclares == 0 {
		n = x.tree.Nodes[n].Parent
	}
	flags, _ := x.flags(m)
	for i := int(x.nodes[n].symbol) - 1; i >= 0 && i < len(x.decls) && x.decls[i].node == n; i++ {
		s, d := &x.file.Symbols[i], &x.decls[i]
		s.Flags |= flags
		if s.Is(facts.IsType | facts.Extension) {
			d.bases = append(d.bases, x.parts(m, partBase)...)
		}
		d.context = max(d.context, x.part(m, partContext))
		if written := x.part(m, partType); written != none {
			d.written, d.value = written, x.source(m)
			x.scopes[d.scope].result = written
		}
	}
}

// extent widens a declaration to the nodes that wrap it alone, and to the prefixes before them.
func (x *extractor) extent(n syntax.ID) (first, last syntax.ID) {
	t := x.tree
	for t.Nodes[n].Parent > 0 && x.nodes[t.Nodes[n].Parent].tags&tagWrap != 0 && x.isOnly(n) {
		n = t.Nodes[n].Parent
	}
	first = n
	for before := t.Previous(n); before != none && x.isCommentOr(before, tagPrefix); before = t.Previous(before) {
		if !t.IsComment(before) {
			first = before
		}
	}
	return first, n
}

func (x *extractor) isCommentOr(n syntax.ID, tag tags) bool {
	return x.nodes[n].tags&tag != 0 || x.tree.IsComment(n)
}

// lastSuffix is the last of the suffixes that follow a node, or else the node.
func (x *extractor) lastSuffix(n syntax.ID) syntax.ID {
	t, last := x.tree, n
	for next := t.Nodes[n].After; int(next) < len(t.Nodes) && x.isCommentOr(next, tagSuffix); next = t.Nodes[next].After {
		if !t.IsComment(next) {
			last = next
		}
	}
	return last
}

// isOnly reports whether a node is not one of a group.
func (x *extractor) isOnly(n syntax.ID) bool {
	t := x.tree
	parent := t.Nodes[n].Parent
	for c := parent + 1; c < t.Nodes[parent].After; c = t.Nodes[c].After {
		if c != n && (t.Kind(c) == t.Kind(n) || t.Kind(c) == "(") {
			return false
		}
	}
	return true
}
