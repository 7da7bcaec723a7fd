package c

import (
	"strings"

	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

// prepare removes what only the preprocessor could make sense of: conditions that cut across the syntax,
// and macros that decorate declarations.
func prepare(source string) string {
	out := []byte(source)
	rules := lex.Rules{Comment: lex.SlashComment, Literal: literal}
	flattenConditions(rules.Cut(source), out)
	d := decorations{tokens: rules.Cut(string(out)), out: out}
	d.declarations(0, len(d.tokens), 0)
	for i, t := range d.tokens {
		if t.Text == "*" && d.tokens.At(i+1).Text == "[" && d.tokens.At(i-2).Text == "new" {
			d.tokens.Blank(out, i, i) // the grammar lacks `new T*[n]`
		}
	}
	return string(out)
}

// literal takes a whole directive for one token.
func literal(text string) int {
	switch c := text[0]; {
	case c == '#':
		return directiveLength(text)
	case c == '"' || c == '\'':
		// An apostrophe in text that is never compiled must not swallow the file.
		return lex.Quoted(text[:logicalLine(text)], text[:1])
	case '0' <= c && c <= '9':
		length := lex.WordLength(text)
		for strings.HasPrefix(text[length:], "'") && lex.WordLength(text[length+1:]) > 0 {
			length += 1 + lex.WordLength(text[length+1:])
		}
		return length
	case c == 'R' || c == 'L' || c == 'u' || c == 'U':
		word := text[:lex.WordLength(text)]
		if rest, ok := strings.CutPrefix(text[len(word):], `"`); ok && strings.HasSuffix(word, "R") {
			delimiter, _, _ := strings.Cut(rest, "(")
			return lex.Through(text, len(word), ")"+delimiter+`"`)
		}
	}
	return 0
}

// logicalLine is the length of a line with those that continue it, without the last newline.
func logicalLine(text string) int {
	end := lex.Through(text, 0, "\n")
	for end < len(text) && strings.HasSuffix(text[:end], "\\\n") {
		end = lex.Through(text, end, "\n")
	}
	return len(strings.TrimSuffix(text[:end], "\n"))
}

func directiveLength(text string) int {
	end := logicalLine(text)
	comment := strings.LastIndex(text[:end], " /*")
	if comment >= 0 && !strings.Contains(text[comment:end], "*/") && !strings.Contains(text[comment:end], `"`) {
		return comment // the comment goes on
	}
	return end
}

// directive is the word after the # of a token, or "".
func directive(t lex.Token) string {
	rest, ok := strings.CutPrefix(t.Text, "#")
	rest = strings.TrimLeft(rest, " \t")
	if !ok {
		return ""
	}
	return rest[:lex.WordLength(rest)]
}

// flattenConditions keeps each #if whose branches hold whole declarations or statements. Of the others it removes the
// directives, and all branches but one unless they are items of a list.
func flattenConditions(tokens lex.Tokens, out []byte) {
	var open [][]int // the directives so far of each #if
	for i, t := range tokens {
		switch word, last := directive(t), len(open)-1; {
		case strings.HasPrefix(word, "if"):
			open = append(open, []int{i})
		case last < 0:
		case strings.HasPrefix(word, "el"):
			open[last] = append(open[last], i)
		case word == "endif":
			flatten(tokens, append(open[last], i), out)
			open = open[:last]
		}
	}
}

func flatten(tokens lex.Tokens, directives []int, out []byte) {
	whole, list := endsWith(tokens, out, -1, directives[0], "; { } :"), true
	for i, end := range directives[1:] {
		balanced := isBalanced(tokens[directives[i]:end], out)
		whole = whole && balanced && endsWith(tokens, out, directives[i], end, "; } :")
		list = list && balanced && endsWith(tokens, out, directives[i], end, ", ; }")
	}
	if whole {
		return
	}
	kept := 0
	if strings.HasPrefix(tokens[directives[0]].Text, "#if 0") {
		kept = 1
	}
	for i, at := range directives {
		tokens.Blank(out, at, at)
		if !list && i != kept && i+1 < len(directives) {
			tokens.Blank(out, at, directives[i+1])
		}
	}
}

// endsWith reports whether the code between two tokens is empty, or ends in one of some marks or in a macro.
func endsWith(tokens lex.Tokens, out []byte, after, before int, marks spec.Words) bool {
	for i := before - 1; i > after; i-- {
		if t := tokens[i]; t.Text[0] != '#' && out[t.Start] != ' ' {
			return marks.Has(t.Text) || isMacro(t) && tokens.At(i-1).Line < t.Line
		}
	}
	return true
}

func isBalanced(tokens lex.Tokens, out []byte) bool {
	depth := 0
	for _, t := range tokens {
		switch out[t.Start] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
			if depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}
