package extract

import (
	"strings"
	"unicode/utf8"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/syntax"
)

// signature is the text of a declaration before its body, on one line and without comments or prefixes.
func (x *extractor) signature(m *match, whole syntax.ID, flags facts.Flags) string {
	t := x.tree
	at, end, limit := x.writtenStart(whole), t.Nodes[m.node].End, maxSignature
	if body := x.part(m, partBody); body != none {
		end = t.Nodes[body].Start
	} else if flags&facts.Callable == 0 {
		limit = maxValue
		from := t.Nodes[max(x.part(m, partName), m.node)].Start
		if i := strings.IndexByte(t.Source[from:max(from, end)], '\n'); i >= 0 {
			end = from + uint32(i)
		}
	}
	text := make([]byte, 0, 2*maxSignature)
	add := func(to uint32) {
		for ; at < min(to, end) && len(text) <= limit+4; at++ {
			switch c, last := x.shown[at], len(text)-1; {
			case c == ' ' || c == '\t' || c == '\n':
				for c == '\n' && x.hiddenLine(at+1) > 0 {
					at += x.hiddenLine(at + 1)
				}
				if last >= 0 && text[last] != ' ' && text[last] != '(' {
					text = append(text, ' ')
				}
			case c == ')' && last >= 0 && text[last] == ' ':
				text = append(text[:len(strings.TrimRight(string(text), ", "))], c)
			default:
				text = append(text, c)
			}
		}
	}
	for n := whole; n < t.Nodes[whole].After && t.Nodes[n].Start < end && len(text) <= limit; n++ {
		if n != whole && (t.IsComment(n) || x.nodes[n].tags&tagPrefix != 0) {
			add(t.Nodes[n].Start)
			at = t.Nodes[n].End
			for respelled := x.shown[t.Nodes[n].Start:at] != t.Text(n); respelled && at < end && t.Source[at] <= ' '; {
				at++ // the rest of what it stands in for
			}
			n = t.Nodes[n].After - 1
		}
	}
	add(end)
	return clip(strings.TrimRight(strings.TrimSuffix(strings.TrimRight(string(text), " "), "=>"), " {[(:;,="), limit)
}

// hiddenLine is the length of the line at an offset if the grammar saw nothing of it, as of an #else branch, or else 0.
func (x *extractor) hiddenLine(start uint32) uint32 {
	rest := x.tree.Source[start:]
	if code := strings.TrimLeft(rest, " \t"); strings.HasPrefix(code, "\n") {
		return uint32(len(rest) - len(code) + 1)
	}
	return 0
}

// writtenStart is where a declaration starts with the modifiers on its line that the grammar was not shown.
func (x *extractor) writtenStart(n syntax.ID) uint32 {
	start := x.tree.Nodes[n].Start
	line := len(strings.TrimRight(x.tree.Source[:start], " \t"))
	if line > 0 && x.tree.Source[line-1] != '\n' {
		return start
	}
	hidden := strings.TrimSpace(x.shown[line:start])
	if hidden == "" || strings.ContainsAny(hidden, "{%") || strings.HasSuffix(hidden, ">") {
		return start // markup, or the opening of a macro
	}
	return uint32(line)
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "…"
}
