package notes

import (
	"strings"

	"coldstart/notes/internal/catalog"
)

// A Hit is a note that has some of a query's terms.
type Hit struct {
	*Note
	Score float64
}

// A Search is the answer to a query.
type Search struct {
	// Terms are the query's distinct terms, and Holders the number of notes that have each.
	Terms   []string
	Holders map[string]int
	// Hits are the best matches, active notes before superseded ones. A retracted note never matches.
	Hits []Hit
	// Matching counts all matches, and Notes all notes that could have matched.
	Matching, Notes int
}

// Search ranks the notes against a text, and gives at most limit. It judges none: pass those to be shown to Assess.
func (nb *Notebook) Search(text string, limit int) (Search, error) {
	return nb.SearchTerms(nb.distinctTerms(text), limit)
}

// SearchTerms is Search for distinct terms that the caller has picked from those of Code.Terms.
func (nb *Notebook) SearchTerms(terms []string, limit int) (Search, error) {
	found := Search{Terms: terms}
	if !nb.Exists() {
		return found, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return found, err
	}
	ranking := index.Search(found.Terms, limit)
	found.Holders, found.Matching, found.Notes = ranking.Holders, ranking.Matching, ranking.Notes
	for _, match := range ranking.Best {
		if note := nb.load(match.ID); note != nil && note.Status != Retracted {
			found.Hits = append(found.Hits, Hit{note, match.Score})
		}
	}
	return found, nil
}

// SearchFields gives a note's searchable text: what it is called, the paths and symbols that it names, and its prose.
func SearchFields(note *Note) (names, code, prose []string) { return catalog.Fields(note) }

// fillers are words of grammar, which say nothing of a topic however few notes have them.
const fillers = "about an and are as at be been but by can do does for from had has have how if in into is it its of on or " +
	"should so than that the their then there these they this to was we were what when where which who why will with would you"

// distinctTerms gives each term of the texts once, without fillers unless there is nothing else.
func (nb *Notebook) distinctTerms(texts ...string) []string {
	if nb.fillers == nil {
		nb.fillers = setOf(nb.code.Terms(fillers))
	}
	seen, all, telling := map[string]bool{}, []string{}, []string{}
	for _, term := range nb.code.Terms(strings.Join(texts, "\n")) {
		if seen[term] {
			continue
		}
		seen[term] = true
		all = append(all, term)
		if !nb.fillers[term] {
			telling = append(telling, term)
		}
	}
	if len(telling) == 0 {
		return all
	}
	return telling
}
