package drift

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

const (
	maxClosest = 3
	// titleWeight favours what a note is about over what it mentions.
	titleWeight = 2
)

// closest picks the commits whose subjects share the rarest words with the note. Of equals it prefers the newer.
// Where there are few, all are given: a reversal need not use the note's words.
func (g *Gauge) closest(note *fold.Note, history []fold.Commit) []fold.Commit {
	weights := map[string]float64{}
	for _, term := range g.Terms(strings.Join(slices.Concat([]string{note.Prose()}, note.Wording(), note.Invariants), "\n")) {
		weights[term] = 1
	}
	for _, term := range g.Terms(note.Title) {
		weights[term] = titleWeight
	}
	terms, holders := make([][]string, len(history)), map[string]int{}
	for i, commit := range history {
		terms[i] = g.Terms(commit.Subject)
		for _, term := range terms[i] {
			holders[term]++
		}
	}
	scores := map[string]float64{}
	for i, commit := range history {
		for _, term := range terms[i] {
			scores[commit.ID] += weights[term] * math.Log(1+float64(len(history))/float64(holders[term]))
		}
	}
	best := slices.DeleteFunc(slices.Clone(history), func(c fold.Commit) bool { return scores[c.ID] == 0 && len(history) > maxClosest })
	slices.SortStableFunc(best, func(a, b fold.Commit) int { return cmp.Compare(scores[b.ID], scores[a.ID]) })
	return best[:min(len(best), maxClosest)]
}
