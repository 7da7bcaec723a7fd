package notes

import (
	"slices"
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
	found := Search{Terms: nb.distinctTerms(text)}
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

func (nb *Notebook) distinctTerms(texts ...string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(append([]string{}, nb.code.Terms(strings.Join(texts, "\n"))...), func(term string) bool {
		repeated := seen[term]
		seen[term] = true
		return repeated
	})
}
