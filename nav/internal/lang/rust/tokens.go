package rust

import (
	"strings"
	"unicode/utf8"
)

// token is a word, a literal or one byte of punctuation.
type token struct {
	text    string
	start   int
	partner int // the token that closes the bracket that this one opens, or 0
}

func (t token) isWord() bool { return t.text != "" && isWordByte(t.text[len(t.text)-1]) }

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= utf8.RuneSelf
}

// tokenize leaves out comments and white space, and pairs the brackets.
func tokenize(source string) []token {
	tokens := make([]token, 0, len(source)/8)
	var open []int
	for at := 0; at < len(source); {
		rest := source[at:]
		if skipped := skip(rest); skipped > 0 {
			at += skipped
			continue
		}
		switch rest[0] {
		case '(', '[', '{':
			open = append(open, len(tokens))
		case ')', ']', '}':
			if last := len(open) - 1; last >= 0 {
				tokens[open[last]].partner, open = len(tokens), open[:last]
			}
		}
		length := tokenLength(rest)
		tokens = append(tokens, token{text: rest[:length], start: at})
		at += length
	}
	return tokens
}

// skip is the length of the space or comment that a text starts with.
func skip(text string) int {
	switch {
	case text[0] <= ' ':
		return 1
	case strings.HasPrefix(text, "//"):
		return through(text, 0, "\n")
	case !strings.HasPrefix(text, "/*"):
		return 0
	}
	for i, depth := 0, 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func tokenLength(text string) int {
	switch text[0] {
	case '"':
		for i := 1; i < len(text); i++ {
			if text[i] == '\\' {
				i++
			} else if text[i] == '"' {
				return i + 1
			}
		}
		return len(text)
	case '\'':
		_, size := utf8.DecodeRuneInString(text[1:])
		if strings.HasPrefix(text, `'\`) {
			return through(text, 3, "'")
		} else if strings.HasPrefix(text[1+size:], "'") {
			return size + 2
		}
		return 1 // of a lifetime
	}
	length := 0
	for length < len(text) && isWordByte(text[length]) {
		length++
	}
	if word := text[:length]; word == "r" || word == "br" || word == "cr" {
		quoted := strings.TrimLeft(text[length:], "#")
		if quote := len(text) - len(quoted); strings.HasPrefix(quoted, `"`) {
			return through(text, quote+1, `"`+text[length:quote])
		}
	}
	return max(length, 1)
}

// through is the end of the first closer at or after an offset, or else of the text.
func through(text string, from int, closer string) int {
	if i := strings.Index(text[min(from, len(text)):], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}
