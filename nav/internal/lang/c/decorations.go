package c

import (
	"slices"
	"strings"

	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

const (
	specifiers spec.Words = "static extern inline virtual explicit friend typedef const constexpr consteval " +
		"constinit volatile mutable " +
		"register thread_local _Noreturn struct class union enum typename final"
	builtinTypes spec.Words = "void char short int long float double signed unsigned bool auto"
	// These follow a macro that stands alone, and never a type.
	starters   spec.Words = "public private protected namespace template typedef extern using class struct static }"
	qualifiers spec.Words = ") ] const noexcept override final &"
	maxNesting            = 64
)

// decorations removes macros from declarations, as in `class EXPORT Db` and `int n GUARDED_BY(mutex);`.
type decorations struct {
	tokens lex.Tokens
	out    []byte
}

// isMacro judges by convention: capitals, or two leading underscores.
func isMacro(t lex.Token) bool {
	if !t.IsWord() || len(t.Text) <= 2 || t.Text[0] <= '9' {
		return false
	}
	return strings.HasPrefix(t.Text, "__") || strings.ToUpper(t.Text) == t.Text
}

// declarations visits those between two tokens, and those in the namespaces and types among them.
func (d *decorations) declarations(from, to, depth int) {
	for i := from; i < to && depth < maxNesting; {
		if text := d.tokens[i].Text; text[0] == '#' || text == ";" {
			i++
			continue
		}
		i = d.head(i, to)
		function := false
		for ; i < to && !spec.Words("; { =").Has(d.tokens[i].Text) && !d.endsLabel(i); i = d.tokens.After(i) {
			if function && isMacro(d.tokens[i]) && d.trails(i) {
				d.tokens.Blank(d.out, i, d.afterMacro(i)-1)
				i = d.afterMacro(i) - 1
			}
			function = function || d.tokens[i].Text == "(" || d.tokens[i].Text == "["
		}
		if d.tokens.At(i).Text == "{" && !function {
			d.declarations(i+1, d.tokens[i].Partner, depth+1)
		}
		for d.tokens.At(i).Text == "=" && i < to {
			for i++; i < to && !spec.Words("; { =").Has(d.tokens[i].Text); {
				i = d.tokens.After(i)
			}
		}
		i = d.tokens.After(i)
	}
}

func (d *decorations) endsLabel(i int) bool {
	return d.tokens[i].Text == ":" && spec.Words("public private protected").Has(d.tokens.At(i-1).Text)
}

// trails reports whether a macro follows the parameters of a function, or another such macro.
func (d *decorations) trails(i int) bool {
	before := d.tokens.At(i - 1)
	return qualifiers.Has(before.Text) || d.out[before.Start] == ' '
}

func (d *decorations) afterMacro(i int) int {
	if d.tokens.At(i+1).Text == "(" && d.tokens[i+1].Partner != 0 {
		return d.tokens[i+1].Partner + 1
	}
	return i + 1
}

// head reads a declaration up to its name, and returns the token after that. A type and a name are two words,
// and where there are more the macros among them go.
func (d *decorations) head(i, to int) int {
	var macros []int
	words, builtin, tagged := 0, false, false
	for ; i < to; i++ {
		t, next := d.tokens[i], d.tokens.At(d.afterMacro(i))
		switch {
		case isMacro(t) && words == 0 && !tagged && standsAlone(t, next):
			d.tokens.Blank(d.out, i, d.afterMacro(i)-1)
			return d.afterMacro(i) - 1
		case t.Text == "<":
			i = d.closingAngle(i, to)
		case t.Text == ":" && next.Text == ":":
			words, i = max(words-1, 0), i+1
		case spec.Words("* & ~ template").Has(t.Text), t.Text[0] == '"':
		case specifiers.Has(t.Text):
			tagged = tagged || t.Text == "class" || t.Text == "struct"
		case builtinTypes.Has(t.Text):
			if !builtin {
				words, builtin = words+1, true
			}
		case isMacro(t) && (words >= 2 || d.tokens.At(i+1).Text != "(" || isName(next)):
			words, macros = words+1, append(macros, i)
			i = d.afterMacro(i) - 1
		case t.IsWord():
			words++
		default:
			forward := t.Text == ";" && d.tokens.At(i-3).Text == "class"
			if tagged && (t.Text == "{" || t.Text == ":" || forward) {
				words++ // a type's own declaration has only the name
			}
			d.dropMacros(macros, words-2)
			return i
		}
	}
	return i
}

// dropMacros removes some of the macros, first those that look least like a type.
func (d *decorations) dropMacros(macros []int, surplus int) {
	likeness := func(i int) int {
		text := d.tokens[i].Text
		if strings.Contains(text, "API") || strings.Contains(text, "EXPORT") || strings.Contains(text, "CALL") ||
			d.afterMacro(i) > i+1 {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(macros, func(a, b int) int { return likeness(a) - likeness(b) })
	for _, i := range macros[:min(max(surplus, 0), len(macros))] {
		d.tokens.Blank(d.out, i, d.afterMacro(i)-1)
	}
}

// closingAngle is the end of a list of template arguments, or its start if it is none.
func (d *decorations) closingAngle(start, to int) int {
	for i, depth := start, 0; i < to && d.tokens[i].Text != ";" && d.tokens[i].Text != "{"; i = d.tokens.After(i) {
		switch d.tokens[i].Text {
		case "<":
			depth++
		case ">":
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return start
}

// standsAlone reports whether a macro ends its line, and something new starts after it.
func standsAlone(macro, next lex.Token) bool {
	return next.Line > macro.Line && (starters.Has(next.Text) || next.Text == "" || next.Text[0] == '#')
}

// isName reports whether a token can be the name of a type or of what is declared.
func isName(t lex.Token) bool { return t.IsWord() && !qualifiers.Has(t.Text) }
