package exchange

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
)

// A block is a heading, a statement of a paragraph, or an item of a list. Fenced code belongs to the block before it.
type block struct {
	line int
	// level is that of a heading, and otherwise 0. next is the first line below a heading, which may be underlined.
	level, next int
	item        bool
	indent      int
	text        string
	// lines are those of a statement, as they were wrapped, without markers and fenced code.
	lines []string
}

var (
	// label matches a line that starts a statement of its own, such as "Status: accepted", and so continues no other.
	label = pattern(`^[*_]*\p{Lu}[\pL-]*(?: [\pL-]+)?[*_]*:[*_]*(?:\s|$)`)
	// strayBullet matches what people mean as an item and Markdown does not: a typographic bullet, or an item that is
	// indented too far.
	strayBullet = pattern(`^(?:[-*+•–]|\d+[.)])[\s\x{a0}]+`)
	checkBox    = pattern(`^\[[ xX]\]\s+`)
	words       = pattern(`\pL+`)
)

// name is a heading's words alone, in lower case.
func (b block) name() string {
	return strings.Join(words().FindAllString(strings.ToLower(b.text), -1), " ")
}

func (d *document) cutBlocks(m markdown) {
	m.walk(func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Heading:
			d.addHeading(m, n)
		case *ast.Paragraph:
			d.addStatements(m, n, n.Source())
		case *ast.CodeBlock:
			if n.CodeBlockKind == ast.CodeBlockKindIndented {
				d.addStatements(m, n, n.Value.Segments()) // In notes, indentation is layout more often than code.
			} else {
				d.addFenced(m, n)
			}
		default:
			return true
		}
		return false
	})
}

func (d *document) addHeading(m markdown, heading *ast.Heading) {
	title := block{line: m.lineOf(heading), level: heading.Level, text: m.textOf(heading)}
	title.lines = []string{title.text}
	title.next = title.line + 1
	if heading.HeadingKind == ast.HeadingKindSetext {
		if len(heading.Source()) > 1 || isTagged(title.text) {
			d.addStatements(m, heading, heading.Source()) // The dashes below were meant as a rule.
			return
		}
		title.next++
	}
	d.blocks = append(d.blocks, title)
}

// addStatements makes blocks of a node's lines: each continues the one before, unless it has a tag, a label or a bullet.
func (d *document) addStatements(m markdown, node ast.Node, lines []text.Segment) {
	open := false
	for i, segment := range lines {
		written := string(m.source[segment.Start:segment.Stop])
		b := block{text: strings.TrimSpace(written)}
		if b.text == "" {
			open = false
			continue
		}
		b.line, b.indent = m.position(segment.Start + strings.Index(written, b.text))
		bullet := strayBullet().FindString(b.text)
		if item := node.Parent(); i == 0 && item.Kind() == ast.KindListItem && item.FirstChild() == node {
			b.item = true
			_, b.indent = m.position(item.Pos())
		} else if bullet != "" {
			b.item, b.text = true, b.text[len(bullet):]
		}
		if b.item {
			b.text = checkBox().ReplaceAllString(b.text, "")
		}
		b.lines = []string{b.text}
		if open && !b.item && !isTagged(b.text) && !label().MatchString(b.text) {
			last := &d.blocks[len(d.blocks)-1]
			last.text, last.lines = last.text+" "+b.text, append(last.lines, b.text)
		} else {
			d.blocks = append(d.blocks, b)
		}
		open = true
	}
}

func (d *document) addFenced(m markdown, code *ast.CodeBlock) {
	first := m.lineOf(code)
	last := first + len(code.Value.Segments())
	fence := strings.Repeat(string(m.source[code.Pos()]), 3)
	if last < len(m.lines) && strings.HasPrefix(strings.TrimLeft(m.lines[last], " \t>"), fence) {
		last++
	}
	written := strings.Join(d.prose[first-1:last], "\n")
	if before := len(d.blocks) - 1; before >= 0 && d.blocks[before].level == 0 {
		d.blocks[before].text += "\n" + written
	} else {
		d.blocks = append(d.blocks, block{line: first, text: written})
	}
}
