package relevance

import (
	"cmp"
	"maps"
	"slices"

	"coldstart/notes"
)

const (
	// scoredNotes is how many notes each signal has a say on.
	scoredNotes = 80
	// Beside a word of the note itself, this is the weight of a synonym, and of a word in the code that the note is about.
	synonymWeight      = 0.6
	codeWeight         = 0.8
	everydayCodeWeight = 0.25
)

// wordScores adds up, by note, what the prompt shares with its words, their synonyms, and the best of its files.
func wordScores(nb *notes.Notebook, prompt Prompt, byWords notes.Scores, code Code) (map[string]float64, error) {
	scores := maps.Clone(byWords.ByID)
	bySynonyms, err := nb.Scores(synonymsOf(prompt.Terms), scoredNotes)
	for id, score := range bySynonyms.ByID {
		scores[id] += synonymWeight * score
	}
	counted := map[string]bool{}
	for _, path := range best(code.files, scoredNotes) {
		for _, id := range nb.IDsAt(path) {
			if !counted[id] {
				scores[id] += code.files[path]
				counted[id] = true
			}
		}
	}
	return scores, err
}

// best gives the keys with the highest scores, at most limit.
func best(scores map[string]float64, limit int) []string {
	keys := slices.SortedFunc(maps.Keys(scores), func(a, b string) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	return keys[:min(len(keys), limit)]
}

func highest(scores map[string]float64) (high float64) {
	for _, score := range scores {
		high = max(high, score)
	}
	return high
}
