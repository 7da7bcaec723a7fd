package nav

import (
	"math/bits"
	"slices"
	"strings"

	"coldstart/nav/internal/terms"
)

// wordSet has a bit for each word of a spotter.
type wordSet uint32

// spotter finds a query's words in text, by the same terms as the index.
type spotter struct {
	words []sought
	// starts has a bit for the first two letters of each term sought. Most identifiers hold no such pair, and are never split.
	starts [32]uint32
	known  map[string]wordSet
	stems  terms.Stems
	split  terms.Split
}

// newSpotter seeks the rarest of the words that a file holds.
func newSpotter(words []sought, match *Match) *spotter {
	s := &spotter{known: map[string]wordSet{}, stems: terms.Stems{}}
	for _, word := range words {
		holds := func(list []string) bool { return slices.Contains(list, word.Text) }
		if len(s.words) == 32 || !holds(match.Defines) && !holds(match.Mentions) && !holds(match.InPath) {
			continue
		}
		s.words = append(s.words, word)
		for _, spelling := range word.spellings {
			s.starts[spelling[0][0]&31] |= 1 << (spelling[0][1] & 31)
		}
	}
	return s
}

func (s *spotter) weight(set wordSet) (sum float32) {
	for ; set != 0; set &= set - 1 {
		sum += s.words[bits.TrailingZeros32(uint32(set))].idf
	}
	return sum
}

func (s *spotter) mayHold(identifier string) bool {
	for i := 0; i+1 < len(identifier); i++ {
		c, next := identifier[i], identifier[i+1]
		insideWord := i > 0 && c >= 'a' && identifier[i-1] >= 'a'
		if c >= 0x80 || next == '_' && (i == 0 || identifier[i-1] == '_') || !insideWord && s.starts[c&31]&(1<<(next&31)) != 0 {
			return true
		}
	}
	return false
}

func (s *spotter) inIdentifier(identifier string) wordSet {
	if !s.mayHold(identifier) {
		return 0
	}
	set, ok := s.known[identifier]
	if ok {
		return set
	}
	s.split = s.stems.Split(identifier, s.split)
	held := s.split.Joined(s.split.Words)
	lacks := func(term string) bool { return !slices.Contains(held, term) }
	for i, word := range s.words {
		if slices.ContainsFunc(word.spellings, func(spelling []string) bool { return !slices.ContainsFunc(spelling, lacks) }) {
			set |= 1 << i
		}
	}
	s.known[identifier] = set
	return set
}

func (s *spotter) inText(text string) (set wordSet) {
	for _, identifier := range terms.Identifiers(text) {
		set |= s.inIdentifier(identifier)
	}
	return set
}

// lines gives the lines of a text that hold a word, each with the column of its rarest.
func (s *spotter) lines(text string) (lines []hitLine) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		hit := hitLine{number: number, text: line}
		for column, identifier := range terms.Identifiers(line) {
			set := s.inIdentifier(identifier)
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
