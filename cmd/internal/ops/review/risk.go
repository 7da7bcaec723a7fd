package review

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// The most points of a file, and of the parts that are not the policy's to weigh.
const (
	mostRisk           = 100
	mostIncidentPoints = 60
	mostChurnPoints    = 15
	mostFixPoints      = 20
	mostReachPoints    = 25
	pointsPerFix       = 3
	// pointsPerDoubling is what each doubling of a file's commits, or of its users, adds.
	pointsPerDoubling = 3
)

// The scores at which the levels begin.
const (
	mediumRisk = 30
	highRisk   = 60
)

// riskDetailed is how many files of the text have their parts; riskListed, how many are named.
const (
	riskDetailed = 3
	riskListed   = 12
)

// RiskRequest asks how much care some files need. With no selection it takes the files that differ from HEAD.
type RiskRequest struct {
	Selection
	FailOn string `json:"failOn,omitempty" placeholder:"LEVEL" help:"Exit with 1 at or above low, medium, high, or a score."`
}

// RiskResult is the risk of each file, the highest first. The whole has the score of its riskiest file.
type RiskResult struct {
	Score int        `json:"score"`
	Level string     `json:"level"`
	Fails bool       `json:"fails"`
	Files []FileRisk `json:"files"`
	ops.KBWarnings

	spell text.Spelling
}

// FileRisk is a score from 0 to 100: the sum of its parts.
type FileRisk struct {
	Path  string `json:"path"`
	Score int    `json:"score"`
	Level string `json:"level"` // low, medium from 30, high from 60
	// Unknown says, of a path that is no file, what it may have meant.
	Unknown string     `json:"unknown,omitempty"`
	Parts   []RiskPart `json:"parts"`

	adjacent nav.Adjacent
	activity nav.Activity
	isCode   bool
}

// RiskPart is one reason for care.
type RiskPart struct {
	Name     string   `json:"name"` // policy, incidents, churn, fixes or reach
	Points   int      `json:"points"`
	Evidence []string `json:"evidence"`
}

// Risk scores files by policy, incidents, churn, fix commits and reach. It fails on a policy file with a mistake,
// since a rule that cannot be read would lower the score unseen.
func (w Operations) Risk(request RiskRequest) (*RiskResult, error) {
	threshold, ok := riskThreshold(request.FailOn)
	if !ok {
		return nil, fmt.Errorf("%s takes low, medium, high, none or a score from 0 to %d, not %q",
			w.Spell.Arg("fail-on"), mostRisk, request.FailOn)
	}
	rules, err := soundPolicy(w.Workspace)
	if err != nil {
		return nil, err
	}
	request.Git = request.Git || request.IsEmpty()
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*RiskResult, error) {
		files, err := ops.FromIndex(w.Workspace, func(index *nav.Index) ([]FileRisk, error) {
			chosen, err := SelectFiles(nb, index, request.Selection)
			if err != nil {
				return nil, err
			}
			change := &nav.Change{}
			if slices.ContainsFunc(chosen.Files, index.Lacks) {
				change, err = chosen.compare(w.Workspace, index, "")
				if err != nil {
					return nil, err
				}
			}
			return measure(index, chosen, change), nil
		})
		if err != nil {
			return nil, err
		}
		result, _, err := scoreFiles(nb, files, rules)
		if err == nil {
			result.Fails = len(files) > 0 && result.Score >= threshold
		}
		return result, err
	})
}

func soundPolicy(w *ops.Workspace) (*policy.Policy, error) {
	rules := policy.Load(w.Repo)
	if len(rules.Mistakes) > 0 {
		return nil, errors.New(strings.Join(rules.Mistakes, "\n"))
	}
	return rules, nil
}

func riskThreshold(failOn string) (int, bool) {
	if score, ok := map[string]int{"": math.MaxInt, "none": math.MaxInt, "low": 0, "medium": mediumRisk, "high": highRisk}[failOn]; ok {
		return score, true
	}
	score, err := strconv.Atoi(failOn)
	return score, err == nil && 0 <= score && score <= mostRisk
}

func (r *RiskResult) headline() string {
	if len(r.Files) == 0 {
		return "No file has changed, or none is named.\n"
	}
	line := fmt.Sprintf("Risk %s, %d of %d: %s", r.Level, r.Score, mostRisk, r.Files[0].Path)
	if len(r.Files) > 1 {
		line += fmt.Sprintf(", the highest of %d files", len(r.Files))
	}
	return text.OneLine(line) + "\n"
}

// Text implements Result.
func (r *RiskResult) Text() string {
	var page strings.Builder
	page.WriteString(r.headline())
	for i, file := range r.Files[:min(len(r.Files), riskListed)] {
		if i >= riskDetailed {
			fmt.Fprintf(&page, "%s\n", file.sum())
			continue
		}
		if i > 0 {
			fmt.Fprintf(&page, "%s %d %s\n", file.Level, file.Score, text.OneLine(file.Path))
		}
		if file.Unknown != "" {
			fmt.Fprintf(&page, "  %s\n", text.OneLine(file.Unknown))
		}
		for _, part := range file.Parts {
			evidence := lists.Map(part.Evidence[:min(len(part.Evidence), 3)], func(line string) string { return text.Gist(line, text.GistLength) })
			if more := len(part.Evidence) - len(evidence); more > 0 {
				evidence[len(evidence)-1] += fmt.Sprintf(" (+%d more)", more)
			}
			fmt.Fprintf(&page, "  %-9s %3s %s\n", part.Name, fmt.Sprint("+", part.Points), strings.Join(evidence, "\n"+strings.Repeat(" ", 16)))
		}
	}
	if more := len(r.Files) - riskListed; more > 0 {
		fmt.Fprintf(&page, "+%d more, none above %d: %s\n", more, r.Files[riskListed].Score, r.spell.Arg("json"))
	}
	return page.String()
}

// sum is the file's score and its parts on one line.
func (f FileRisk) sum() string {
	line := fmt.Sprintf("%s %d %s", f.Level, f.Score, text.OneLine(f.Path))
	if len(f.Parts) > 0 {
		line += ": " + strings.Join(lists.Map(f.Parts, func(part RiskPart) string { return fmt.Sprint(part.Name, " ", part.Points) }), " + ")
	}
	return line
}
