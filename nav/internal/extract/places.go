package extract

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// refer records that a node names an expression.
func (x *extractor) refer(e facts.Expr, n syntax.ID) {
	role := facts.RolePlain
	switch whole := x.wholeName(n); {
	case x.isBase(whole):
		role = facts.RoleBase
	case x.builder.Node(e).Op != facts.OpCall && x.isAssigned(whole):
		role = facts.RoleWrite
	}
	x.referAs(role, e, n)
}

func (x *extractor) referAs(role facts.Role, e facts.Expr, n syntax.ID) {
	x.builder.Refer(e, facts.Site{Line: x.tree.Line(n), Enclosing: x.scopeOf(n).symbol, Role: role})
}

// wholeName is the a.b of which a node is the b, or else the node.
func (x *extractor) wholeName(n syntax.ID) syntax.ID {
	for up, hops := x.tree.Nodes[n].Parent, 0; up != none && hops < 2; up, hops = x.tree.Nodes[up].Parent, hops+1 {
		if m := &x.matches[x.nodes[up].shape]; m.role == roleMember && x.part(m, partName) == n {
			return up
		}
	}
	return n
}

// isBase reports whether a node is a base of the type around it, and no type argument of one.
func (x *extractor) isBase(n syntax.ID) bool {
	symbol := x.scopeOf(n).symbol
	return symbol >= 0 && slices.ContainsFunc(x.decls[symbol].bases, func(base syntax.ID) bool {
		return x.tree.Contains(base, n) && x.tree.Nodes[base].Start == x.tree.Nodes[n].Start
	})
}

// The grammars agree so far on the names of these nodes that no query needs to capture them.
const (
	targetLists spec.Words = "expression_list pattern_list tuple_pattern left_assignment_list " +
		"directly_assignable_expression"
	assignments spec.Words = "assignment assignment_expression assignment_statement augmented_assignment " +
		"augmented_assignment_expression operator_assignment compound_assignment_expr reference_assignment_expression"
)

// isAssigned reports whether a node is the target of an assignment, an increment or a decrement.
func (x *extractor) isAssigned(n syntax.ID) bool {
	t := x.tree
	for t.Nodes[n].Parent > 0 && targetLists.Has(t.Kind(t.Nodes[n].Parent)) {
		n = t.Nodes[n].Parent
	}
	parent := t.Nodes[n].Parent
	if parent == none {
		return false
	}
	if assignments.Has(t.Kind(parent)) {
		return n == parent+1
	}
	before, after := t.Source[t.Nodes[parent].Start:t.Nodes[n].Start], t.Source[t.Nodes[n].End:t.Nodes[parent].End]
	if len(before)+len(after) > len(" ++") {
		return false
	}
	operator := strings.TrimSpace(before + after)
	return operator == "++" || operator == "--"
}
