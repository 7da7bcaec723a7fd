// Package relevance decides which notes a prompt calls for: those that are certain enough to be shown whole, and those
// that are likely enough for a line, by which the agent can judge. docs/recall.md says how the weights were chosen.
package relevance

import (
	"cmp"
	"math"
	"slices"

	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/notes"
)

const (
	// depth is how many of the best notes are read and weighed.
	depth = 10

	// enough is the evidence that makes a note certain in a prompt of up to usualLength words. A longer one shares more by chance.
	enough      = 1.4
	usualLength = 10.0
	lengthCost  = 0.5
	// A certain note also needs these shares of the best evidence, and of the best score.
	nearBestEvidence = 0.97
	nearBestScore    = 0.9

	// A likely note needs leastScore, and a share of the best score.
	leastScore  = 0.7
	likelyShare = 0.4
)

// Found is the active notes that a prompt calls for, the best first.
type Found struct {
	Certain, Likely []notes.Hit
}

type candidate struct {
	notes.Hit
	profile  profile
	evidence float64
	named    bool
}

// Notes weighs the notebook against a prompt. nearness is asked only if the prompt may be about the code.
func Notes(nb *notes.Notebook, prompt Prompt, code Code, nearness func() meaning.Nearness) (Found, error) {
	if len(prompt.Terms) == 0 {
		return Found{}, nil
	}
	byWords, err := nb.Scores(prompt.Terms, scoredNotes)
	if err != nil || byWords.Notes == 0 {
		return Found{}, err
	}
	scores, err := wordScores(nb, prompt, byWords, code)
	if err != nil {
		return Found{}, err
	}
	topic := topicOf(prompt, byWords)
	bestScore := highest(scores)
	if topic.isWork(bestScore + meaning.MostLift) {
		near := nearness()
		near.AddTo(scores)
		bestScore = max(bestScore, highest(scores)-near.Chance())
	}

	q := &query{prompt.words, byWords}
	candidates, err := q.withNamed(nb, prompt.names, code.Places, withNotes(nb, nil, best(scores, depth)))
	if err != nil {
		return Found{}, err
	}
	for _, c := range candidates {
		c.Score, c.evidence = scores[c.ID], q.evidence(c.profile)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.Score, a.Score) })
	needed := enough + lengthCost*math.Log(max(float64(len(q.words))/usualLength, 1)) + topic.cueDensity
	certain, rest := splitCertain(candidates, needed)
	found := Found{Certain: certain}
	if topic.isWork(bestScore) {
		least := max(leastScore, likelyShare*highest(scores))
		found.Likely = slices.DeleteFunc(rest, func(hit notes.Hit) bool { return hit.Score < least })
		found.Likely = withNeighbours(nb, found)
	}
	return found, nil
}

// withNotes adds the active notes that are no candidates yet.
func withNotes(nb *notes.Notebook, candidates []*candidate, ids []string) []*candidate {
	for _, id := range ids {
		if slices.ContainsFunc(candidates, func(c *candidate) bool { return c.ID == id }) {
			continue
		}
		if note := nb.ActiveNote(id); note != nil {
			candidates = append(candidates, &candidate{Hit: notes.Hit{Note: note}, profile: profileOf(note)})
		}
	}
	return candidates
}

// splitCertain takes out of the ranked candidates those that are named, and then those with the evidence that is needed.
func splitCertain(ranked []*candidate, needed float64) (certain, rest []notes.Hit) {
	for _, c := range ranked {
		needed = max(needed, nearBestEvidence*c.evidence)
	}
	var evident []notes.Hit
	for _, c := range ranked {
		switch {
		case c.named:
			certain = append(certain, c.Hit)
		case c.evidence >= needed && c.Score >= nearBestScore*ranked[0].Score:
			evident = append(evident, c.Hit)
		default:
			rest = append(rest, c.Hit)
		}
	}
	return append(certain, evident...), rest
}

// withNeighbours adds to the likely notes the others on a certain note's file, such as a trap in it.
func withNeighbours(nb *notes.Notebook, found Found) []notes.Hit {
	all := slices.Concat(found.Certain, found.Likely)
	for _, hit := range found.Certain {
		if hit.Path() == "" {
			continue
		}
		ids := nb.IDsAt(hit.Path())
		for _, id := range ids[:min(len(ids), depth)] {
			if slices.ContainsFunc(all, func(other notes.Hit) bool { return other.ID == id }) {
				continue
			}
			if note := nb.ActiveNote(id); note != nil {
				all = append(all, notes.Hit{Note: note})
			}
		}
	}
	return all[len(found.Certain):]
}
