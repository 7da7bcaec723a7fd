package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Query is a list of patterns in a subset of tree-sitter's query language; the comment of package spec describes it.
// Tree-sitter's own compiler takes up to 150 ms for a grammar, which every short-lived worker would pay.
type Query struct {
	Patterns []Pattern
	Captures []string
	byKind   [][]int32
}

// Pattern is one top-level pattern.
type Pattern struct {
	Line     int
	Captures []int             // indices into Query.Captures
	Settings map[string]string // from #set!
	root     *step
	tests    []test
}

// step matches one node.
type step struct {
	kinds      []uint16 // none: a wildcard
	namedOnly  bool
	field      uint16
	without    []uint16
	children   []*step
	choices    []*step
	captures   []int
	quantifier byte
	anchored   bool // no named sibling may be skipped before it
	last       bool // nor follow it
}

// test is a predicate on a capture.
type test struct {
	capture int
	negated bool
	holds   func(t *Tree, n ID) bool
}

// NewQuery compiles patterns for a grammar.
func NewQuery(g *Grammar, source string) (*Query, error) {
	p := &queryParser{grammar: g, source: source, line: 1, query: &Query{byKind: make([][]int32, len(g.kinds))}}
	p.kinds = make(map[string][]uint16, len(g.kinds))
	for i, k := range g.kinds {
		if !k.hidden {
			key := k.name
			if !k.named {
				key = `"` + key
			}
			p.kinds[key] = append(p.kinds[key], uint16(i))
		}
	}
	for p.advance(); p.token != ""; {
		p.pattern = Pattern{Line: p.line}
		p.pattern.root = p.step()
		p.index(p.pattern.root)
		p.query.Patterns = append(p.query.Patterns, p.pattern)
	}
	return p.query, p.err
}

type queryParser struct {
	grammar *Grammar
	kinds   map[string][]uint16
	query   *Query
	pattern Pattern
	source  string
	token   string // "" at the end and after an error
	line    int
	err     error
}

func (p *queryParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("query line %d: %s", p.line, fmt.Sprintf(format, args...))
	}
	p.source, p.token = "", ""
}

// advance moves to the next token and returns the one it leaves.
func (p *queryParser) advance() string {
	left := p.token
	for p.source != "" && strings.IndexByte(" \t\r\n;", p.source[0]) >= 0 {
		skip := 1
		switch p.source[0] {
		case '\n':
			p.line++
		case ';':
			skip = strings.IndexByte(p.source, '\n')
			if skip < 0 {
				skip = len(p.source)
			}
		}
		p.source = p.source[skip:]
	}
	n := min(1, len(p.source))
	if strings.HasPrefix(p.source, `"`) {
		for ; n < len(p.source) && p.source[n] != '"'; n++ {
			if p.source[n] == '\\' {
				n++
			}
		}
		n = min(n+1, len(p.source))
	} else if n > 0 && strings.IndexByte("()[].?*+", p.source[0]) < 0 {
		ends := " \t\r\n()[]\""
		if p.source[0] != '#' {
			ends += "?*+"
		}
		n = strings.IndexAny(p.source, ends)
		if n < 0 {
			n = len(p.source)
		}
	}
	p.token, p.source = p.source[:n], p.source[n:]
	return left
}

func (p *queryParser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.advance()
	return true
}

// until reports whether a list goes on before its closing token.
func (p *queryParser) until(closing string) bool {
	if p.token == "" {
		p.fail("missing %s", closing)
		return false
	}
	return !p.accept(closing)
}

func (p *queryParser) step() *step {
	s := &step{}
	var field uint16
	if name, ok := strings.CutSuffix(p.token, ":"); ok {
		field = p.field(name)
		p.advance()
	}
	switch token := p.advance(); {
	case token == "_":
	case token == "[":
		for p.until("]") {
			s.choices = append(s.choices, p.step())
		}
	case strings.HasPrefix(token, `"`):
		s.kinds = p.kind(`"` + p.text(token))
	case token != "(":
		p.fail("unexpected %q", token)
	case p.token == "(" || p.token == "[" || strings.HasPrefix(p.token, `"`):
		s = p.step()
		for p.until(")") {
			if !p.predicate() {
				p.fail("a group holds one pattern and its predicates")
			}
		}
	default:
		p.node(s)
	}
	s.field = max(s.field, field)
	if p.token == "?" || p.token == "*" || p.token == "+" {
		s.quantifier = p.advance()[0]
	}
	for strings.HasPrefix(p.token, "@") {
		capture := p.capture(p.advance())
		s.captures = append(s.captures, capture)
		p.pattern.Captures = append(p.pattern.Captures, capture)
	}
	return s
}

