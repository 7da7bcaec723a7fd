package rank

import (
	"cmp"
	"slices"

	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
)

// PlainBM25 orders the accepted files by textbook BM25 on their text, for comparison.
func PlainBM25(snapshot *store.Snapshot, query *Query, accept func(file int) bool) []int {
	const k1, b = 1.2, 0.75
	rows := snapshot.Rows()
	var files, words float32
	for file := range rows {
		if accept(file) {
			files, words = files+1, words+float32(rows[file].TextLength)
		}
	}
	return byWordScore(snapshot, query, accept, func(file, count, inFiles int) float32 {
		relativeLength := float32(rows[file].TextLength) * files / words
		return IDF(inFiles, int(files)) * float32(count) / (float32(count) + k1*(1-b+b*relativeLength))
	})
}

// GrepCount orders the accepted files by how often they hold the query's words, for comparison.
func GrepCount(snapshot *store.Snapshot, query *Query, accept func(file int) bool) []int {
	return byWordScore(snapshot, query, accept, func(_, count, _ int) float32 { return float32(count) })
}

// wordScore is what a word gives to a file that holds it count times, when inFiles files hold it.
type wordScore func(file, count, inFiles int) float32

func byWordScore(snapshot *store.Snapshot, query *Query, accept func(int) bool, score wordScore) (ranked []int) {
	var words []string
	for _, word := range query.Words {
		words = append(words, word.Split.Words...)
	}
	slices.Sort(words)
	scores := make([]float32, snapshot.Len())
	for _, word := range slices.Compact(words) {
		counts := map[int]int{}
		for file, count := range snapshot.Postings(segment.Text, word) {
			if accept(file) {
				counts[file] = count
			}
		}
		for file, count := range counts {
			scores[file] += score(file, count, len(counts))
		}
	}
	for file, total := range scores {
		if total > 0 {
			ranked = append(ranked, file)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return ranked
}
