package markdown

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"

	"coldstart/nav/internal/lang/spec"
)

var goldmark = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewFootnoteParser()))
})

// document is a parsed text. Its lines count from 1.
type document struct {
	source []byte
	root   ast.Node
	lines  []string
	starts []int // of each line, in bytes
}

func parse(text string) *document {
	d := &document{source: []byte(text), lines: slices.Collect(strings.Lines(text))}
	at := 0
	for _, line := range d.lines {
		d.starts = append(d.starts, at)
		at += len(line)
	}
	spec.Blank(d.source[:d.frontMatterLength()])
	d.root = goldmark().Parse(d.source)
	return d
}

// frontMatterLength measures the YAML or TOML that may come before the Markdown.
func (d *document) frontMatterLength() int {
	for i, line := range d.lines {
		switch mark := strings.TrimSpace(line); {
		case i == 0 && mark != "---" && mark != "+++":
			return 0
		case i > 0 && mark == strings.TrimSpace(d.lines[0]):
			return d.starts[i] + len(line)
		}
	}
	return 0
}

// walk visits the nodes in the order of the text.
func (d *document) walk(visit func(ast.Node)) {
	_ = ast.Walk(d.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(n)
		}
		return ast.WalkContinue, nil
	})
}

func (d *document) lineOf(n ast.Node) int {
	line, _ := slices.BinarySearch(d.starts, n.Pos()+1)
	return max(line, 1)
}

func (d *document) startsLine(n ast.Node) bool {
	return len(bytes.TrimSpace(d.source[d.starts[d.lineOf(n)-1]:n.Pos()])) == 0
}

// lastTextBefore is the nearest line above one that is not blank.
func (d *document) lastTextBefore(line int) int {
	line--
	for line > 1 && strings.TrimSpace(d.lines[line-1]) == "" {
		line--
	}
	return line
}

// linesOf gives the first and last line of a block. Goldmark knows only where blocks start.
func (d *document) linesOf(block ast.Node) [2]int {
	first, next := d.lineOf(block), len(d.lines)+1
	for n := block; n != nil; n = n.Parent() {
		if n.NextSibling() != nil {
			next = d.lineOf(n.NextSibling())
			break
		}
	}
	return [2]int{first, max(first, d.lastTextBefore(next))}
}
