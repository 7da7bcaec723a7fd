package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	footnotes "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/util"

	"coldstart/nav/internal/facts"
)

// restsOn gives the definitions of the links and footnotes that a section uses.
func restsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	d := parse(strings.Join(lines, ""))
	defined, usedOnLine := map[string][][2]int{}, map[int][]string{}
	d.walk(func(n ast.Node) {
		label, defines := d.labelOf(n)
		if label == "" {
			return
		}
		if defines {
			defined[label] = append(defined[label], d.linesOf(n))
		}
		// A definition counts as a use, so that a section also rests on the rivals of its definitions.
		usedOnLine[d.lineOf(n)] = append(usedOnLine[d.lineOf(n)], label)
	})
	return func(symbol int) (stretches [][2]int) {
		for line := f.Symbols[symbol].StartLine; line <= f.Symbols[symbol].EndLine; line++ {
			for _, label := range usedOnLine[line] {
				stretches = append(stretches, defined[label]...)
			}
		}
		return stretches
	}
}

// labelOf gives the label that a node uses or defines, or "".
func (d *document) labelOf(n ast.Node) (label string, defines bool) {
	var reference *ast.ReferenceLink
	switch n := n.(type) {
	case *ast.LinkReferenceDefinition:
		return util.ToLinkReference(n.Label.Bytes(d.source)), true
	case *footnotes.FootnoteDefinition:
		return "^" + util.ToLinkReference(n.Label.Bytes(d.source)), true
	case *footnotes.FootnoteReference:
		return "^" + util.ToLinkReference(n.Label.Bytes(d.source)), false
	case *ast.Link:
		reference = n.Reference
	case *ast.Image:
		reference = n.Reference
	}
	if reference == nil {
		return "", false
	}
	written := reference.Value.Bytes(d.source)
	if reference.ReferenceLinkKind == ast.ReferenceLinkKindCollapsed { // goldmark keeps no label of [label][]
		written, _, _ = bytes.Cut(bytes.TrimLeft(d.source[n.Pos():], "!")[1:], []byte("][]"))
	}
	return util.ToLinkReference(written), false
}
