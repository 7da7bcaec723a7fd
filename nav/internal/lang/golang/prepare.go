package golang

import (
	"strings"

	"coldstart/nav/internal/lang/lex"
)

// prepare shows the grammar a method's type parameters, which it does not know, as its first parameters.
// Fingerprints then still cover them.
func prepare(source string) string {
	var out []byte
	for at := 0; ; {
		found := strings.Index(source[at:], "\nfunc (")
		if found < 0 {
			break
		}
		at += found + 1
		line, _, _ := strings.Cut(source[at:], "\n")
		receiver, name, _ := strings.Cut(line, ") ")
		if name == "" || !strings.HasPrefix(name[lex.WordLength(name):], "[") {
			continue
		}
		open := at + len(receiver) + len(") ") + lex.WordLength(name)
		if end := closingBracket(source, open); end > 0 && strings.HasPrefix(source[end:], "](") {
			if out == nil {
				out = []byte(source)
			}
			out[open], out[end], out[end+1] = '(', ',', ' '
			if strings.HasSuffix(strings.TrimSpace(source[open:end]), ",") {
				out[end] = ' '
			}
		}
	}
	if out == nil {
		return source
	}
	return string(out)
}

// closingBracket finds the "]" of the "[" at an offset, or gives -1.
func closingBracket(source string, open int) int {
	const longest = 1000
	for i, depth := open, 0; i < min(len(source), open+longest); i++ {
		switch source[i] {
		case '[':
			depth++
		case ']':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}