func (p *queryParser) node(s *step) {
	if name := p.advance(); name == "_" {
		s.namedOnly = true
	} else {
		s.kinds = p.kind(name)
	}
	anchored := false
	for p.until(")") {
		switch {
		case p.accept("."):
			anchored = true
		case strings.HasPrefix(p.token, "!"):
			s.without = append(s.without, p.field(p.advance()[1:]))
		case !p.predicate():
			child := p.step()
			child.anchored, anchored = anchored, false
			s.children = append(s.children, child)
		}
	}
	if anchored && len(s.children) > 0 {
		s.children[len(s.children)-1].last = true
	}
}

func (p *queryParser) predicate() bool {
	if p.token != "(" || !strings.HasPrefix(p.source, "#") {
		return false
	}
	p.advance()
	name := p.advance()
	var args []string
	for p.until(")") {
		args = append(args, p.text(p.advance()))
	}
	switch {
	case name == "#set!" && len(args) > 0:
		if p.pattern.Settings == nil {
			p.pattern.Settings = map[string]string{}
		}
		p.pattern.Settings[args[0]] = strings.Join(args[1:], " ")
	case len(args) < 2 || !strings.HasPrefix(args[0], "@"):
		p.fail("%s takes a capture and text", name)
	default:
		name, negated := strings.CutPrefix(name[1:], "not-")
		p.pattern.tests = append(p.pattern.tests, test{p.capture(args[0]), negated, p.condition(name, args[1:])})
	}
	return true
}

func (p *queryParser) condition(name string, args []string) func(*Tree, ID) bool {
	switch name {
	case "eq?", "any-of?":
		return func(t *Tree, n ID) bool { return slices.Contains(args, t.Text(n)) }
	case "match?":
		pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(args[0]) })
		return func(t *Tree, n ID) bool { return pattern().MatchString(t.Text(n)) }
	case "field?":
		for _, field := range args {
			p.field(field)
		}
		return func(t *Tree, n ID) bool { return slices.Contains(args, t.Field(n)) }
	case "kind?", "parent?":
		var kinds []uint16
		for _, kind := range args {
			kinds = append(kinds, p.kind(kind)...)
		}
		if name == "kind?" {
			return func(t *Tree, n ID) bool { return slices.Contains(kinds, t.Nodes[n].kind) }
		}
		return func(t *Tree, n ID) bool { return n > 0 && slices.Contains(kinds, t.Nodes[t.Nodes[n].Parent].kind) }
	}
	p.fail("unknown predicate #%s", name)
	return nil
}

func (p *queryParser) text(token string) string {
	if !strings.HasPrefix(token, `"`) {
		return token
	}
	text, err := strconv.Unquote(token)
	if err != nil {
		p.fail("bad string %s", token)
	}
	return text
}

func (p *queryParser) kind(name string) []uint16 {
	if p.kinds[name] == nil {
		p.fail("the grammar has no visible node %s", name)
	}
	return p.kinds[name]
}

func (p *queryParser) field(name string) uint16 {
	i := slices.Index(p.grammar.fields, name)
	if i <= 0 {
		p.fail("the grammar has no field %s", name)
	}
	return uint16(i)
}

func (p *queryParser) capture(token string) int {
	i := slices.Index(p.query.Captures, token[1:])
	if i < 0 {
		i = len(p.query.Captures)
		p.query.Captures = append(p.query.Captures, token[1:])
	}
	return i
}

// index files the current pattern under each kind that its root can match.
func (p *queryParser) index(root *step) {
	if root.kinds == nil && root.choices == nil {
		p.fail("a pattern must name the kind of its root")
	}
	pattern := int32(len(p.query.Patterns))
	for _, kind := range root.kinds {
		if !slices.Contains(p.query.byKind[kind], pattern) {
			p.query.byKind[kind] = append(p.query.byKind[kind], pattern)
		}
	}
	for _, choice := range root.choices {
		p.index(choice)
	}
}
