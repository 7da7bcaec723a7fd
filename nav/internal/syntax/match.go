package syntax

import "slices"

// Capture is a node that a pattern names.
type Capture struct {
	Name int32 // index into Query.Captures
	Node ID
}

// Run reports every match, in the order of their roots and then of the patterns.
// The captures are valid during the call only.
func (q *Query) Run(t *Tree, found func(pattern int, root ID, captures []Capture)) {
	m := matcher{tree: t, found: found}
	for n := range t.Nodes {
		for _, i := range q.byKind[t.Nodes[n].kind] {
			m.index, m.pattern, m.root = int(i), &q.Patterns[i], ID(n)
			m.node(m.pattern.root, m.root, done)
		}
	}
}

// matcher backtracks over the children of each node. What remains to be matched after a node is a chain of goals.
type matcher struct {
	tree     *Tree
	found    func(int, ID, []Capture)
	pattern  *Pattern
	index    int
	root     ID
	captures []Capture
	goals    []goal
}

// goal is to match steps among the children of parent, starting at from, and then the goal next.
type goal struct {
	steps        []*step
	parent, from ID
	next         int
}

// Goals that end a chain.
const (
	done    = -1 // report the match
	collect = -2 // keep the captures, and stop at the first match
)

// node matches one step at n and then pursues the goal. It reports whether that led to a match.
func (m *matcher) node(s *step, n ID, next int) bool {
	t := m.tree
	if !s.admits(t, n) {
		return false
	}
	for _, field := range s.without {
		for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
			if t.Nodes[c].field == field {
				return false
			}
		}
	}
	mark, matched := len(m.captures), false
	for _, name := range s.captures {
		for i := range m.pattern.tests {
			if test := &m.pattern.tests[i]; test.capture == name && test.holds(t, n) == test.negated {
				m.captures = m.captures[:mark]
				return false
			}
		}
		m.captures = append(m.captures, Capture{int32(name), n})
	}
	if s.choices == nil {
		matched = m.children(s.children, n, n+1, next)
	}
	for _, choice := range s.choices {
		matched = m.node(choice, n, next)
		if matched {
			break
		}
	}
	if !matched || !m.collecting(next) {
		m.captures = m.captures[:mark]
	}
	return matched
}

func (s *step) admits(t *Tree, n ID) bool {
	switch node := &t.Nodes[n]; {
	case s.field != 0 && s.field != node.field:
		return false
	case s.kinds != nil:
		return slices.Contains(s.kinds, node.kind)
	}
	return !s.namedOnly || t.IsNamed(n)
}

func (m *matcher) collecting(next int) bool {
	for next >= 0 {
		next = m.goals[next].next
	}
	return next == collect
}

func (m *matcher) pursue(next int) bool {
	switch next {
	case done:
		m.found(m.index, m.root, m.captures)
	case collect:
	default:
		g := m.goals[next]
		return m.children(g.steps, g.parent, g.from, g.next)
	}
	return true
}

func (m *matcher) children(steps []*step, parent, from ID, next int) bool {
	if len(steps) == 0 {
		return m.pursue(next)
	}
	t, s, matched := m.tree, steps[0], false
	if s.quantifier == '*' || s.quantifier == '+' {
		return m.repeated(steps, parent, from, next)
	}
	for c, end := from, t.Nodes[parent].After; c < end; c = t.Nodes[c].After {
		if s.admits(t, c) && (!s.last || m.isLast(c, end)) {
			m.goals = append(m.goals, goal{steps[1:], parent, t.Nodes[c].After, next})
			matched = m.node(s, c, len(m.goals)-1) || matched
			m.goals = m.goals[:len(m.goals)-1]
			if matched && m.collecting(next) {
				break
			}
		}
		if s.anchored && t.IsNamed(c) {
			break
		}
	}
	if !matched && s.quantifier == '?' {
		return m.children(steps[1:], parent, from, next)
	}
	return matched
}

// repeated takes every later child that the first step matches into one match.
func (m *matcher) repeated(steps []*step, parent, from ID, next int) bool {
	t, mark, start := m.tree, len(m.captures), from
	for c := from; c < t.Nodes[parent].After; c = t.Nodes[c].After {
		if m.node(steps[0], c, collect) {
			from = t.Nodes[c].After
		}
	}
	matched := (from != start || steps[0].quantifier == '*') && m.children(steps[1:], parent, from, next)
	if !matched || !m.collecting(next) {
		m.captures = m.captures[:mark]
	}
	return matched
}

func (m *matcher) isLast(n, end ID) bool {
	for c := m.tree.Nodes[n].After; c < end; c = m.tree.Nodes[c].After {
		if m.tree.IsNamed(c) {
			return false
		}
	}
	return true
}
