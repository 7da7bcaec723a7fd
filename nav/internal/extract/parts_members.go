package extract

import (
	"slices"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// meantBy gives the members of this file that an access may mean. Unless the receiver is known to be of a type here that has
// the member, or to come from another module, each member of that name counts.
func (p *fingerprinter) meantBy(member facts.Node, name syntax.ID) []int {
	if p.file.Node(member.Base).Op == facts.OpSuper {
		return p.inherited(p.file.NameOf(member.Base), member.Name, 0)
	}
	receiver := p.declaredType(member.Base, 0)
	if found := p.membersOf(p.file.NameOf(receiver), member.Name, 0); found != nil {
		return p.withOverrides(found)
	}
	root := p.file.Node(receiver)
	derived, mayComeBack := root.Base != 0 && root.Op != facts.OpName, false
	for root.Base != 0 && root.Op != facts.OpName {
		mayComeBack = mayComeBack || root.Op == facts.OpGeneric || p.callsModule(root)
		root = p.file.Node(root.Base)
	}
	switch {
	case root.Op == facts.OpImport && (!derived || p.file.Imports[root.N].Name == "" && !mayComeBack):
		return nil
	case root.Op == facts.OpBuiltin && !derived:
		return nil
	case root.Op == facts.OpSelf && !derived:
		return nil // it is inherited from another file
	}
	found := p.fitting(member.Name, name)
	if written := p.file.Node(receiver); written.Op == facts.OpRecord && written.Want == facts.WantType {
		// A parameter whose type is spelled out in place has fields of its own.
		return slices.DeleteFunc(found, p.isFieldOfClass)
	}
	if p.FixedMembers && p.isForeign(receiver, 0) {
		// It may be an interface, behind which is a method of this file.
		return slices.DeleteFunc(found, func(i int) bool { return !p.file.Symbols[i].Is(facts.Callable) })
	}
	return found
}

func (p *fingerprinter) isFieldOfClass(symbol int) bool {
	s := &p.file.Symbols[symbol]
	return !s.Is(facts.Callable) && s.Parent >= 0 && p.file.Symbols[s.Parent].Kind == "class"
}

// callsModule reports whether a step calls a function of another module, which may give back what it was given.
func (p *fingerprinter) callsModule(step facts.Node) bool {
	callee := p.file.Node(step.Base)
	if callee.Op == facts.OpElement { // its type arguments
		callee = p.file.Node(callee.Base)
	}
	return step.Op == facts.OpCall && callee.Op == facts.OpMember && p.file.Node(callee.Base).Op == facts.OpImport
}

// isForeign reports whether a value's type is sure to be another package's, and so to know nothing of this one's fields.
func (p *fingerprinter) isForeign(e facts.Expr, depth int) bool {
	switch n := p.file.Node(p.declaredType(e, 0)); {
	case depth > maxAlternatives, p.callsModule(n):
		return false
	case n.Op == facts.OpMember, n.Op == facts.OpCall, n.Op == facts.OpElement, n.Op == facts.OpResult:
		return p.isForeign(n.Base, depth+1)
	case n.Op == facts.OpList:
		hasPlainKeys := n.Arg == 0 || p.file.Node(n.Arg).Op == facts.OpBuiltin
		return hasPlainKeys && p.isForeign(n.Base, depth+1)
	default:
		return n.Op == facts.OpImport
	}
}

// fitting gives the members of all types that bear a name, but for those that the language forbids where the name stands.
func (p *fingerprinter) fitting(member string, name syntax.ID) []int {
	found := slices.Clone(p.byName[member])
	if !p.FixedMembers || found == nil {
		return found
	}
	access := p.tree.Nodes[name].Parent
	isCalled, isData := p.nodes[access].tags&tagCallee != 0, p.isUsedAsData(access)
	return slices.DeleteFunc(found, func(i int) bool {
		s := &p.file.Symbols[i]
		if s.Is(facts.Callable) {
			return isData
		}
		held := p.file.Node(s.Type).Op
		return isCalled && (held == facts.OpBuiltin || held == facts.OpList)
	})
}

// isUsedAsData reports whether an access is assigned to, has its address taken, or has a member read.
func (p *fingerprinter) isUsedAsData(access syntax.ID) bool {
	t := p.tree
	parent := t.Nodes[access].Parent
	if shape := &p.matches[p.nodes[parent].shape]; shape.role == roleMember {
		return p.part(shape, partObject) == access
	}
	return t.Field(parent) == "left" && t.Kind(parent) == "expression_list" || t.Field(access) == "operand" && t.Text(parent+1) == "&"
}

// declaredType gives the type that this file writes for a variable, a field or a result, or else the expression itself.
func (p *fingerprinter) declaredType(e facts.Expr, depth int) facts.Expr {
	n, symbols := p.file.Node(e), []int(nil)
	if n.Op == facts.OpCall {
		n = p.file.Node(n.Base)
	}
	switch {
	case depth > maxAlternatives:
	case p.FixedMembers && n.Op == facts.OpResult && n.N == 0 && p.file.Node(e).Op != facts.OpCall:
		// Later results cannot be counted, since several may share one type.
		if results := p.declaredType(n.Base, depth+1); p.file.Node(results).Op == facts.OpTuple && p.file.Node(results).Base != 0 {
			return p.file.Node(results).Base
		}
	case n.Op == facts.OpSymbol:
		symbols = []int{n.N}
	case n.Op == facts.OpMember:
		symbols = p.membersOf(p.file.NameOf(p.declaredType(n.Base, depth+1)), n.Name, 0)
	}
	if len(symbols) == 1 {
		if s := &p.file.Symbols[symbols[0]]; s.Type != 0 && !s.Is(facts.IsType) {
			return s.Type
		}
	}
	return e
}

// withOverrides adds the methods of this file that may run in place of some members.
func (p *fingerprinter) withOverrides(members []int) []int {
	if len(members) == 0 || !p.file.Symbols[members[0]].Is(facts.Callable) {
		return members
	}
	name, all := p.file.Symbols[members[0]].Name, slices.Clone(members)
	for _, other := range p.byName[name] {
		if slices.Contains(p.inherited(p.ownerName(other), name, 0), members[0]) {
			all = append(all, other)
		}
	}
	return all
}

// membersOf finds the members of a name in a type of this file, or in its bases here.
func (p *fingerprinter) membersOf(owner, name string, depth int) []int {
	if found := p.members[[2]string{owner, name}]; found != nil {
		return found
	}
	return p.inherited(owner, name, depth)
}

// inherited finds the members of a name in the bases of a type.
func (p *fingerprinter) inherited(owner, name string, depth int) (found []int) {
	for i := p.visible[scopedName{0, owner}]; found == nil && i != 0 && depth < maxAlternatives; i = p.bindings[i].previous {
		if b := &p.bindings[i]; b.op == facts.OpSymbol {
			for base := range p.file.Derives(b.index) {
				if found == nil && base != owner {
					found = p.membersOf(base, name, depth+1)
				}
			}
		}
	}
	return found
}
