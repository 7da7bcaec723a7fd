package extract

import (
	"encoding/binary"
	"slices"
	"strings"

	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// writeHidden adds the text that Prepare kept from the grammar.
func (p *fingerprinter) writeHidden(from, to int) {
	for i := from; p.Prepare != nil && i < to; i++ {
		if p.source[i] != p.tree.Source[i] || i > 0 && p.source[i-1] != p.tree.Source[i-1] && p.source[i] == ' ' {
			p.buffer = append(p.buffer, p.source[i])
		}
	}
}

// hiddenBefore is the start of the line of an offset if the grammar saw nothing before it there, as of a macro
// that decorates a declaration.
func (p *fingerprinter) hiddenBefore(offset int) int {
	start := strings.LastIndexByte(p.source[:offset], '\n') + 1
	if strings.TrimSpace(p.tree.Source[start:offset]) != "" {
		return offset
	}
	return start
}

// isText reports whether a kind of node holds text in which spaces count.
func isText(kind string) bool {
	for word := range strings.SplitSeq(kind, "_") {
		if spec.Words("string heredoc nowdoc regex char character rune text").Has(word) {
			return kind != "concatenated_string"
		}
	}
	return false
}

func (p *fingerprinter) writeString(s string) {
	p.buffer = append(binary.AppendUvarint(p.buffer, uint64(len(s))+2), s...)
}

// write serializes a subtree: its shape, the kinds of its nodes and its tokens. Grammars leave some text to no
// node, such as the inside of a string, so what lies between children counts too.
func (p *fingerprinter) write(n syntax.ID, verbatim bool) {
	t := p.tree
	kind, text := t.Kind(n), t.Text(n)
	if t.IsComment(n) {
		if _, found := slices.BinarySearch(p.directives, n); found {
			p.writeString(strings.TrimSpace(text))
		}
		return
	}
	verbatim = isText(kind) || verbatim && t.IsLeaf(n)
	if t.IsLeaf(n) {
		if kind == "jsx_text" {
			text = joinLines(text)
			verbatim = text != ""
		}
		if verbatim || strings.TrimSpace(text) != "" && !p.Layout.Has(kind) && !p.isTrailingComma(n) {
			if !verbatim && (text == p.unnamed[0] || text == p.unnamed[1]) {
				text = ""
			}
			p.writeString(t.Field(n))
			p.writeString(text)
		}
		return
	}
	transparent := p.Layout.Has(kind)
	if !transparent {
		p.buffer = append(p.buffer, 0)
		p.writeString(kind)
	}
	at := t.Nodes[n].Start
	gap := func(to uint32) {
		between := t.Source[at:max(at, to)]
		if !verbatim {
			between = strings.TrimSpace(strings.ReplaceAll(between, "\\\n", ""))
		}
		if between != "" && (verbatim || !p.Layout.Has(between)) {
			p.writeString(between)
		}
	}
	for c := n + 1; c < t.Nodes[n].After; c = t.Nodes[c].After {
		gap(t.Nodes[c].Start)
		at = t.Nodes[c].End
		if !transparent || t.IsNamed(c) || t.IsComment(c) {
			p.write(c, verbatim)
		}
	}
	gap(t.Nodes[n].End)
	if !transparent {
		p.buffer = append(p.buffer, 1)
	}
}

// joinLines drops the indentation that JSX drops.
func joinLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		if i > 0 {
			lines[i] = strings.TrimLeft(lines[i], " \t")
		}
		if i < len(lines)-1 {
			lines[i] = strings.TrimRight(lines[i], " \t")
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), " ")
}

// isTrailingComma reports whether a token is a comma that ends a list and does not make a tuple of one.
func (p *fingerprinter) isTrailingComma(n syntax.ID) bool {
	t := p.tree
	kind, parent := t.Kind(n), t.Nodes[n].Parent
	if kind != "," || parent == none {
		return false
	}
	next := t.Nodes[n].After
	for next < t.Nodes[parent].After && t.IsComment(next) {
		next = t.Nodes[next].After
	}
	if next < t.Nodes[parent].After && !spec.Words(") ] } >").Has(t.Kind(next)) {
		return false
	}
	if before := t.Previous(n); before == none || t.Kind(before) == "," || t.Kind(before) == "[" {
		return false // a hole in an array
	}
	within := t.Kind(parent)
	if !strings.Contains(within, "tuple") &&
		!spec.Words("subscript expression_list pattern_list expression_statement").Has(within) {
		return true
	}
	for c := parent + 1; c < n; c = t.Nodes[c].After {
		if t.Kind(c) == "," {
			return true
		}
	}
	return false
}
