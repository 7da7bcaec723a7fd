package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

// mostPerCheck is how many findings of one check the text shows.
const mostPerCheck = 5

// Of one broken thing the text shows mostPlaces files, and of each mostLines lines.
const (
	mostPlaces = 30
	mostLines  = 8
)

// suggestChecks are what a finding can be, in the order of the text.
var suggestChecks = []string{"broken", "risk", "decision", "incident", "plan", "stale", "tests", "partner", "reach", "policy"}

// SuggestRequest asks for a review of a change. With no selection it takes the files that differ from HEAD.
// With a plan, it takes the plan's files and what has changed since the plan was started.
type SuggestRequest struct {
	Selection
	FailOn []string `json:"failOn,omitempty" placeholder:"WHAT" help:"Exit with 1 on a finding of broken, risk, decision, incident, plan, stale, tests, partner, reach, policy or any, or at a risk of low, medium, high or a score."`
}

// SuggestResult is the risk of a change, and what to look at before it is committed.
type SuggestResult struct {
	Score    int          `json:"score"`
	Level    string       `json:"level"`
	Fails    bool         `json:"fails"`
	Plan     string       `json:"plan,omitempty"` // the id of the plan that the change was held against
	Findings []Suggestion `json:"findings"`
	Files    []FileRisk   `json:"files"`
	ops.KBWarnings

	spell text.Spelling
}

// Suggestion is one finding of a review.
type Suggestion struct {
	// Check is broken, risk, decision, incident, plan, stale, tests, partner, reach or policy.
	Check   string `json:"check"`
	Path    string `json:"path"`
	Message string `json:"message"`
	// Places are the lines that are broken.
	Places []nav.BrokenPlace `json:"places,omitempty"`
}

// Suggest reviews a change, and writes nothing. Like Risk, it fails on a policy file with a mistake.
func (w Operations) Suggest(request SuggestRequest) (*SuggestResult, error) {
	for _, what := range request.FailOn {
		if _, isLevel := riskThreshold(what); !isLevel && what != "any" && !slices.Contains(suggestChecks, what) {
			return nil, fmt.Errorf("%s takes %s, any, none, low, medium, high or a score, not %q",
				w.Spell.Arg("fail-on"), strings.Join(suggestChecks, ", "), what)
		}
	}
	rules, err := soundPolicy(w.Workspace)
	if err != nil {
		return nil, err
	}
	request.Git = request.Git || request.IsEmpty()
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*SuggestResult, error) {
		r, err := ops.FromIndex(w.Workspace, func(index *nav.Index) (*inspection, error) { return beginReview(nb, index, request.Selection, rules) })
		if err != nil {
			return nil, err
		}
		risk, guards, err := scoreFiles(nb, r.files, rules)
		if err != nil {
			return nil, err
		}
		r.checkGuards(guards)
		r.checkPlan()
		r.checkFiles()
		if err := r.checkClaims(nb); err != nil {
			return nil, err
		}
		slices.SortStableFunc(r.findings, func(a, b Suggestion) int {
			return slices.Index(suggestChecks, a.Check) - slices.Index(suggestChecks, b.Check)
		})
		result := &SuggestResult{Score: risk.Score, Level: risk.Level, Findings: r.findings, Files: risk.Files, KBWarnings: nb.WarningsSoFar(), spell: w.Spell}
		result.Fails = slices.ContainsFunc(request.FailOn, result.reaches)
		if r.plan != nil {
			result.Plan = r.plan.ID
		}
		return result, nil
	})
}

