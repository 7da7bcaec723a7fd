package scala

import (
	"strings"

	"coldstart/nav/internal/lang/respell"
)

// prepare mends `f(() =>⏎ body, next)`. The grammar takes the body for an indented block, which a comma cannot end,
// unless a comment stands before it.
func prepare(source string) string {
	if !strings.Contains(source, "=>\n") {
		return source
	}
	const comment = "/**/"
	s := respell.New(source)
	for at, line := range s.Lines() {
		body := at + len(line) + 1
		if strings.HasSuffix(line, "=>") &&
			strings.HasPrefix(source[min(body, len(source)):], "    ") && endsAtComma(s, body) {
			s.Put(body, body+len(comment), comment)
		}
	}
	return string(s.Text)
}

// endsAtComma reports whether a comma follows outside brackets, before any closing bracket or another case.
func endsAtComma(s *respell.Source, from int) bool {
	const reach = 2000
	for i := from; i < min(len(s.Code), from+reach); i++ {
		switch s.Code[i] {
		case '(', '[', '{':
			i = max(i, s.Closing(i)-1)
		case ',':
			return true
		case ')', ']', '}':
			return false
		case ' ', '\n':
			rest := s.Code[i+1:]
			if strings.HasPrefix(rest, "case ") || strings.HasPrefix(rest, "def ") || strings.HasPrefix(rest, "val ") {
				return false
			}
		}
	}
	return false
}
