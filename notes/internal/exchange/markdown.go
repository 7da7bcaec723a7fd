package exchange

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

var (
	fullParser = sync.OnceValue(func() parser.Parser { return parser.New() })

	// proseParser knows no HTML, which would hide the Markdown within <details>, and no emphasis, which would take
	// the marks out of src/**/*.py and __init__.py.
	proseParser = sync.OnceValue(func() parser.Parser {
		blocks := inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
			parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser())
		return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(blocks...),
			parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewLinkParser())...),
			parser.WithExtensions(extension.NewStrikethroughParser()))
	})
)

func inOrder[T any](parsers ...T) []util.PrioritizedValue[T] {
	ordered := make([]util.PrioritizedValue[T], len(parsers))
	for priority := range parsers {
		ordered[priority] = util.Prioritized(parsers[priority], priority)
	}
	return ordered
}

// markdown is a text with its syntax tree. Its lines count from 1.
type markdown struct {
	source     []byte
	root       ast.Node
	lines      []string
	lineStarts []int
}

func parse(with parser.Parser, text string) markdown {
	m := markdown{source: []byte(text), lines: strings.Split(text, "\n")}
	m.root = with.Parse(m.source)
	start := 0
	for _, line := range m.lines {
		m.lineStarts = append(m.lineStarts, start)
		start += len(line) + 1
	}
	return m
}

// position gives the line of a byte offset, and the bytes before it on that line.
func (m markdown) position(offset int) (line, column int) {
	line, _ = slices.BinarySearch(m.lineStarts, offset+1)
	return line, offset - m.lineStarts[line-1]
}

func (m markdown) lineOf(node ast.Node) int {
	line, _ := m.position(max(node.Pos(), 0))
	return line
}

// textOf gives a heading as it was written, without the marks that make it one.
func (m markdown) textOf(heading *ast.Heading) string {
	var text strings.Builder
	for _, segment := range heading.Source() {
		text.Write(m.source[segment.Start:segment.Stop])
	}
	return strings.TrimSpace(text.String())
}

// walk visits the nodes in the order of the text. visit says whether to go into a node's children.
func (m markdown) walk(visit func(node ast.Node) (descend bool)) {
	_ = ast.Walk(m.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // Only a visit could fail it.
		if entering && !visit(node) {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
}

// withoutComments gives the text without its HTML comments. Every line keeps its number.
func (m markdown) withoutComments() string {
	var kept strings.Builder
	text, done := string(m.source), 0
	cutWithin := func(from, to int) {
		for from = max(from, done); from < to; from = done {
			before, rest, opened := strings.Cut(text[from:to], "<!--")
			comment, after, closed := strings.Cut(rest, "-->")
			if !opened || !closed {
				return
			}
			kept.WriteString(text[done:from] + before + lineFeedsOf(comment))
			done = to - len(after)
		}
	}
	m.walk(func(node ast.Node) bool {
		switch html := node.(type) {
		case *ast.HTMLBlock:
			if lines := html.Value.Segments(); len(lines) > 0 {
				cutWithin(lines[0].Start, lines[len(lines)-1].Stop)
			}
		case *ast.RawHTML:
			if lines := html.Value.Indices(); len(lines) > 0 {
				cutWithin(lines[0].Start, lines[len(lines)-1].Stop)
			}
		}
		return true
	})
	return kept.String() + text[done:]
}

// withoutStruck gives the text without what stands between ~~ and ~~, and the lines where that began.
func (m markdown) withoutStruck() (kept string, lines []int) {
	var b strings.Builder
	text, done := string(m.source), 0
	m.walk(func(node ast.Node) bool {
		if node.Kind() != extast.KindStrikethrough || node.Pos() < done {
			return true
		}
		rest, opened := strings.CutPrefix(text[node.Pos():], "~~")
		if struck, after, closed := strings.Cut(rest, "~~"); opened && closed {
			b.WriteString(text[done:node.Pos()] + lineFeedsOf(struck))
			done, lines = len(text)-len(strings.TrimPrefix(after, " ")), append(lines, m.lineOf(node))
		}
		return false
	})
	return b.String() + text[done:], lines
}

func lineFeedsOf(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// A part is a block at the top of a text, or an item of a list there, with the lines from its start to the next part.
type part struct {
	node  ast.Node
	line  int
	lines []string
}

func (m markdown) parts() (parts []part) {
	m.walk(func(node ast.Node) bool {
		if node == m.root || node.Kind() == ast.KindList {
			return true
		}
		parts = append(parts, part{node: node, line: m.lineOf(node)})
		return false
	})
	next := len(m.lines) + 1
	for i, p := range slices.Backward(parts) {
		parts[i].lines = m.lines[p.line-1 : max(next-1, p.line)]
		next = p.line
	}
	return parts
}

// A span is a run of words, the address of a link, or what stands between backticks.
type span struct {
	text string
	code bool
}

// spansOf gives what a text says, in order, without fenced examples, pictures, further reading and what is struck out.
func spansOf(text string) (spans []span) {
	m := parse(proseParser(), text)
	var run strings.Builder
	endRun := func(next ...span) {
		spans = append(append(spans, span{text: run.String()}), next...)
		run.Reset()
	}
	m.walk(func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Text:
			// The parser cuts a word at a mark that turns out to mean nothing, so the pieces are joined again.
			run.Write(n.Value.Bytes(m.source))
			if n.SoftLineBreak() || n.HardLineBreak() || n.NextSibling() == nil {
				endRun()
			}
		case *ast.CodeSpan:
			endRun(span{text: n.Value.Value(m.source), code: true})
		case *ast.CodeBlock:
			if n.CodeBlockKind == ast.CodeBlockKindIndented {
				endRun(span{text: n.Value.Str(m.source)})
			}
		case *ast.Link:
			address, _, _ := strings.Cut(n.Destination.Value(m.source), "#")
			if isDocument(address) || isPicture(address) || strings.Contains(address, "://") {
				endRun()
				return false // It is further reading.
			}
			endRun(span{text: address})
		case *ast.Image:
			endRun()
			return false
		default:
			endRun()
		}
		return node.Kind() != extast.KindStrikethrough
	})
	return spans
}
