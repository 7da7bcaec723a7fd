package keys

import (
	"cmp"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
)

func tomlLiteral(text string) int {
	if text[0] != '"' && text[0] != '\'' {
		return 0
	}
	length := cmp.Or(lex.Quoted(text, `"""`), lex.Between(text, "'''", "'''"))
	if length == 0 {
		return cmp.Or(lex.Quoted(text, `"`), lex.Between(text, "'", "'"))
	}
	return len(text) - len(strings.TrimLeft(text[length:], text[:1])) // it may end in quotes of its own
}

// scanTOML lists tables and their keys.
func scanTOML(source string, f *facts.File, _ *facts.Builder) {
	r := outline.Reader{Tokens: lex.Rules{Comment: lex.HashComment, Literal: tomlLiteral}.Cut(source), File: f}
	table := -1
	for i, end := 0, 0; i < len(r.Tokens); i = end {
		end = r.LineEnd(i)
		at := outline.Span{Start: i, Head: i, Body: end, End: end}
		if equals := r.Find("=", i, end); equals < end {
			r.Declare("key", tomlName(r.Spell(i, equals)), table, at)
		} else if r.At(i).Text == "[" {
			table = r.Declare("key", tomlName(r.Spell(i, end)), -1, at)
		}
		if table >= 0 {
			f.Symbols[table].EndLine = r.At(end - 1).EndLine()
		}
	}
}

func tomlName(written string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`"'[] `, r) {
			return -1
		}
		return r
	}, written)
}

// tomlRestsOn joins a table to those below it, which may stand anywhere, and a key to its entry in an array of tables.
func tomlRestsOn(_ []string, f *facts.File) func(symbol int) [][2]int {
	below := map[string][][2]int{}
	for i := range f.Symbols {
		name := f.Symbols[i].Qualified
		for dot, c := range name {
			if c == '.' && f.Symbols[i].Parent < 0 {
				below[name[:dot]] = append(below[name[:dot]], outline.Lines(&f.Symbols[i]))
			}
		}
	}
	return func(symbol int) [][2]int {
		s := &f.Symbols[symbol]
		if s.Parent >= 0 && strings.HasPrefix(f.Symbols[s.Parent].Signature, "[[") {
			return [][2]int{outline.Lines(&f.Symbols[s.Parent])}
		}
		return below[s.Qualified]
	}
}
