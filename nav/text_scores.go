package nav

import (
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/segment"
)

// A WeightedTerm is one of those that Terms gives, and how much it counts.
type WeightedTerm struct {
	Term   string
	Weight float64
}

// TextScores says by BM25 how well the text of each of the files has the terms. A term that stands once in the
// repository, in a file of usual length, scores about its weight. It reads no file.
func (x *Index) TextScores(terms []WeightedTerm, paths []string) map[string]float64 {
	const saturation, lengthPenalty = 1.2, 0.75
	rows, pathOf, total := x.files.Rows(), make([]string, x.files.Len()), 0.0
	count := 0
	for _, path := range paths {
		if file, ok := x.indexed(path); ok {
			pathOf[file] = path
			total += float64(rows[file].TextLength)
			count++
		}
	}
	scores, all := map[string]float64{}, rank.Indexed(x.files)
	for _, term := range terms {
		holders, held := 0, map[int]int{}
		for file, times := range x.files.Postings(segment.Text, term.Term) {
			holders++
			if pathOf[file] != "" {
				held[file] = times
			}
		}
		rarity := float64(rank.IDF(holders, all) / rank.IDF(0, all/2))
		for file, times := range held {
			relativeLength := float64(rows[file].TextLength) * float64(count) / max(total, 1)
			damping := saturation * (1 - lengthPenalty + lengthPenalty*relativeLength)
			scores[pathOf[file]] += term.Weight * rarity * float64(times) * (saturation + 1) / (float64(times) + damping)
		}
	}
	return scores
}
