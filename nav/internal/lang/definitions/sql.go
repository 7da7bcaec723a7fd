package definitions

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

const (
	sqlRoutines spec.Words = "function procedure proc trigger package event"
	sqlObjects             = sqlRoutines + " table view index type sequence schema domain policy extension " +
		"database role rule"
	sqlStatements spec.Words = "create alter drop insert update delete select with grant revoke comment set " +
		"begin commit use copy truncate do delimiter go"
	sqlConstraints spec.Words = "constraint primary foreign unique check key index exclude like fulltext spatial period"
)

type sqlReader struct{ outline.Reader }

func (r sqlReader) word(i int) string {
	if t := r.At(i); len(t.Text) <= len("concurrently") {
		return strings.ToLower(t.Text)
	}
	return ""
}

func sqlRules(source string) lex.Rules {
	mysql := strings.Contains(source, "`")
	return lex.Rules{
		Comment: func(text string) int { return cmp.Or(lex.Between(text, "--", "\n"), lex.Between(text, "/*", "*/")) },
		Literal: func(text string) int {
			switch c := text[0]; {
			case c == '\'' && mysql:
				return lex.Quoted(text, "'")
			case c == '\'' || c == '"' || c == '`':
				return lex.Through(text, 1, text[:1])
			case c == '$' && !mysql:
				if tag := 1 + lex.WordLength(text[1:]); strings.HasPrefix(text[tag:], "$") {
					return lex.Through(text, tag+1, text[:tag+1])
				}
			}
			return 0
		},
	}
}

// scanSQL lists what statements create, alter or drop, and the columns of new tables.
func scanSQL(source string, f *facts.File, _ *facts.Builder) {
	r := sqlReader{outline.Reader{Tokens: sqlRules(source).Cut(source), File: f}}
	for i, end := 0, 0; i < len(r.Tokens); i = end {
		object := r.object(i)
		end = r.statementEnd(i, sqlRoutines.Has(r.word(object)) && r.word(i) != "drop")
		if object < 0 {
			continue
		}
		name, after := r.name(object + 1)
		kind, at := r.word(object), outline.Span{Start: i, Head: i, Body: end, End: end}
		if r.word(i) != "create" {
			r.Declare(r.word(i), name, -1, at)
			continue
		}
		if kind == "table" {
			at.Body = after
		} else {
			at.Body = r.Find("AS as BEGIN begin", after, end)
		}
		table := r.Declare(kind, name, -1, at)
		if kind == "table" && r.At(after).Text == "(" {
			r.columns(table, after+1, min(r.Close(after), end))
		}
	}
}

// object is the word that says what a statement creates, alters or drops, or -1.
func (r sqlReader) object(statement int) int {
	const modifiers = 12
	for i := statement + 1; i < statement+modifiers && spec.Words("create alter drop").Has(r.word(statement)) &&
		r.word(i) != ";"; i++ {
		if sqlObjects.Has(r.word(i)) {
			return i
		}
	}
	return -1
}

// name reads the last part of a qualified name.
func (r sqlReader) name(i int) (name string, after int) {
	for spec.Words("if not exists only concurrently body").Has(r.word(i)) {
		i++
	}
	if r.word(i) == "on" {
		return "", i
	}
	for r.At(r.After(i)).Text == "." {
		i = r.After(i) + 1
	}
	return r.Spell(i, r.After(i)), r.After(i)
}

// statementEnd goes on past a semicolon until a statement plainly starts, so that a misread quote cannot cut one short.
func (r sqlReader) statementEnd(start int, routine bool) int {
	depth := 0
	for i := r.After(start); i < len(r.Tokens); i = r.After(i) {
		word, before := r.word(i), r.At(i-1)
		startsLine := r.Tokens[i].Line > before.EndLine()
		switch {
		case routine && (word == "begin" || word == "case" && r.word(i-1) != "end"):
			depth++
		case routine && word == "end" && !spec.Words("if loop while repeat").Has(r.word(i+1)):
			depth--
		case depth > 0:
		case before.Text == ";" && sqlStatements.Has(word), startsLine &&
			(word == "create" || word == "go" || word == "delimiter"):
			return i
		}
	}
	return len(r.Tokens)
}

func (r sqlReader) columns(table, from, to int) {
	for i, end := from, 0; i < to; i = end + 1 {
		end = r.Find(",", i, to)
		if end > i && !sqlConstraints.Has(r.word(i)) {
			r.Declare("column", r.Spell(i, r.After(i)), table, outline.Span{Start: i, Head: i, Body: end, End: end})
		}
	}
}

// sqlRestsOn ignores case. A column rests on its table, a table on each statement whose head names it, and a routine
// without a quoted body on all that follows, since dialects disagree on where it ends.
func sqlRestsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	lower := &facts.File{Symbols: slices.Clone(f.Symbols)}
	mentioning := map[string][][2]int{}
	for i := range lower.Symbols {
		s := &lower.Symbols[i]
		s.Name = strings.ToLower(s.Name)
		for word := range outline.Words(strings.ToLower(s.Signature)) {
			if s.Parent < 0 {
				mentioning[word] = append(mentioning[word], outline.Lines(s))
			}
		}
	}
	named := outline.Named(slices.Collect(strings.Lines(strings.ToLower(strings.Join(lines, "")))), lower)
	return func(symbol int) [][2]int {
		if parent := lower.Symbols[symbol].Parent; parent >= 0 {
			symbol = parent
		}
		s := &lower.Symbols[symbol]
		stretches := slices.Concat(named(symbol), mentioning[s.Name], [][2]int{outline.Lines(s)})
		routine := slices.ContainsFunc(strings.Fields(strings.ToLower(s.Signature)), sqlRoutines.Has)
		if routine && !strings.Contains(strings.Join(outline.Text(lines, s), ""), "$$") {
			stretches = append(stretches, [2]int{s.StartLine, len(lines)})
		}
		return stretches
	}
}
