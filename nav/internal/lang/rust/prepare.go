package rust

import (
	"strings"

	"coldstart/nav/internal/lang/spec"
)

const (
	itemStarts spec.Words = "pub use mod fn impl struct enum union trait type const static unsafe async extern macro_rules"
	// The code inside these is a template, and declares nothing here.
	templateMacros spec.Words = "quote quote_spanned parse_quote parse_quote_spanned stringify mock doc_comment"
	// A function may bear one of these names too, and must not seem to be called.
	standardMacros spec.Words = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne cfg concat dbg env eprint eprintln " +
		"file format format_args line matches panic print println todo unimplemented unreachable write writeln " +
		"trace debug info warn error log bail"
)

// respeller shows the grammar the code inside macros, which it would take for a bag of tokens.
type respeller struct {
	tokens []token
	out    []byte
}

func prepare(source string) string {
	r := respeller{tokens: tokenize(source), out: []byte(source)}
	functionEnd, inHeader := -1, false
	for i := 0; i < len(r.tokens); i++ {
		switch t := r.tokens[i]; t.text {
		case "fn":
			inHeader = r.at(i + 1).isWord()
		case "{":
			if inHeader {
				functionEnd, inHeader = max(functionEnd, t.partner), false
			}
		case ";":
			inHeader = inHeader && r.at(i+2).text == "]"
		case "macro_rules":
			i = max(i, r.at(i+3).partner)
		case "!":
			if r.isMacro(i-1) && !r.open(i-1, i < functionEnd) {
				i = r.tokens[i+1].partner
			}
		default:
			r.modernize(i)
		}
	}
	return string(r.out)
}

func (r *respeller) at(i int) token {
	if i < 0 || i >= len(r.tokens) {
		return token{}
	}
	return r.tokens[i]
}

// blank removes the tokens from one to another.
func (r *respeller) blank(first, last int) {
	spec.Blank(r.out[r.tokens[first].start : r.tokens[last].start+len(r.tokens[last].text)])
}

func (r *respeller) isMacro(name int) bool {
	t := r.at(name)
	return t.isWord() && r.at(name+1).text == "!" && r.at(name+2).partner != 0 && !spec.Words("if while match return in else").Has(t.text)
}

// open respells the use of a macro as the items or the call that it looks like, and reports whether it could.
func (r *respeller) open(name int, inFunction bool) bool {
	word, bang, bracket := r.tokens[name].text, r.tokens[name+1], r.tokens[name+2]
	switch {
	case templateMacros.Has(word):
		return false
	case word == "cfg_if":
		r.openBranches(name + 2)
	case r.holdsItems(name + 2):
		r.blank(name+2, name+2)
	case !inFunction:
		return false
	case word == "vec" && bracket.text == "[":
		r.blank(r.pathStart(name), name+1)
		return true
	case bracket.text != "(" || !r.holdsExpressions(name+2):
		return false
	case standardMacros.Has(word):
		r.out[bang.start] = '_'
		return true
	default:
		r.out[bang.start] = ' '
		return true
	}
	r.blank(bracket.partner, bracket.partner)
	if bracket.start == bang.start+2 && r.out[bang.start+1] == ' ' {
		copy(r.out[bang.start:], "!{}") // there is room to keep the use of the macro
	} else {
		r.blank(r.pathStart(name), name+1)
	}
	return true
}

func (r *respeller) pathStart(name int) int {
	for r.at(name-1).text == ":" && r.at(name-2).text == ":" {
		if name -= 2; r.at(name - 1).isWord() {
			name--
		}
	}
	return name
}

// openBranches leaves the items of each `if #[cfg(…)] { … } else { … }`.
func (r *respeller) openBranches(bracket int) {
	r.blank(bracket, bracket)
	for i := bracket + 1; i < r.tokens[bracket].partner; i++ {
		t := r.tokens[i]
		end := max(i, t.partner)
		if t.text == "{" {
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
		for r.at(i).text == "#" {
			i = max(i+1, r.at(i+1).partner, r.at(i+2).partner) + 1
		}
		for r.at(i+1).text == ":" && r.at(i+2).text == ":" {
			i += 3
		}
		switch word := r.at(i).text; {
		case word == "async" || word == "unsafe":
			return r.at(i+1).isWord() && r.at(i+1).text != "move"
		case word == "const":
			return r.at(i + 1).isWord()
		case itemStarts.Has(word):
			return r.at(i+1).text != "(" || word == "pub"
		case !r.isMacro(i) || r.at(i+2).text != "{":
			return false
		}
		bracket = i + 2
	}
	return false
}

// holdsExpressions looks for what no list of arguments has outside its inner brackets.
func (r *respeller) holdsExpressions(bracket int) bool {
	for i := bracket + 1; i < r.tokens[bracket].partner; i++ {
		before, text, after := r.at(i-1).text, r.tokens[i].text, r.at(i+1).text
		starts := i == bracket+1 || before == "," || before == "="
		switch {
		case text == ";", text == "#", text == "@", text == "$", text == "in", text == "=" && after == ">",
			text == ":" && before != ":" && after != ":",
			(text == "?" || text == "%") && starts,
			text == "if" && !starts && before != "else",
			text == "<" && before != ":" && r.tokens[i].start == r.at(i-1).start+len(before):
			return false
		case r.tokens[i].partner != 0:
			if r.at(r.tokens[i].partner-1).text == "." && text == "{" {
				return false // a pattern that ends in ..
			}
			i = r.tokens[i].partner
		}
	}
	return true
}

// modernize removes what is newer than the grammar, or legal only in a macro.
func (r *respeller) modernize(i int) {
	switch text, after := r.tokens[i].text, r.at(i+1).text; {
	case text == "async" && (after == "|" || after == "move" && r.at(i+2).text == "|"),
		text == "safe" && (after == "fn" || after == "static"),
		text == "unsafe" && after == "extern" && (r.at(i+2).text == "{" || strings.HasPrefix(r.at(i+2).text, `"`) && r.at(i+3).text == "{"),
		text == "ref" && r.at(i-1).text == "static":
		r.blank(i, i)
	case text == "raw" && r.at(i-1).text == "&" && (after == "const" || after == "mut"),
		text == "<" && after == ">":
		r.blank(i, i+1)
	}
}
