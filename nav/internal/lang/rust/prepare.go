package rust

import (
	"strings"
	"unicode/utf8"

	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

const (
	itemStarts spec.Words = "pub use mod fn impl struct enum union trait type const static unsafe async extern macro_rules"
	// The code inside these is a template, and declares nothing here.
	templateMacros spec.Words = "quote quote_spanned parse_quote parse_quote_spanned stringify mock doc_comment"
	// A function may bear one of these names too, and must not seem to be called.
	standardMacros spec.Words = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne cfg " +
		"concat dbg env eprint eprintln " +
		"file format format_args line matches panic print println todo unimplemented unreachable write writeln " +
		"trace debug info warn error log bail"
)

// respeller shows the grammar the code inside macros, which it would take for a bag of tokens.
type respeller struct {
	tokens lex.Tokens
	out    []byte
}

func prepare(source string) string {
	r := respeller{tokens: lex.Rules{Comment: lex.NestedComment, Literal: literal}.Cut(source), out: []byte(source)}
	functionEnd, inHeader := -1, false
	for i := 0; i < len(r.tokens); i++ {
		switch t := r.tokens[i]; t.Text {
		case "fn":
			inHeader = r.tokens.At(i + 1).IsWord()
		case "{":
			if inHeader {
				functionEnd, inHeader = max(functionEnd, t.Partner), false
			}
		case ";":
			inHeader = inHeader && r.tokens.At(i+2).Text == "]"
		case "macro_rules":
			i = max(i, r.tokens.At(i+3).Partner)
		case "!":
			if r.isMacro(i-1) && !r.open(i-1, i < functionEnd) {
				i = r.tokens[i+1].Partner
			}
		default:
			r.modernize(i)
		}
	}
	return string(r.out)
}

func (r *respeller) blank(first, last int) { r.tokens.Blank(r.out, first, last) }

func (r *respeller) isMacro(name int) bool {
	t := r.tokens.At(name)
	return t.IsWord() && r.tokens.At(name+1).Text == "!" && r.tokens.At(name+2).Partner != 0 &&
		!spec.Words("if while match return in else").Has(t.Text)
}

// open respells the use of a macro as the items or the call that it looks like, and reports whether it could.
func (r *respeller) open(name int, inFunction bool) bool {
	word, bang, bracket := r.tokens[name].Text, r.tokens[name+1], r.tokens[name+2]
	switch {
	case templateMacros.Has(word):
		return false
	case word == "cfg_if":
		r.openBranches(name + 2)
	case r.holdsItems(name + 2):
		r.blank(name+2, name+2)
	case !inFunction:
		return false
	case word == "vec" && bracket.Text == "[":
		r.blank(r.pathStart(name), name+1)
		return true
	case bracket.Text != "(" || !r.holdsExpressions(name+2):
		return false
	case standardMacros.Has(word):
		r.out[bang.Start] = '_'
		return true
	default:
		r.out[bang.Start] = ' '
		return true
	}
	r.blank(bracket.Partner, bracket.Partner)
	if bracket.Start == bang.Start+2 && r.out[bang.Start+1] == ' ' {
		copy(r.out[bang.Start:], "!{}") // there is room to keep the use of the macro
	} else {
		r.blank(r.pathStart(name), name+1)
	}
	return true
}

func (r *respeller) pathStart(name int) int {
	for r.tokens.At(name-1).Text == ":" && r.tokens.At(name-2).Text == ":" {
		name -= 2
		if r.tokens.At(name - 1).IsWord() {
			name--
		}
	}
	return name
}

// openBranches leaves the items of each `if #[cfg(…)] { … } else { … }`.
func (r *respeller) openBranches(bracket int) {
	r.blank(bracket, bracket)
	for i := bracket + 1; i < r.tokens[bracket].Partner; i++ {
		t := r.tokens[i]
		end := max(i, t.Partner)
		if t.Text == "{" {
			r.blank(i, i)
			r.blank(end, end)
		} else {
			r.blank(i, end)
		}
		i = end
	}
}

// holdsItems judges by the first thing after any attributes.
func (r *respeller) holdsItems(bracket int) bool {
	const deepest = 8
	for range deepest {
		i := bracket + 1
		for r.tokens.At(i).Text == "#" {
			i = max(i+1, r.tokens.At(i+1).Partner, r.tokens.At(i+2).Partner) + 1
		}
		for r.tokens.At(i+1).Text == ":" && r.tokens.At(i+2).Text == ":" {
			i += 3
		}
		switch word := r.tokens.At(i).Text; {
		case word == "async" || word == "unsafe":
			return r.tokens.At(i+1).IsWord() && r.tokens.At(i+1).Text != "move"
		case word == "const":
			return r.tokens.At(i + 1).IsWord()
		case itemStarts.Has(word):
			return r.tokens.At(i+1).Text != "(" || word == "pub"
		case !r.isMacro(i) || r.tokens.At(i+2).Text != "{":
			return false
		}
		bracket = i + 2
	}
	return false
}

// holdsExpressions looks for what no list of arguments has outside its inner brackets.
func (r *respeller) holdsExpressions(bracket int) bool {
	for i := bracket + 1; i < r.tokens[bracket].Partner; i++ {
		before, text, after := r.tokens.At(i-1).Text, r.tokens[i].Text, r.tokens.At(i+1).Text
		starts := i == bracket+1 || before == "," || before == "="
		switch {
		case text == ";", text == "#", text == "@", text == "$", text == "in", text == "=" && after == ">",
			text == ":" && before != ":" && after != ":",
			(text == "?" || text == "%") && starts,
			text == "if" && !starts && before != "else",
			text == "<" && before != ":" && r.tokens[i].Start == r.tokens.At(i-1).Start+len(before):
			return false
		case r.tokens[i].Partner != 0:
			if r.tokens.At(r.tokens[i].Partner-1).Text == "." && text == "{" {
				return false // a pattern that ends in ..
			}
			i = r.tokens[i].Partner
		}
	}
	return true
}

// modernize removes what is newer than the grammar, or legal only in a macro.
func (r *respeller) modernize(i int) {
	switch text, after := r.tokens[i].Text, r.tokens.At(i+1).Text; {
	case text == "async" && (after == "|" || after == "move" && r.tokens.At(i+2).Text == "|"),
		text == "safe" && (after == "fn" || after == "static"),
		text == "unsafe" && after == "extern" && r.opensBlock(i+2),
		text == "ref" && r.tokens.At(i-1).Text == "static":
		r.blank(i, i)
	case text == "raw" && r.tokens.At(i-1).Text == "&" && (after == "const" || after == "mut"),
		text == "<" && after == ">":
		r.blank(i, i+1)
	}
}

func literal(text string) int {
	switch text[0] {
	case '\'':
		_, size := utf8.DecodeRuneInString(text[1:])
		if strings.HasPrefix(text, `'\`) {
			return lex.Through(text, 3, "'")
		} else if strings.HasPrefix(text[1+size:], "'") { // or else a lifetime
			return size + 2
		}
	case 'r', 'b', 'c':
		word := text[:lex.WordLength(text)]
		quote := len(text) - len(strings.TrimLeft(text[len(word):], "#"))
		if (word == "r" || word == "br" || word == "cr") && strings.HasPrefix(text[quote:], `"`) {
			return lex.Through(text, quote+1, `"`+text[len(word):quote])
		}
	}
	return lex.Quoted(text, `"`)
}

// opensBlock reports whether a brace is at a token, or after the name of an ABI there.
func (r *respeller) opensBlock(i int) bool {
	text := r.tokens.At(i).Text
	return text == "{" || strings.HasPrefix(text, `"`) && r.tokens.At(i+1).Text == "{"
}
