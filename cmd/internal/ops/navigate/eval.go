package navigate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint/commits"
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
	Questions int       `json:"questions"`
	Find      EvalScore `json:"find"`
	BM25      EvalScore `json:"bm25"`
	Grep      EvalScore `json:"grep"`
	// FunctionAt5 is the share of the questions with an edited function among the first five spans.
	FunctionAt5 float64 `json:"function@5"`
	// InSight is the share whose page shows an edited line.
	InSight   float64        `json:"inSight"`
	PageBytes int            `json:"pageBytes"` // on average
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
	result.scorePages(replayed, w.Spell)
	for _, r := range replayed {
		if request.Misses && len(ranksOfWanted(r.Found, r.Wanted, evalDepth)) == 0 {
			result.Misses = append(result.Misses, r)
		}
	}
	return result, nil
}

func (r *EvalResult) scorePages(replayed []nav.Replayed, spell text.Spelling) {
	var functions, inSight float64
	for _, one := range replayed {
		isEdited := func(path string, first, last int) bool {
			return slices.ContainsFunc(one.Edited[path], func(edit commits.Lines) bool { return edit.First <= last && first <= edit.Last })
		}
		spans := one.Answer.Spans[:min(len(one.Answer.Spans), evalDepth)]
		if slices.ContainsFunc(spans, func(span nav.RankedSpan) bool { return isEdited(span.Path, span.StartLine, span.EndLine) }) {
			functions++
		}
		page := (&FindResult{Found: *one.Answer, spell: spell}).fill()
		if page.showsAny(func(path string, line int) bool { return isEdited(path, line, line) }) {
			inSight++
		}
		r.PageBytes += len(page.text())
	}
	r.FunctionAt5, r.InSight = roundedMean(functions, len(replayed)), roundedMean(inSight, len(replayed))
	r.PageBytes /= len(replayed)
}

func roundedMean(sum float64, count int) float64 { return math.Round(sum/float64(count)*1000) / 1000 }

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
	count := len(replayed)
	return EvalScore{roundedMean(hits, count), roundedMean(recall, count), roundedMean(reciprocal, count)}
}

// Text implements Result.
func (r *EvalResult) Text() string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s, each asked by its subject of the files and history before it\n", text.Counted(r.Questions, "commit"))
	page.WriteString("            hit@1  recall@5  MRR@10\n")
	for i, score := range []EvalScore{r.Find, r.BM25, r.Grep} {
		fmt.Fprintf(&page, "%-11s %.3f     %.3f   %.3f\n", []string{"find", "plain BM25", "grep count"}[i], score.HitAt1, score.RecallAt5, score.MRR)
	}
	fmt.Fprintf(&page, "An edited function is among the first five: %.3f\n", r.FunctionAt5)
	fmt.Fprintf(&page, "An edited line is on the page: %.3f, in %d bytes on average\n", r.InSight, r.PageBytes)
	for _, miss := range r.Misses {
		got := cmp.Or(strings.Join(miss.Found[:min(len(miss.Found), 3)], ", "), "nothing")
		fmt.Fprintf(&page, "%.10s %s\n  want %s\n  got  %s\n", miss.Commit, miss.Question, strings.Join(miss.Wanted, ", "), got)
	}
	return page.String()
}
