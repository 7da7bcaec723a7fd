package navigate

import (
	"cmp"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	findRows     = 40 // in the result
	findListed   = 10 // in its text
	findDetailed = 3
	findPageSize = 3000
)

// FindRequest asks which files matter for a task.
type FindRequest struct {
	Terms   []string `arg:"" json:"terms" help:"Identifiers, paths, or a whole bug report; - reads it from stdin."`
	Path    []string `json:"path,omitempty" sep:"none" placeholder:"GLOB" help:"Only these paths. Commas combine, ! excludes."`
	Tests   bool     `json:"tests,omitempty" help:"Rank tests like source."`
	Via     bool     `json:"via,omitempty" help:"Show which of the listed files use each other."`
	Explain bool     `json:"explain,omitempty" help:"Show each signal's share of the score."`
	Max     int      `json:"max,omitempty" placeholder:"N" help:"List this many files (10; 40 with --json)."`
}

// FindResult is the ranked files.
type FindResult struct {
	nav.Found
	// Notes holds the summary of each of the first files that has a note, by path.
	Notes   map[string]*NoteSummary `json:"notes,omitempty"`
	request FindRequest
	spell   text.Spelling
}

// Find ranks the files for a task.
func (w Operations) Find(request FindRequest) (*FindResult, error) {
	if err := w.NotNegative("max", request.Max); err != nil {
		return nil, err
	}
	found, err := ops.FromIndex(w.Workspace, func(index *nav.Index) (*nav.Found, error) {
		return index.Find(nav.Query{
			Text: strings.Join(request.Terms, " "), Globs: request.Path, Tests: request.Tests, Via: request.Via, Explain: request.Explain,
			Limit: cmp.Or(request.Max, findRows), Detailed: findDetailed,
		})
	})
	if err != nil {
		return nil, err
	}
	listed := found.Ranked[:min(len(found.Ranked), cmp.Or(request.Max, findListed))]
	return &FindResult{*found, noteSummaries(w.Workspace, lists.Map(listed, func(match nav.Match) string { return match.Path })), request, w.Spell}, nil
}
