// Package respell helps a language with C's comments and strings to rewrite what its grammar misreads.
package respell

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"coldstart/nav/internal/lang/spec"
)

// Source is a text that is being rewritten in place.
type Source struct {
	Code string // the original, with comments and the insides of strings blanked
	Text []byte
}

// New prepares a source. A string that is left open ends with its line, unless it has three quotes.
func New(source string) *Source {
	code := []byte(source)
	for at := 0; at < len(source); {
		skip := strings.IndexAny(source[at:], `/"'`)
		if skip < 0 {
			break
		}
		at += skip
		length, kept := literal(source[at:])
		spec.Blank(code[at+kept : at+max(length-kept, kept)])
		at += length
	}
	return &Source{Code: string(code), Text: []byte(source)}
}

// literal measures the comment or string at the start of a text, and the quotes at each end of it.
func literal(text string) (length, quotes int) {
	until := func(from int, end string) int {
		if i := strings.Index(text[from:], end); i >= 0 {
			return from + i + len(end)
		}
		return len(text)
	}
	switch {
	case strings.HasPrefix(text, "//"):
		return until(2, "\n"), 0
	case strings.HasPrefix(text, "/*"):
		return until(2, "*/"), 0
	case strings.HasPrefix(text, `"""`), strings.HasPrefix(text, "'''"):
		return until(3, text[:3]), 1
	case text[0] == '/':
		return 1, 1
	}
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return i + 1, 1
		} else if text[i] == '\\' {
			i++
		}
	}
	return 1, 1
}

// Lines yields each line of code, without its line break, and where it starts.
func (s *Source) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := 0
		for line := range strings.Lines(s.Code) {
			if !yield(at, strings.TrimSuffix(line, "\n")) {
				return
			}
			at += len(line)
		}
	}
}

// Put writes a text over the start of a stretch, and blanks the rest of it.
func (s *Source) Put(from, to int, text string) {
	spec.Blank(s.Text[from:to])
	copy(s.Text[from:to], text)
}

// Closing gives the offset after the bracket that closes the one at an offset, or that offset if none does.
func (s *Source) Closing(at int) int {
	depth := 0
	for i := at; i < len(s.Code); i++ {
		switch s.Code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		}
	}
	return at
}

// Rule puts With in place of the first group of Pattern, in the lines of code that hold Hint.
// The hint spares the other lines the regular expression.
type Rule struct {
	Hint, Pattern, With string
	Within              string     // a pattern to look for inside the group, whose own first group is replaced instead
	Except              spec.Words // texts of the group that stay
	Multiline           bool       // Pattern sees the whole code
}

var compiled sync.Map

// Regexp compiles a pattern when it is first needed, so that start-up does not pay for it.
func Regexp(pattern string) *regexp.Regexp {
	known, ok := compiled.Load(pattern)
	if !ok {
		known, _ = compiled.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return known.(*regexp.Regexp)
}

// Apply follows some rules, and gives the whole text.
func (s *Source) Apply(rules []Rule) string {
	for _, rule := range rules {
		for at := 0; at < len(s.Code); {
			hint := strings.Index(s.Code[at:], rule.Hint)
			if hint < 0 {
				break
			}
			start := strings.LastIndexByte(s.Code[:at+hint], '\n') + 1
			line, _, _ := strings.Cut(s.Code[start:], "\n")
			if rule.Multiline {
				start, line = 0, s.Code
			}
			for _, groups := range Regexp(rule.Pattern).FindAllStringSubmatchIndex(line, -1) {
				s.replace(start+groups[2], start+groups[3], rule)
			}
			at = start + len(line) + 1
		}
	}
	return string(s.Text)
}

func (s *Source) replace(from, to int, rule Rule) {
	switch text := s.Code[from:to]; {
	case rule.Except.Has(text):
	case rule.Within == "":
		s.Put(from, to, rule.With)
	default:
		for _, groups := range Regexp(rule.Within).FindAllStringSubmatchIndex(text, -1) {
			s.Put(from+groups[2], from+groups[3], rule.With)
		}
	}
}
