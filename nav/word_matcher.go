package nav

import (
	"math/bits"
	"slices"
	"strings"

	"coldstart/nav/internal/terms"
)

// wordSet has a bit for each word of a wordMatcher.
type wordSet uint32

// wordMatcher finds a query's words in text, by the same terms as the index.
type wordMatcher struct {
	words []queryWord
	// starts has a bit for the first two letters of each of their terms. Most identifiers hold no such pair, and are never split.
	starts [32]uint32
	known  map[string]wordSet
	stems  terms.Stems
	split  terms.Split
}

// newWordMatcher seeks the rarest of the words that a file holds.
func newWordMatcher(words []queryWord, match *Match) *wordMatcher {
	m := &wordMatcher{known: map[string]wordSet{}, stems: terms.Stems{}}
	for _, word := range words {
		holds := func(list []string) bool { return slices.Contains(list, word.Text) }
		if len(m.words) == 32 || !holds(match.Defines) && !holds(match.Mentions) && !holds(match.InPath) {
			continue
		}
		m.words = append(m.words, word)
		for _, spelling := range word.spellings {
			m.starts[spelling[0][0]&31] |= 1 << (spelling[0][1] & 31)
		}
	}
	return m
}

func (m *wordMatcher) weight(set wordSet) (sum float32) {
	for ; set != 0; set &= set - 1 {
		sum += m.words[bits.TrailingZeros32(uint32(set))].idf
	}
	return sum
}

func (m *wordMatcher) mayHold(identifier string) bool {
	for i := 0; i+1 < len(identifier); i++ {
		c, next := identifier[i], identifier[i+1]
		insideWord := i > 0 && c >= 'a' && identifier[i-1] >= 'a'
		isOneLetterWord := next == '_' && (i == 0 || identifier[i-1] == '_')
		if c >= 0x80 || isOneLetterWord || !insideWord && m.starts[c&31]&(1<<(next&31)) != 0 {
			return true
		}
	}
	return false
}

func (m *wordMatcher) inIdentifier(identifier string) wordSet {
	if !m.mayHold(identifier) {
		return 0
	}
	set, ok := m.known[identifier]
	if ok {
		return set
	}
	m.split = m.stems.Split(identifier, m.split)
	held := m.split.Joined(m.split.Words)
	lacks := func(term string) bool { return !slices.Contains(held, term) }
	for i, word := range m.words {
		if slices.ContainsFunc(word.spellings, func(spelling []string) bool { return !slices.ContainsFunc(spelling, lacks) }) {
			set |= 1 << i
		}
	}
	m.known[identifier] = set
	return set
}

func (m *wordMatcher) inText(text string) (set wordSet) {
	for _, identifier := range terms.Identifiers(text) {
		set |= m.inIdentifier(identifier)
	}
	return set
}

// lines gives the lines of a text that hold a word, each with the column of its rarest.
func (m *wordMatcher) lines(text string) (lines []hitLine) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		hit := hitLine{number: number, text: line}
		for column, identifier := range terms.Identifiers(line) {
			set := m.inIdentifier(identifier)
			if bits.TrailingZeros32(uint32(set)) < bits.TrailingZeros32(uint32(hit.words)) {
				hit.column = column
			}
			hit.words |= set
		}
		if hit.words != 0 {
			lines = append(lines, hit)
		}
	}
	return lines
}
