package rank

import (
	"iter"
	"slices"

	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
	"coldstart/nav/internal/terms"
)

// Source gives the files that hold a term in one field.
type Source func(term string) iter.Seq2[int, int]

// In is a field of the files' content.
func In(snapshot *store.Snapshot, field segment.Field) Source {
	return func(term string) iter.Seq2[int, int] { return snapshot.Postings(field, term) }
}

// InPath is a field of the files' paths.
func InPath(snapshot *store.Snapshot, field store.PathField) Source {
	return func(term string) iter.Seq2[int, int] { return snapshot.PathPostings(field, term) }
}

// Spellings gives the ways in which a file may hold a word: it must hold every term of one of them.
// A compound is held as a whole or inside a longer name; its words, scattered, do not count.
func (w *Word) Spellings() [][]string {
	parts := w.Split.Pairs
	if len(parts) == 0 {
		parts = w.Split.Words
	}
	spellings := [][]string{parts}
	for _, term := range append([]string{w.Name, terms.Stem(w.Name)}, w.Completions...) {
		if !slices.ContainsFunc(spellings, func(known []string) bool { return len(known) == 1 && known[0] == term }) {
			spellings = append(spellings, []string{term})
		}
	}
	return spellings
}

// Holders finds the files that hold a word. It keeps its memory from one word to the next.
type Holders struct {
	marks []uint32
	held  []uint32
	round uint32
	files []int
}

// NewHolders makes one for a snapshot.
func NewHolders(snapshot *store.Snapshot) *Holders {
	return &Holders{marks: make([]uint32, snapshot.Len()), held: make([]uint32, snapshot.Len())}
}

// Of gives, in no order and until the next call, the files that hold one of the spellings in any of the sources.
func (h *Holders) Of(spellings [][]string, sources ...Source) []int {
	h.round++
	word := h.round
	h.files = h.files[:0]
	for _, source := range sources {
		for _, spelling := range spellings {
			for i, term := range spelling {
				h.round++
				for file := range source(term) {
					if i > 0 && h.marks[file] != h.round-1 {
						continue
					}
					if h.marks[file] = h.round; i == len(spelling)-1 && h.held[file] != word {
						h.held[file], h.files = word, append(h.files, file)
					}
				}
			}
		}
	}
	return h.files
}

// mostCompletions bounds the terms that an unfinished word stands for.
const mostCompletions = 8

// Complete lets each word of a short query that no file holds stand for the longer terms that begin with it.
func (q *Query) Complete(snapshot *store.Snapshot) {
	if len(q.Words) > 8 {
		return
	}
	holders, text := NewHolders(snapshot), In(snapshot, segment.Text)
	for i := range q.Words {
		word := &q.Words[i]
		if len(word.Name) < 4 || len(holders.Of(word.Spellings(), text, InPath(snapshot, store.InPath))) > 0 {
			continue
		}
		longer := snapshot.TermsFrom(segment.Text, word.Name)
		slices.SortStableFunc(longer, func(a, b string) int { return len(a) - len(b) })
		for _, term := range longer {
			if len(word.Completions) < mostCompletions && len(holders.Of([][]string{{term}}, text)) > 0 {
				word.Completions = append(word.Completions, term)
			}
		}
	}
}
