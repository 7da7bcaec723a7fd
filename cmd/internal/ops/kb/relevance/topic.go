package relevance

import (
	_ "embed"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/nav"
	"coldstart/notes"
)

// chores are the cues of a prompt that is about git, tools, the conversation or programming at large.
//
//go:embed chores.txt
var chores string

const (
	// Work on the code is told in more words than a chore, and in rarer ones, and fits some note better.
	rareWordsWeight = 1.1
	cueCost         = 4.0
	leastForWork    = 4.9
	// A prompt of fewer words than shortPrompt is judged as if it had that many.
	shortPrompt = 8
	// A cue that this share of the notes hold, and at least three, is the project's own subject: "commit" in a database.
	subjectShare = 0.04
)

// A topic is what tells work on the code from a chore or small talk.
type topic struct {
	length, rareWords int
	// cueDensity is the number of cues in ten words.
	cueDensity float64
}

func topicOf(prompt Prompt, notebook notes.Scores) topic {
	words := strings.FieldsFunc(strings.ToLower(nav.Spaced(prompt.text)), func(r rune) bool { return !inWord(r) })
	line := " " + strings.Join(words, " ") + " "
	isSubject := func(term string) bool {
		return float64(notebook.Holders[term]) >= max(3, subjectShare*float64(notebook.Notes))
	}
	cues := 0
	for cue := range strings.SplitSeq(chores, ",") {
		cue = strings.TrimSpace(cue)
		if holdsCue(line, cue) && (strings.Contains(cue, " ") || !slices.ContainsFunc(nav.Terms(cue), isSubject)) {
			cues++
		}
	}
	// A run of Chinese is one word of the line, and has two terms to each character.
	length := max(len(words), len(prompt.words)/3, shortPrompt)
	return topic{length, len(lists.Filter(prompt.Terms, isRare)), 10 * float64(cues) / float64(length)}
}

// holdsCue looks for whole words, unless the cue's script has no spaces.
func holdsCue(line, cue string) bool {
	if cue == "" || !strings.Contains(line, cue) {
		return false
	}
	return cue[0] >= utf8.RuneSelf || strings.Contains(line, " "+cue+" ")
}

// isWork reports whether the prompt is about the code, given the score of its best note.
func (t topic) isWork(bestScore float64) bool {
	telling := math.Log1p(float64(t.length)) + rareWordsWeight*math.Log1p(float64(t.rareWords))
	return bestScore+telling-cueCost*t.cueDensity >= leastForWork
}
