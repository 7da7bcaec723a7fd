package navigate

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	findRows          = 40 // in the result
	findListed        = 10 // in its text
	defaultFindBudget = 2000
)

// FindRequest asks for the code that a task is about.
type FindRequest struct {
	Terms   []string `arg:"" json:"terms" help:"Words, names, literals, paths, or a whole bug report; - reads it from stdin."`
	Path    []string `json:"path,omitempty" sep:"none" placeholder:"GLOB" paths:"" help:"Only these paths. Commas combine, ! excludes."`
	Tests   bool     `json:"tests,omitempty" help:"Rank tests like source."`
	Budget  int      `json:"budget,omitempty" placeholder:"TOKENS" help:"The size of the answer (2000), at four bytes a token."`
	Brief   bool     `json:"brief,omitempty" help:"List the files, without their source."`
	Via     bool     `json:"via,omitempty" help:"Show which of the listed files use each other."`
	Explain bool     `json:"explain,omitempty" help:"Show each signal's share of the scores."`
	Max     int      `json:"max,omitempty" placeholder:"N" help:"List this many files (10; 40 with --json)."`
}

// bytes is the budget in bytes, or 0.
func (r FindRequest) bytes() int { return min(r.Budget, math.MaxInt32) * text.BytesPerToken }

// FindResult is the ranked files, and the best functions in them.
type FindResult struct {
	nav.Found
	// Notes holds the summary of each of the first files that has a note, by path.
	Notes map[string]*NoteSummary `json:"notes,omitempty"`
	// claims holds what the notes say of the symbols of the files with excerpts, by path.
	claims  map[string][]symbolClaim
	request FindRequest
	spell   text.Spelling
}

// Find ranks the files and functions for a task.
func (w Operations) Find(request FindRequest) (*FindResult, error) {
	if err := cmp.Or(w.NotNegative("max", request.Max), w.NotNegative("budget", request.Budget)); err != nil {
		return nil, err
	}
	found, err := nav.Ask(w.Repo, w.IndexOptions(), func(index *nav.Index) (*nav.Found, error) {
		return index.Find(nav.Query{
			Text: strings.Join(request.Terms, " "), Globs: request.Path, Limit: cmp.Or(request.Max, findRows),
			Tests: request.Tests, Via: request.Via, Explain: request.Explain,
		})
	})
	if err != nil {
		return nil, err
	}
	result := &FindResult{Found: *found, request: request, spell: w.Spell}
	result.addNotes(w.Workspace)
	return result, nil
}

// listed gives the files that a page may name.
func (r *FindResult) listed() []nav.Match {
	return r.Ranked[:min(len(r.Ranked), cmp.Or(r.request.Max, findListed))]
}

// Text implements Result.
func (r *FindResult) Text() string {
	switch {
	case len(r.Ranked) == 0:
		return r.missText()
	case r.request.Brief:
		return r.briefText()
	}
	return r.fill().text()
}

func (r *FindResult) missText() string {
	switch {
	case len(r.Terms) == 0 && len(r.Exact) == 0:
		return "No file matches: the query has no word of two or more characters.\n"
	case len(r.Missing) < len(r.Terms) && len(r.request.Path) > 0:
		return fmt.Sprintf("No file under %s matches, but others do. Try a wider glob; globs start at the repository root.\n",
			r.spell.Arg("path", strings.Join(r.request.Path, ",")))
	}
	sought := r.Terms
	if len(sought) == 0 {
		sought = []string{r.Exact[0].Text}
	}
	return fmt.Sprintf("No file matches %s (%s searched). Try other words, or the start of a name.\n",
		text.Shortened(text.FirstOf(sought, 8), 300), text.Counted(r.Files, "file"))
}

// footer says which terms no file holds, and how many files were not listed.
func (r *FindResult) footer(listed int) (lines string) {
	if len(r.Missing) > 0 {
		lines += "In no file: " + text.Shortened(text.FirstOf(r.Missing, 6), 200) + "\n"
	}
	if r.Matching > listed {
		lines += fmt.Sprintf("+%d weaker matches; %s lists more, %s narrows.\n",
			r.Matching-listed, r.spell.Arg("max", "N"), r.spell.Arg("path", "GLOB"))
	}
	return lines
}

// usesLine says which of the listed files a file uses, if that was asked for.
func (r *FindResult) usesLine(match nav.Match) string {
	uses := lists.Filter(match.Uses, func(path string) bool {
		return slices.ContainsFunc(r.listed(), func(other nav.Match) bool { return other.Path == path })
	})
	if len(uses) == 0 {
		return ""
	}
	return "  uses " + text.FirstOf(uses, 3) + "\n"
}

// scoreLine gives a score as the sum of its signals' shares, the largest first, if that was asked for.
func scoreLine(score float64, shares map[string]float64) string {
	if shares == nil {
		return ""
	}
	names := slices.Sorted(maps.Keys(shares))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(shares[b], shares[a]) })
	parts := lists.Map(names, func(name string) string { return fmt.Sprintf("%s %.3f", name, shares[name]) })
	return fmt.Sprintf("  score %.3f = %s\n", score, strings.Join(parts, " + "))
}
