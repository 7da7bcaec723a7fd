package syntax

import sitter "github.com/smacker/go-tree-sitter"

// TreeSitter is the grammar as the binding knows it, or nil for a parser written in Go.
func (g *Grammar) TreeSitter() *sitter.Language {
	if g.parser != nil {
		return nil
	}
	return sitter.NewLanguage(g.language)
}

// Departure says how our matcher may differ from tree-sitter's on one capture of a pattern.
type Departure struct {
	More, Fewer bool // it is meant to take more nodes, or fewer
	Last        bool // the node must be the last named child, which tree-sitter can misjudge before a token
}

// Departures gives them by the name of the capture.
func (q *Query) Departures(pattern int) map[string]Departure {
	const treeSittersCapturesPerNode = 3
	departures := map[string]Departure{}
	var visit func(s *step, repeated, lastResort bool)
	visit = func(s *step, repeated, lastResort bool) {
		// Our repetition goes on past other children, such as commas.
		repeated = repeated || s.quantifier == '*' || s.quantifier == '+'
		for i, capture := range s.captures {
			d := departures[q.Captures[capture]]
			d.More = d.More || repeated || i >= treeSittersCapturesPerNode
			d.Fewer, d.Last = d.Fewer || lastResort, d.Last || s.last
			departures[q.Captures[capture]] = d
		}
		for _, child := range s.children {
			visit(child, repeated, lastResort)
		}
		// Our first alternative that fits wins, so a wildcard gets only what the others leave.
		for i, choice := range s.choices {
			visit(choice, repeated, lastResort || i > 0 && choice.kinds == nil)
		}
	}
	visit(q.Patterns[pattern].root, false, false)
	return departures
}
