package edit

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// IndexInMarkdown is Index for a line of Markdown that is neither indented nor quoted in a code block.
func (l *Lines) IndexInMarkdown(want string, start int) int {
	i := l.Index(want, start)
	if i < 0 {
		return -1
	}
	inCode := codeLines(strings.Join(l.lines, ""))
	for ; i >= 0; i = l.Index(want, i+1) {
		indented := strings.HasPrefix(l.lines[i], "    ") || l.lines[i][0] == '\t'
		if !indented && !inCode[i] {
			return i
		}
	}
	return -1
}

// codeLines gives the lines inside code blocks, counted from 0.
func codeLines(markdown string) map[int]bool {
	// With no parser for HTML, a fence straight after a tag such as <details> counts, as its writer meant.
	blocks := parser.WithBlockParsers(
		util.Prioritized(parser.NewListParser(), 1),
		util.Prioritized(parser.NewListItemParser(), 2),
		util.Prioritized(parser.NewCodeBlockParser(), 3),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 4),
		util.Prioritized(parser.NewParagraphParser(), 5),
	)
	document := parser.New(parser.WithDefaultParsers(false), blocks).Parse([]byte(markdown))
	lines := map[int]bool{}
	line, counted := 0, 0
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // Nothing in it fails.
		if code, ok := node.(*ast.CodeBlock); ok && entering {
			for _, segment := range code.Value.Segments() {
				line += strings.Count(markdown[counted:segment.Start], "\n")
				counted = segment.Start
				lines[line] = true
			}
		}
		return ast.WalkContinue, nil
	})
	return lines
}