func beginReview(nb *ops.Notebook, index *nav.Index, s Selection, rules *policy.Policy) (*inspection, error) {
	chosen, err := SelectFiles(nb, index, s)
	if err != nil {
		return nil, err
	}
	r := &inspection{plan: chosen.Plan, findings: []Suggestion{}, since: s.Since}
	if r.plan == nil {
		active, err := plan.Active(nb)
		if err != nil {
			return nil, err
		}
		if len(active) > 0 {
			r.plan = active[0]
		}
	}
	if r.plan != nil {
		if r.work, err = workOn(nb.Workspace, r.plan.Plan); err != nil {
			return nil, err
		}
	}
	switch {
	case chosen.Plan != nil:
		chosen.Files, r.since = lists.Distinct(append(chosen.Files, r.work...)), r.plan.Plan.Base
		r.edited = r.work
	case s.IsChange():
		r.edited, r.since = chosen.Files, cmp.Or(s.Since, "HEAD")
	default:
		r.edited = chosen.Files
	}
	if _, err := nb.Workspace.Repo.CommitID(r.since); err != nil {
		r.since = ""
	}
	r.work = append(r.work, r.edited...)
	change, err := chosen.compare(nb.Workspace, index, r.since)
	if err != nil {
		return nil, err
	}
	r.files = measure(index, chosen, change)
	r.checkBroken(change.Broken())
	r.checkPatterns(rules, index.Paths("."))
	return r, nil
}

// workOn lists the files that have changed since a plan was started, until it was completed.
func workOn(w *ops.Workspace, plan *notes.Plan) ([]string, error) {
	// After a rebase, or in a shallow clone, the commits may be gone.
	_, lost := w.Repo.CommitID(plan.Base)
	switch {
	case !w.Repo.IsGit():
		return nil, nil
	case plan.Commit != "" && plan.Base != "":
		return w.Repo.Committed(plan.Base, plan.Commit)
	case lost != nil:
		return changedFiles(w, "")
	}
	return changedFiles(w, plan.Base)
}

func (r *SuggestResult) reaches(failOn string) bool {
	if threshold, isLevel := riskThreshold(failOn); isLevel {
		return len(r.Files) > 0 && r.Score >= threshold
	}
	return slices.ContainsFunc(r.Findings, func(s Suggestion) bool { return failOn == "any" || failOn == s.Check })
}

// Text implements Result.
func (r *SuggestResult) Text() string {
	var page strings.Builder
	page.WriteString((&RiskResult{Score: r.Score, Level: r.Level, Files: r.Files}).headline())
	for _, check := range suggestChecks {
		found := lists.Filter(r.Findings, func(s Suggestion) bool { return s.Check == check })
		for _, s := range found[:min(len(found), mostPerCheck)] {
			fmt.Fprintf(&page, "%s: %s\n", check, text.Gist(s.Message, 2*text.GistLength))
			page.WriteString(r.placesText(s.Places))
		}
		if len(found) > mostPerCheck {
			fmt.Fprintf(&page, "%s: +%d more: %s\n", check, len(found)-mostPerCheck, r.spell.Arg("json"))
		}
	}
	if len(r.Findings) == 0 && len(r.Files) > 0 {
		page.WriteString("Nothing to suggest.\n")
	}
	return page.String()
}

// placesText gives each file once, with its lines.
func (r *SuggestResult) placesText(places []nav.BrokenPlace) string {
	var files []string
	lines := map[string][]string{}
	for _, place := range places {
		if lines[place.Path] == nil {
			files = append(files, place.Path)
		}
		line := fmt.Sprint(place.Line)
		if place.Possible {
			line += "?"
		}
		lines[place.Path] = append(lines[place.Path], line)
	}
	for i, file := range files {
		all := lines[file]
		files[i] = text.OneLine(file) + ":" + strings.Join(all[:min(len(all), mostLines)], ",")
		if len(all) > mostLines {
			files[i] += fmt.Sprintf(" +%d", len(all)-mostLines)
		}
	}
	var page strings.Builder
	for _, line := range text.Packed(files[:min(len(files), mostPlaces)]) {
		fmt.Fprintf(&page, "  %s\n", line.Text)
	}
	if len(files) > mostPlaces {
		fmt.Fprintf(&page, "  +%d more: %s\n", len(files)-mostPlaces, r.spell.Arg("json"))
	}
	return page.String()
}
