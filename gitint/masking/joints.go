package masking

import "strings"

// A joint is what stands between a name and its value.
type joint int

const (
	noJoint joint = iota
	// assigned is name = value, in any syntax.
	assigned
	// adjacent is a value that may as well be the next item of a list, another argument, or a word of a sentence.
	adjacent
	// element is <name>value</name>.
	element
)

// jointAt gives the joint after a name, and the offset after it.
func (s *scanner) jointAt(start, end int) (j joint, valueAt int) {
	text := s.text
	at := end + span(text[end:min(len(text), end+3)], func(c byte) bool { return isQuote(c) || c == '[' || c == ']' || c == '\\' })
	closed := at > end
	blanks := span(text[at:], isBlank)
	at += blanks
	rest := text[at:]
	skip := func(n int) int { return at + n + span(rest[n:], isBlank) }
	switch {
	case rest == "":
	case rest[0] == '\n':
		if next := strings.TrimLeft(rest, "\n "); strings.HasPrefix(next, "value: ") && s.settings {
			return assigned, skip(len(rest) - len(next) + len("value:"))
		}
	case closed && hasAnyPrefix(rest, "value=", "Value="):
		return assigned, skip(len("value="))
	case hasAnyPrefix(rest, "==", "!="):
		return adjacent, skip(2 + span(rest[2:], func(c byte) bool { return c == '=' }))
	case hasAnyPrefix(rest, ":=", "=>", "?=", ":-", "||", "??"):
		return assigned, skip(2)
	case rest[0] == '=':
		return assigned, s.pastLineBreak(skip(1))
	case rest[0] == ':' && !strings.HasPrefix(rest, "::"):
		if closed && strings.HasSuffix(strings.TrimRight(s.before(start), `"'`), "? ") {
			return noJoint, 0 // shown ? "password" : "text"
		}
		return assigned, s.pastType(skip(1))
	case rest[0] == ',' && closed, rest[0] == '(' && !closed:
		return adjacent, skip(1)
	case rest[0] == '>' && start > 0 && text[start-1] == '<':
		return element, at + 1
	case blanks > 0 && !closed:
		if past := s.pastType(at); past > at {
			return assigned, past
		}
		return adjacent, at
	}
	return noJoint, 0
}

var stringTypes = [...]string{"str =", "string =", "String =", "&str =", "&'static str =", "Optional[str] =", "str | None ="}

// pastType passes over the type in password: str = "…".
func (s *scanner) pastType(at int) int {
	for _, name := range stringTypes {
		if strings.HasPrefix(s.text[at:], name) {
			return at + len(name) + span(s.text[at+len(name):], isBlank)
		}
	}
	return s.pastLineBreak(at)
}

// pastLineBreak follows a formatter that has put a quoted value on the next line.
func (s *scanner) pastLineBreak(at int) int {
	next := at + 1 + span(s.text[min(at+1, len(s.text)):], isBlank)
	if next < len(s.text) && s.text[at] == '\n' && (s.text[next] == '"' || s.text[next] == '\'') && !s.settings {
		return next
	}
	return at
}

// valueAt reads a quoted or a bare value, within its line.
func (s *scanner) valueAt(at int) (start int, value string, quoted bool) {
	rest := s.after(at)
	for _, wrapper := range [...]string{`[]byte("`, `"""`, `'''`} {
		if strings.HasPrefix(rest, wrapper) {
			at, rest = at+len(wrapper)-1, rest[len(wrapper)-1:]
		}
	}
	if len(rest) > 1 && (rest[0] == '\\' || rest[0] == 'b' || rest[0] == 'r' || rest[0] == '@') && isQuote(rest[1]) {
		at, rest = at+1, rest[1:]
	}
	if rest != "" && isQuote(rest[0]) {
		value, _, closed := strings.Cut(rest[1:], rest[:1])
		if !closed {
			return at, "", false
		}
		return at + 1, strings.TrimSuffix(value, `\`), true
	}
	n := span(rest, func(c byte) bool { return c > ' ' && !isQuote(c) && c != ';' && c != ',' && c != '<' && c != '\\' })
	if strings.HasSuffix(rest[:n], Mark) {
		return at, rest[:n], false
	}
	return at, strings.TrimRight(rest[:n], ".:)}]"), false
}
