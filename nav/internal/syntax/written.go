package syntax

import (
	"slices"
	"strings"
)

// Branch is a node that a parser written in Go makes. Its children lie within it, in order.
type Branch struct {
	Kind, Field string
	Start, End  int
	Children    []*Branch
}

// Parser stands in for a tree-sitter grammar, where there is no good one. Each list has spaces between its words.
type Parser struct {
	Kinds  string // of named nodes
	Tokens string // the punctuation that is told apart; a Branch of any other kind is a plain token
	Fields string
	Text   string // the kind of node whose text runs between its children. In any other, what the parser skips is a comment
	Parse  func(source string) *Branch
}

// Positions of the kinds that every Parser has.
const (
	plainToken = iota
	skipped
)

// Grammar makes the tables of a parser.
func (p *Parser) Grammar() *Grammar {
	g := &Grammar{parser: p, fields: append([]string{""}, strings.Fields(p.Fields)...)}
	g.kinds = []kind{plainToken: {name: "token"}, skipped: {name: "comment", named: true, comment: true}}
	for name := range strings.FieldsSeq(p.Kinds) {
		g.kinds = append(g.kinds, kind{name: name, named: true})
	}
	for name := range strings.FieldsSeq(p.Tokens) {
		g.kinds = append(g.kinds, kind{name: name})
	}
	return g
}

func (g *Grammar) parseWritten(source string) *Tree {
	t, kinds := &Tree{Source: source, grammar: g}, make(map[string]uint16, len(g.kinds))
	for i, k := range g.kinds {
		kinds[k.name] = uint16(i)
	}
	at, line := 0, 1
	open := func(kind uint16, field string, start, end int, parent ID) ID {
		line, at = line+strings.Count(source[at:max(at, start)], "\n"), max(at, start)
		n := ID(len(t.Nodes))
		t.Nodes = append(t.Nodes, Node{
			kind, uint16(max(slices.Index(g.fields, field), 0)), uint32(start), uint32(end), uint32(line), parent, n + 1,
		})
		return n
	}
	var add func(b *Branch, parent ID)
	add = func(b *Branch, parent ID) {
		n, end := open(kinds[b.Kind], b.Field, b.Start, b.End, parent), b.Start
		gap := func(to int) {
			if text := source[end:max(end, to)]; b.Kind != g.parser.Text && strings.TrimSpace(text) != "" {
				start := end + strings.Index(text, strings.TrimSpace(text))
				open(skipped, "", start, start+len(strings.TrimSpace(text)), n)
			}
		}
		for _, child := range b.Children {
			gap(child.Start)
			add(child, n)
			end = child.End
		}
		if b.Children != nil || parent == None {
			gap(b.End)
		}
		t.Nodes[n].After = ID(len(t.Nodes))
	}
	add(g.parser.Parse(source), None)
	return t
}
