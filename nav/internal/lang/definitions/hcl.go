package definitions

import (
	"cmp"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
)

func hclComment(text string) int { return cmp.Or(lex.HashComment(text), lex.SlashComment(text)) }

func hclLiteral(text string) int {
	rest, ok := strings.CutPrefix(text, "<<")
	rest = strings.TrimPrefix(rest, "-")
	if !ok || lex.WordLength(rest) == 0 {
		return lex.Interpolated(text, `"`)
	}
	marker, length := strings.TrimSpace(rest[:lex.Through(rest, 0, "\n")]), 0
	for line := range strings.Lines(text) {
		length += len(line)
		if strings.TrimSpace(line) == marker {
			break
		}
	}
	return length
}

// scanHCL lists the blocks and attributes at the top, and the values in a locals block, under the names that
// Terraform gives them.
func cutHCL(source string) lex.Tokens {
	return lex.Rules{Comment: hclComment, Literal: hclLiteral}.Cut(source)
}

func scanHCL(source string, f *facts.File, _ *facts.Builder) {
	r := outline.Reader{Tokens: cutHCL(source), File: f}
	for i, end := 0, 0; i < len(r.Tokens); i = end {
		end = r.LineEnd(i)
		at := outline.Span{Start: i, Head: i, Body: r.Find("{ =", i, end), End: end}
		switch block := r.At(i).Text; {
		case at.Body == end:
		case r.At(at.Body).Text == "=":
			hclAttribute(r, i, end, "")
		case block == "locals":
			for j, last := at.Body+1, r.Close(at.Body); j < last; j = r.LineEnd(j) {
				hclAttribute(r, j, min(r.LineEnd(j), last), "local")
			}
		default:
			address := strings.Fields(strings.ReplaceAll(r.Spell(i, at.Body), `"`, ""))
			if len(address) == 0 || !r.At(i).IsWord() {
				continue
			}
			if block == "variable" {
				address[0] = "var"
			} else if block == "resource" && len(address) > 1 {
				address = address[1:]
			}
			if symbol := r.Declare(block, address[len(address)-1], -1, at); symbol >= 0 {
				f.Symbols[symbol].Qualified = strings.Join(address, ".")
			}
		}
	}
}

func hclAttribute(r outline.Reader, i, end int, prefix string) {
	name := r.Spell(i, r.Find("=", i, end))
	if symbol := r.Declare("key", name, -1, outline.Span{Start: i, Head: i, Body: end, End: end}); symbol >= 0 {
		s := &r.File.Symbols[symbol]
		s.Qualified = facts.Join(prefix, s.Name)
	}
}
