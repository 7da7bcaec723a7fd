package rank

import (
	"math"

	"coldstart/nav/internal/terms"
)

// Term is a term of a query.
type Term struct {
	Text        string
	Weight      float32 // by how it comes from the query
	IsName      bool    // a word of the query, whole
	Title, Code bool    // as in Word
	InFiles     int     // how many files' texts hold it, once that is known
}

// What a term counts, by how it comes from the query.
const (
	asWord       = 1
	asWritten    = 0.8 // not stemmed
	asCompound   = 0.7
	asPair       = 0.7 // two neighbouring parts of a compound
	asCompletion = 0.5
	asPhrase     = 0.45
	asPart       = 0.4
	inCode       = 1.25
)

// bodyWords is how many words of the title the rest of a report weighs as, however long it is.
const bodyWords = 6

// IsReport reports whether the query has a body of its own below the title.
func (q *Query) IsReport() bool { return q.inBody() > bodyWords }

func (q *Query) inBody() (words int) {
	for i := range q.Words {
		if !q.Words[i].title {
			words++
		}
	}
	return words
}

// weightedTerms gives each term of the query once.
func (q *Query) weightedTerms() []Term {
	type use struct {
		kind        float32
		count       int
		title, code bool
		lastWord    int
	}
	var all []Term
	var uses []use
	places, inBody := map[string]int{}, q.inBody()
	for i, word := range q.Words {
		add := func(term string, kind float32) {
			place, seen := places[term]
			if !seen {
				place, places[term] = len(all), len(all)
				all, uses = append(all, Term{Text: term}), append(uses, use{lastWord: -1})
			}
			if u := &uses[place]; u.lastWord != i {
				*u = use{max(u.kind, kind), u.count + word.count, u.title || word.title, u.code || word.code, i}
			}
			all[place].IsName = all[place].IsName || term == word.Name
		}
		var part, whole float32 = asWord, asWritten
		if word.Split.Whole != "" {
			part, whole = asPart, asCompound
		}
		for _, term := range word.Split.Words {
			add(term, part)
		}
		add(word.Name, whole)
		if word.Split.Whole == "" { // The stem of a compound would make GsonBuild of GsonBuilder.
			add(terms.Stem(word.Name), whole)
		}
		for _, term := range word.completions {
			add(term, asCompletion)
		}
		for _, term := range word.Split.Pairs {
			add(term, asPair)
		}
	}
	for _, phrase := range q.Phrases {
		if _, seen := places[phrase.Term()]; !seen {
			all, uses = append(all, Term{Text: phrase.Term()}), append(uses, use{kind: asPhrase, count: 1, title: phrase.title})
		}
	}
	for i, u := range uses {
		all[i].Weight = u.kind * float32(math.Pow(float64(u.count), 0.35))
		all[i].Title, all[i].Code = u.title, u.code
		if u.code {
			all[i].Weight *= inCode
		}
		if !u.title && inBody > bodyWords {
			all[i].Weight *= bodyWords / float32(inBody)
		}
	}
	return all
}
