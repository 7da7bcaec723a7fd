package blocks

import (
	"math"
	"slices"

	"coldstart/nav/internal/terms"
)

// hit is one occurrence of a term of the query.
type hit struct {
	line int32
	term int32
	at   int32 // the offset of its identifier in the text
}

const (
	noTerm = -1
	// shortStem is the length up to which stemming may have changed a term's third letter.
	shortStem = 4
)

// vocabulary numbers the terms of a query.
type vocabulary struct {
	terms   map[string]int32
	phrases map[[2]int32]int32
	// starts has, by the first two letters of each term, a bit for its third. Most identifiers hold no such start, and are never split.
	starts [32][32]uint32
}

func newVocabulary(question *Question) *vocabulary {
	v := &vocabulary{terms: make(map[string]int32, len(question.Terms)), phrases: map[[2]int32]int32{}}
	for i, term := range question.Terms {
		v.terms[term.Text] = int32(i)
		switch text := term.Text; {
		case len(text) > shortStem:
			v.starts[text[0]&31][text[1]&31] |= 1 << (text[2] & 31)
		case len(text) > 1:
			v.starts[text[0]&31][text[1]&31] = math.MaxUint32
		}
	}
	for _, phrase := range question.Phrases {
		v.phrases[[2]int32{v.number(phrase.Before), v.number(phrase.After)}] = v.number(phrase.Term())
	}
	return v
}

func (v *vocabulary) number(term string) int32 {
	if number, ok := v.terms[term]; ok {
		return number
	}
	return noTerm
}

// mayHold reports whether a word of an identifier begins as some term does.
func (v *vocabulary) mayHold(identifier string) bool {
	before := byte(0)
	for i := 0; i+1 < len(identifier); i++ {
		c := identifier[i]
		if c >= 0x80 {
			return true
		}
		insideWord := c >= 'a' && before >= 'a'
		third := identifier[min(i+2, len(identifier)-1)]
		if !insideWord && v.starts[c&31][identifier[i+1]&31]&(1<<(third&31)) != 0 {
			return true
		}
		before = c
	}
	return false
}

// matcher finds a vocabulary's terms in text, as the index would. It serves one goroutine.
type matcher struct {
	*vocabulary
	known map[string]identifierTerms
	stems terms.Stems
	split terms.Split
}

// identifierTerms is what one identifier holds of the query.
type identifierTerms struct {
	held           []int32
	first, last    int32 // the terms of its first and last word
	words, matched int   // how many words it has, and how many of them are terms
}

func newMatcher(v *vocabulary) *matcher {
	return &matcher{vocabulary: v, known: make(map[string]identifierTerms, 512), stems: terms.Stems{}}
}

func (m *matcher) termsOf(identifier string) identifierTerms {
	if !m.mayHold(identifier) {
		return identifierTerms{first: noTerm, last: noTerm}
	}
	found, ok := m.known[identifier]
	if ok {
		return found
	}
	m.split = m.stems.Split(identifier, m.split)
	found = identifierTerms{first: noTerm, last: noTerm, words: len(m.split.Words)}
	m.split.Words = m.split.Joined(m.split.Words)
	for i, text := range m.split.Words {
		term := m.number(text)
		if term == noTerm {
			continue
		}
		if !slices.Contains(found.held, term) {
			found.held = append(found.held, term)
		}
		if i == 0 {
			found.first = term
		}
		if i == found.words-1 {
			found.last = term
		}
		if i < found.words {
			found.matched++
		}
	}
	m.known[identifier] = found
	return found
}

// hits finds the terms in a text, in order. Two words in a row also give the term of their phrase.
func (m *matcher) hits(text string, lineStarts []int32) (hits []hit) {
	line, previous := int32(1), int32(noTerm)
	for at, identifier := range terms.Identifiers(text) {
		found := m.termsOf(identifier)
		if len(found.held) > 0 {
			for int(lineStarts[line]) <= at {
				line++
			}
			for _, term := range found.held {
				hits = append(hits, hit{line, term, int32(at)})
			}
		}
		if previous != noTerm && found.first != noTerm {
			if phrase, ok := m.phrases[[2]int32{previous, found.first}]; ok {
				hits = append(hits, hit{line, phrase, int32(at)})
			}
		}
		previous = found.last
	}
	return hits
}
