package notes

import "math"

// VectorsPrefix begins the names of the cache's packs that hold embeddings of notes.
const VectorsPrefix = "notes-vectors-"

// Scores is a search that has read no note, for a caller that adds signals of its own.
type Scores struct {
	// ByID has the best matches. A term that one note alone has, once, scores about 1 in a notebook of any size.
	ByID map[string]float64
	// Holders counts the notes that have each term, of all Notes.
	Holders map[string]int
	Notes   int
}

// Scores rates the notes against distinct terms of Code.Terms, and gives at most limit.
func (nb *Notebook) Scores(terms []string, limit int) (Scores, error) {
	scores := Scores{ByID: map[string]float64{}}
	if !nb.Exists() {
		return scores, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return scores, err
	}
	ranking := index.Search(terms, limit)
	scores.Holders, scores.Notes = ranking.Holders, ranking.Notes
	for _, match := range ranking.Best {
		scores.ByID[match.ID] = match.Score / ScoreUnit(ranking.Notes)
	}
	return scores, nil
}

// ScoreUnit is about what a Hit scores for a term that it alone has, among that many notes.
func ScoreUnit(notes int) float64 { return math.Log(1 + float64(notes)) }

// Version changes whenever a note does. It is 0 where that cannot be told.
func (nb *Notebook) Version() uint64 {
	index, err := nb.catalog()
	if err != nil {
		return 0
	}
	return index.State()
}
