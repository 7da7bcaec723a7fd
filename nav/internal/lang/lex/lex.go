// Package lex cuts source into tokens, for languages that are read without a grammar or respelled for one.
package lex

import (
	"strings"
	"unicode/utf8"

	"coldstart/nav/internal/lang/spec"
)

// Token is a word, a literal or one byte of punctuation.
type Token struct {
	Text        string
	Start, Line int
	Partner     int // the token that closes the bracket that this one opens, or 0
}

// End is the offset after a token.
func (t Token) End() int { return t.Start + len(t.Text) }

// EndLine is the last line of a token.
func (t Token) EndLine() int { return t.Line + strings.Count(strings.TrimSuffix(t.Text, "\n"), "\n") }

// IsWord reports whether a token is a name, a keyword or a number.
func (t Token) IsWord() bool { return t.Text != "" && WordLength(t.Text) == len(t.Text) }

// Tokens are those of a source, in order.
type Tokens []Token

// At is a token, or the zero one beyond either end.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{}
	}
	return t[i]
}

// ByLine yields the text of each token with the line on which it starts.
func (t Tokens) ByLine(yield func(int, string) bool) {
	for _, token := range t {
		if !yield(token.Line, token.Text) {
			return
		}
	}
}

// After is the token that follows one, or follows the bracket that it opens.
func (t Tokens) After(i int) int { return max(i, t.At(i).Partner) + 1 }

// Blank removes the tokens from one to another, and what lies between them, from a copy of the source.
func (t Tokens) Blank(source []byte, first, last int) {
	spec.Blank(source[t[first].Start:t[last].End()])
}

// Rules give the length of the comment or the literal that a text starts with, or 0.
type Rules struct {
	Comment, Literal func(text string) int
}

// Cut leaves out comments and white space, and pairs the brackets.
func (r Rules) Cut(source string) Tokens {
	tokens := make(Tokens, 0, len(source)/8)
	var open []int
	for at, line, length := 0, 1, 0; at < len(source); at += length {
		rest := source[at:]
		length = 1
		if rest[0] > ' ' {
			length = r.Comment(rest)
		}
		if length == 0 {
			length = r.Literal(rest)
			if length == 0 {
				length = max(WordLength(rest), 1)
			}
			switch rest[:length] {
			case "(", "[", "{":
				open = append(open, len(tokens))
			case ")", "]", "}":
				if last := len(open) - 1; last >= 0 {
					tokens[open[last]].Partner, open = len(tokens), open[:last]
				}
			}
			tokens = append(tokens, Token{Text: rest[:length], Start: at, Line: line})
		}
		line += strings.Count(rest[:length], "\n")
	}
	return tokens
}

// WordLength is the length of the word that a text starts with.
func WordLength(text string) int {
	for i := range len(text) {
		c := text[i]
		digit, letter := '0' <= c && c <= '9', 'a' <= c|0x20 && c|0x20 <= 'z'
		if !digit && !letter && c != '_' && c < utf8.RuneSelf {
			return i
		}
	}
	return len(text)
}

// Through is the end of the first closer at or after an offset, or else of the text.
func Through(text string, from int, closer string) int {
	if i := strings.Index(text[min(from, len(text)):], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

// Between measures a text that starts with opener, up to and with its closer.
func Between(text, opener, closer string) int {
	if !strings.HasPrefix(text, opener) {
		return 0
	}
	return Through(text, len(opener), closer)
}

// Quoted measures a text that starts with a quote, in which a backslash escapes.
func Quoted(text, quote string) int {
	if !strings.HasPrefix(text, quote) {
		return 0
	}
	for i := len(quote); i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
	}
	return len(text)
}

// SlashComment measures a comment as C writes them.
func SlashComment(text string) int { return max(Between(text, "//", "\n"), Between(text, "/*", "*/")) }

// NestedComment is SlashComment for languages in which one block comment can hold another.
func NestedComment(text string) int {
	if !strings.HasPrefix(text, "/*") {
		return Between(text, "//", "\n")
	}
	for i, depth := 0, 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
			if depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// Interpolated is Quoted for a text whose ${…} may hold quotes of their own.
func Interpolated(text, quote string) int {
	if !strings.HasPrefix(text, quote) {
		return 0
	}
	closers := []string{quote}
	for i := len(quote); i < len(text); i++ {
		switch rest, closer := text[i:], closers[len(closers)-1]; {
		case rest[0] == '\\' || strings.HasPrefix(rest, "$${"):
			i++
		case strings.HasPrefix(rest, closer):
			i, closers = i+len(closer)-1, closers[:len(closers)-1]
			if len(closers) == 0 {
				return i + 1
			}
		case strings.HasPrefix(rest, "${"):
			i, closers = i+1, append(closers, "}")
		case closer == "}" && rest[0] == '{':
			closers = append(closers, "}")
		case closer == "}" && (rest[0] == '"' || rest[0] == '\''):
			closers = append(closers, rest[:1])
		}
	}
	return len(text)
}

// HashComment measures a comment from # to the end of its line.
func HashComment(text string) int { return Between(text, "#", "\n") }
