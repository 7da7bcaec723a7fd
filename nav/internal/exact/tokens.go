package exact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/terms"
)

// mostTokens bounds how much of a title is searched for exactly.
const mostTokens = 40

// token is a run of the title without blanks, or a quoted phrase.
type token struct {
	text   string // without its quotes, and the punctuation of the sentence around it
	quoted bool
	first  bool // it begins a sentence, which may be why it has a capital
}

func tokensOf(query *rank.Query) (tokens []token) {
	rest := query.Text
	if query.IsReport() {
		rest, _, _ = strings.Cut(rest, "\n")
	}
	alone := !strings.ContainsFunc(rest, unicode.IsSpace)
	for first := true; len(tokens) < mostTokens; {
		rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
		if rest == "" {
			break
		}
		if phrase, after, ok := cutQuoted(rest); ok {
			tokens, rest, first = append(tokens, token{text: phrase, quoted: true}), after, false
			continue
		}
		end := strings.IndexFunc(rest+" ", unicode.IsSpace)
		word := rest[:end]
		if !alone {
			word = withoutSentence(word)
		}
		if word != "" {
			tokens = append(tokens, token{text: word, first: first})
		}
		first, rest = strings.ContainsAny(rest[end-1:end], ".:!?"), rest[end:]
	}
	return tokens
}

// cutQuoted takes a quoted phrase off the start of a text.
func cutQuoted(text string) (phrase, rest string, ok bool) {
	for _, quotes := range [...][2]string{{`"`, `"`}, {"`", "`"}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		inside, opened := strings.CutPrefix(strings.TrimPrefix(text, "("), quotes[0])
		phrase, rest, closed := strings.Cut(inside, quotes[1])
		next, _ := utf8.DecodeRuneInString(rest)
		isWhole := strings.TrimSpace(phrase) != "" && !strings.Contains(phrase, "\n") && !terms.IsNameRune(next)
		if opened && closed && isWhole {
			return phrase, strings.TrimLeft(rest, ".,;:!?)"), true
		}
	}
	return "", text, false
}

// withoutSentence takes from a word what belongs to the sentence: a full stop, a possessive, half a pair of brackets.
func withoutSentence(word string) string {
	word = strings.TrimSuffix(strings.TrimRight(word, ".,;:!?"), "'s")
	open := strings.Count(word, "(") - strings.Count(word, ")")
	if strings.HasPrefix(word, "(") && (open > 0 || strings.HasSuffix(word, ")")) {
		word, open = word[1:], open-1
	}
	if open < 0 {
		word = strings.TrimSuffix(word, ")")
	}
	return word
}

func isIdentifier(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return !terms.IsNameRune(r) })
}
