package kb

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"

	"coldstart/notes"
)

func TestUsersTextIsOnlyCodeInTheReport(t *testing.T) {
	for _, markup := range []string{"`", "``` x", "\n```\n", "\r````\r", "\n\n# ", "<img src=x>", "` [a](b) `", "\n~~~\n", "\\", "\n\t"} {
		words := "USER" + markup + "USER @USER" + markup
		result := KBCheckResult{Since: words, format: markdownFormat}
		note := &notes.Note{Type: notes.File, Status: notes.Superseded, SupersededBy: words}
		for _, did := range []string{notes.Added, notes.Rewritten, notes.Verified, notes.Withdrawn} {
			result.Edits = append(result.Edits, notes.Edit{
				Did: did, Path: words, From: words, Symbols: []string{words}, Text: words, Was: words, Because: words, Diff: words, Of: note,
			})
		}
		page, headings := []byte(result.Text()), 0
		_ = ast.Walk(parser.New().Parse(page), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			switch node := node.(type) {
			case *ast.CodeSpan:
				return ast.WalkSkipChildren, nil
			case *ast.Heading:
				if entering {
					headings++
				}
			case *ast.Text:
				if strings.Contains(string(node.Value.Bytes(page)), "USER") {
					t.Errorf("with %q, %q is outside code", markup, node.Value.Bytes(page))
				}
			}
			return ast.WalkContinue, nil
		})
		if headings != 5 {
			t.Errorf("with %q the report has %d headings:\n%s", markup, headings, page)
		}
	}
}
