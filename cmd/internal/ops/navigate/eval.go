package navigate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	evalCommits     = 100
	mostEvalCommits = 5000
	evalDepth       = 5 // of recall, and of what counts as a miss
)

// EvalRequest asks how well find would have done on the repository's own commits.
type EvalRequest struct {
	Commits int  `json:"commits,omitempty" placeholder:"N" help:"Ask this many commits (100)."`
	Misses  bool `json:"misses,omitempty" help:"List the commits with no right file among the first five."`
}

// EvalResult sets find beside two simpler rankings.
type EvalResult struct {
	Questions int            `json:"questions"`
	Find      EvalScore      `json:"find"`
	BM25      EvalScore      `json:"bm25"`
	Grep      EvalScore      `json:"grep"`
	Misses    []nav.Replayed `json:"misses,omitempty"`
}

// EvalScore is the mean over the questions.
type EvalScore struct {
	HitAt1    float64 `json:"hit@1"`
	RecallAt5 float64 `json:"recall@5"`
	MRR       float64 `json:"mrr@10"`
}

// Eval replays recent commits as questions, each against the files and history of its parent.
func (w Operations) Eval(request EvalRequest) (*EvalResult, error) {
	if request.Commits < 0 || request.Commits > mostEvalCommits {
		return nil, fmt.Errorf("%s must be between 1 and %d", w.Spell.Arg("commits"), mostEvalCommits)
	}
	replayed, err := nav.Replay(w.Repo, w.IndexOptions(), cmp.Or(request.Commits, evalCommits))
	if err != nil {
		return nil, err
	}
	if len(replayed) == 0 {
		return nil, errors.New("no commit to ask: it takes one with a subject of three words that edits one to five source files")
	}
	result := &EvalResult{
		Questions: len(replayed),
		Find:      evalScore(replayed, func(r nav.Replayed) []string { return r.Found }),
		BM25:      evalScore(replayed, func(r nav.Replayed) []string { return r.ByBM25 }),
		Grep:      evalScore(replayed, func(r nav.Replayed) []string { return r.ByGrep }),
	}
	for _, r := range replayed {
		if request.Misses && len(ranksOfWanted(r.Found, r.Wanted, evalDepth)) == 0 {
			result.Misses = append(result.Misses, r)
		}
	}
	return result, nil
}

// ranksOfWanted gives the places, from 1 up to depth, at which a ranking has a wanted file.
func ranksOfWanted(ranking, wanted []string, depth int) (ranks []int) {
	for i, path := range ranking[:min(len(ranking), depth)] {
		if slices.Contains(wanted, path) {
			ranks = append(ranks, i+1)
		}
	}
	return ranks
}

func evalScore(replayed []nav.Replayed, ranking func(nav.Replayed) []string) EvalScore {
	var hits, recall, reciprocal float64
	for _, r := range replayed {
		found := ranking(r)
		hits += float64(len(ranksOfWanted(found, r.Wanted, 1)))
		recall += float64(len(ranksOfWanted(found, r.Wanted, evalDepth))) / float64(len(r.Wanted))
		if ranks := ranksOfWanted(found, r.Wanted, len(found)); len(ranks) > 0 {
			reciprocal += 1 / float64(ranks[0])
		}
	}
	mean := func(sum float64) float64 { return math.Round(sum/float64(len(replayed))*1000) / 1000 }
	return EvalScore{mean(hits), mean(recall), mean(reciprocal)}
}

// Text implements Result.
func (r *EvalResult) Text() string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s, each asked by its subject of the files and history before it\n", text.Counted(r.Questions, "commit"))
	page.WriteString("            hit@1  recall@5  MRR@10\n")
	for i, score := range []EvalScore{r.Find, r.BM25, r.Grep} {
		fmt.Fprintf(&page, "%-11s %.3f     %.3f   %.3f\n", []string{"find", "plain BM25", "grep count"}[i], score.HitAt1, score.RecallAt5, score.MRR)
	}
	for _, miss := range r.Misses {
		fmt.Fprintf(&page, "%.10s %s\n  want %s\n  got  %s\n", miss.Commit, miss.Question, strings.Join(miss.Wanted, ", "), cmp.Or(text.FirstOf(miss.Found[:min(len(miss.Found), 3)], 3), "nothing"))
	}
	return page.String()
}
