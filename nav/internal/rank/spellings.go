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
	wholes := []string{w.Name}
	if w.Split.Whole == "" {
		wholes = append(wholes, terms.Stem(w.Name))
	}
	for _, term := range append(wholes, w.completions...) {
		if !slices.ContainsFunc(spellings, func(known []string) bool { return len(known) == 1 && known[0] == term }) {
			spellings = append(spellings, []string{term})
		}
	}
	return spellings
}

// FileFinder finds the files that hold a word. It keeps its memory from one word to the next.
type FileFinder struct {
	marks []uint32
	held  []uint32
	round uint32
	files []int
}

// NewFileFinder makes one for a snapshot.
func NewFileFinder(snapshot *store.Snapshot) *FileFinder {
	return &FileFinder{marks: make([]uint32, snapshot.Len()), held: make([]uint32, snapshot.Len())}
}

// With gives, in no order and until the next call, the files that hold one of the spellings in any of the sources.
func (f *FileFinder) With(spellings [][]string, sources ...Source) []int {
	f.round++
	word := f.round
	f.files = f.files[:0]
	for _, source := range sources {
		for _, spelling := range spellings {
			for i, term := range spelling {
				f.round++
				for file := range source(term) {
					if i > 0 && f.marks[file] != f.round-1 {
						continue
					}
					f.marks[file] = f.round
					if i == len(spelling)-1 && f.held[file] != word {
						f.held[file], f.files = word, append(f.files, file)
					}
				}
			}
		}
	}
	return f.files
}

// mostCompletions bounds the terms that an unfinished word stands for.
const mostCompletions = 8

// Complete lets each word of a short query that no file holds stand for the longer terms that begin with it.
func (q *Query) Complete(snapshot *store.Snapshot) {
	if len(q.Words) > 8 {
		return
	}
	finder, text := NewFileFinder(snapshot), In(snapshot, segment.Text)
	for i := range q.Words {
		word := &q.Words[i]
		if len(word.Name) < 4 || len(finder.With(word.Spellings(), text, InPath(snapshot, store.InPath))) > 0 {
			continue
		}
		longer := snapshot.TermsFrom(segment.Text, word.Name)
		slices.SortStableFunc(longer, func(a, b string) int { return len(a) - len(b) })
		for _, term := range longer {
			if len(word.completions) < mostCompletions && len(finder.With([][]string{{term}}, text)) > 0 {
				word.completions = append(word.completions, term)
			}
		}
	}
}
