// Package terms turns text into the terms that are indexed and asked for: the stemmed words of each identifier,
// each pair of them, and the identifier as a whole. So getUserName, get_user_name and "user name" meet.
package terms

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Version changes whenever the terms of a text do.
const Version = 1

// longest is the length in bytes past which a run of letters is data rather than a name.
const longest = 120

// Identifiers yields each run of letters, digits and underscores with its offset. A script that is written
// without spaces gives runs of its own.
func Identifiers(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			start := at
			if c := text[at]; c < utf8.RuneSelf && !isASCIIWord(c) {
				at++
				continue
			}
			for at < len(text) && isASCIIWord(text[at]) {
				at++
			}
			if at < len(text) && text[at] >= utf8.RuneSelf {
				at = endOfRun(text, start)
				if at == start {
					_, size := utf8.DecodeRuneInString(text[at:])
					at += size
					continue
				}
			}
			if at-start > 1 && !yield(start, text[start:at]) {
				return
			}
		}
	}
}

func isASCIIWord(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' }

func endOfRun(text string, start int) int {
	first, _ := utf8.DecodeRuneInString(text[start:])
	for i, r := range text[start:] {
		inWord := IsNameRune(r) || i > 0 && unicode.IsMark(r)
		if !inWord || isUnspaced(r) != isUnspaced(first) {
			return start + i
		}
	}
	return len(text)
}

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer,
}

func isUnspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unspacedScripts...))
}

// Words appends the words of an identifier as they are written: HTTP, Server and 2 for HTTPServer2.
// An unspaced run gives each character and each pair of neighbours.
func Words(into []string, identifier string) []string {
	if first, _ := utf8.DecodeRuneInString(identifier); isUnspaced(first) {
		previous := -1
		for at, r := range identifier {
			into = append(into, identifier[at:at+utf8.RuneLen(r)])
			if previous >= 0 {
				into = append(into, identifier[previous:at+utf8.RuneLen(r)])
			}
			previous = at
		}
		return into
	}
	if len(identifier) > longest {
		return into
	}
	start, before := 0, '_'
	for at, r := range identifier {
		if r == '_' || before == '_' || beginsWord(before, r, identifier[at+utf8.RuneLen(r):]) {
			if before != '_' {
				into = append(into, identifier[start:at])
			}
			start = at
		}
		before = r
	}
	if before != '_' {
		into = append(into, identifier[start:])
	}
	return into
}

func beginsWord(before, r rune, rest string) bool {
	if unicode.IsDigit(before) != unicode.IsDigit(r) {
		return true
	}
	if !unicode.IsUpper(r) {
		return false
	}
	if !unicode.IsUpper(before) {
		return true
	}
	// The last capital of a run begins the next word, unless a plural's s is all that follows: URLs.
	next, size := utf8.DecodeRuneInString(rest)
	afterNext, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(next) && (next != 's' || unicode.IsLower(afterNext))
}

// Stem is the term of one word.
func Stem(word string) string {
	word = strings.ToLower(word)
	if len(word) < 4 {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// Whole is the term of a name taken as one word, whatever its case and separators.
func Whole(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Split is the terms of one identifier.
type Split struct {
	Words []string // the stem of each word
	Pairs []string // those of each two neighbours joined, by which UserName is found in getUserName
	Whole string   // for a compound
}

// Stems remembers the stems of words. A nil one remembers nothing.
type Stems map[string]string

// Split gives the terms of an identifier, using the memory of an earlier result.
func (s Stems) Split(identifier string, reuse Split) Split {
	split := Split{Words: Words(reuse.Words[:0], identifier), Pairs: reuse.Pairs[:0]}
	first, _ := utf8.DecodeRuneInString(identifier)
	for i, word := range split.Words {
		stem, ok := s[word]
		if !ok {
			stem = Stem(word)
			if s != nil {
				s[word] = stem
			}
		}
		split.Words[i] = stem
		if i > 0 && !isUnspaced(first) {
			split.Pairs = append(split.Pairs, split.Words[i-1]+stem)
		}
	}
	if len(split.Pairs) > 0 {
		split.Whole = Whole(identifier)
	}
	split.Words = slices.DeleteFunc(split.Words, func(word string) bool { return len(word) < 2 })
	return split
}

// Joined appends the pairs, and the whole if it is none of them.
func (s Split) Joined(into []string) []string {
	into = append(into, s.Pairs...)
	if s.Whole != "" && s.Whole != s.Pairs[0] {
		into = append(into, s.Whole)
	}
	return into
}

// Of gives all terms of a text in order, with repeats.
func Of(text string) []string {
	var all []string
	for _, identifier := range Identifiers(text) {
		split := Stems(nil).Split(identifier, Split{})
		all = split.Joined(append(all, split.Words...))
	}
	return all
}

// Memo is Of for many texts that share their words. It is not safe for concurrent use.
type Memo map[string][]string

// Of gives all terms of a text in order, with repeats.
func (m Memo) Of(text string) []string {
	var all []string
	for _, identifier := range Identifiers(text) {
		known, ok := m[identifier]
		if !ok {
			identifier = strings.Clone(identifier)
			known = Of(identifier)
			m[identifier] = known
		}
		all = append(all, known...)
	}
	return all
}
