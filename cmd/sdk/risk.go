package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/nav"
	"coldstart/notes"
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
	KBWarnings
}

// FileRisk is a score from 0 to 100: the sum of its parts.
type FileRisk struct {
	Path  string `json:"path"`
	Score int    `json:"score"`
	Level string `json:"level"` // low, medium from 30, high from 60
	// Unknown says, of a path that is no file, what it may have meant.
	Unknown string     `json:"unknown,omitempty"`
	Parts   []RiskPart `json:"parts"`

	ties     nav.Ties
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
func (w *Workspace) Risk(request RiskRequest) (*RiskResult, error) {
	threshold, ok := riskThreshold(request.FailOn)
	if !ok {
		return nil, fmt.Errorf("--fail-on takes low, medium, high, none or a score from 0 to %d, not %q", mostRisk, request.FailOn)
	}
	rules, err := w.soundPolicy()
	if err != nil {
		return nil, err
	}
	request.Git = request.Git || request.isEmpty()
	return withNotebook(w, func(nb *notebook) (*RiskResult, error) {
		files, err := fromIndex(w, func(index *nav.Index) ([]FileRisk, error) {
			chosen, err := nb.selectFiles(index, request.Selection)
			return measure(index, chosen), err
		})
		if err != nil {
			return nil, err
		}
		result, _, err := nb.score(files, rules)
		if err == nil {
			result.Fails = len(files) > 0 && result.Score >= threshold
		}
		return result, err
	})
}

func (w *Workspace) soundPolicy() (*policy.Policy, error) {
	rules := policy.Load(w.repo)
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

func riskLevel(score int) string {
	switch {
	case score >= highRisk:
		return "high"
	case score >= mediumRisk:
		return "medium"
	}
	return "low"
}

// incidentPoints counts an incident without a severity as medium.
func incidentPoints(incident *notes.Note) int {
	return cmp.Or(map[string]int{"low": 10, "high": 30, "critical": 60}[incident.Severity], 20)
}

// measure takes from the index what it knows of the files.
func measure(index *nav.Index, chosen selected) []FileRisk {
	return mapped(chosen.files, func(path string) FileRisk {
		return FileRisk{Path: path, Unknown: chosen.unknown[path], ties: index.Ties(path), activity: index.Activity(path), isCode: index.IsCode(path)}
	})
}

// score adds up the parts of each file. It also gives the decisions, invariants and incidents that cover them.
func (nb *notebook) score(files []FileRisk, rules *policy.Policy) (*RiskResult, []notes.Report, error) {
	guards, err := nb.Covering(mapped(files, func(file FileRisk) string { return file.Path }), notes.Decision, notes.Invariant, notes.Incident)
	if err != nil {
		return nil, nil, err
	}
	result := &RiskResult{Files: files, KBWarnings: nb.warnings()}
	for i := range files {
		file := &files[i]
		incidents := where(guards, func(r notes.Report) bool { return r.Kind == notes.Incident && r.Concerns(file.Path) })
		file.Parts = []RiskPart{}
		for _, part := range []RiskPart{policyPart(rules, file.Path), incidentPart(incidents), churnPart(file.activity), fixPart(file.activity), reachPart(file.ties)} {
			if len(part.Evidence) > 0 {
				file.Parts, file.Score = append(file.Parts, part), min(file.Score+part.Points, mostRisk)
			}
		}
		if file.Unknown != "" && len(file.Parts) == 0 {
			return nil, nil, errorf(exitNothingKnown, "%s", file.Unknown)
		}
		file.Level, result.Score = riskLevel(file.Score), max(result.Score, file.Score)
	}
	slices.SortFunc(files, func(a, b FileRisk) int { return cmp.Or(b.Score-a.Score, strings.Compare(a.Path, b.Path)) })
	result.Level = riskLevel(result.Score)
	return result, guards, nil
}

func policyPart(rules *policy.Policy, path string) RiskPart {
	part, weight := RiskPart{Name: "policy"}, 0.0
	for _, rule := range rules.Rules {
		if rule.Covers(path) {
			weight += rule.Weight
			part.Evidence = append(part.Evidence, rule.ID+": "+rule.Message)
		}
	}
	part.Points = min(int(math.Ceil(weight)), mostRisk)
	return part
}

func incidentPart(incidents []notes.Report) RiskPart {
	part := RiskPart{Name: "incidents"}
	slices.SortStableFunc(incidents, func(a, b notes.Report) int { return incidentPoints(b.Note) - incidentPoints(a.Note) })
	for _, r := range incidents {
		part.Points = min(part.Points+incidentPoints(r.Note), mostIncidentPoints)
		part.Evidence = append(part.Evidence, incidentLine(r.Note))
	}
	return part
}

func incidentLine(incident *notes.Note) string {
	line := words(incident.Severity, noteHeading(incident))
	if incident.FixedBy != "" {
		line += ", fixed by " + incident.FixedBy
	}
	return line
}

func doublings(n, most int) int {
	return min(int(math.Round(pointsPerDoubling*math.Log2(float64(n)))), most)
}

func churnPart(activity nav.Activity) RiskPart {
	if activity.Commits < 2 {
		return RiskPart{}
	}
	evidence := fmt.Sprintf("%d of the last %d commits", activity.Commits, activity.Among)
	return RiskPart{"churn", doublings(activity.Commits, mostChurnPoints), []string{evidence}}
}

func fixPart(activity nav.Activity) RiskPart {
	evidence := mapped(activity.Fixes, func(fix nav.Commit) string { return shortID(fix.ID) + " " + fix.Subject })
	return RiskPart{"fixes", min(pointsPerFix*len(evidence), mostFixPoints), evidence}
}

func reachPart(ties nav.Ties) RiskPart {
	if len(ties.UsedBy) == 0 {
		return RiskPart{}
	}
	evidence := fmt.Sprintf("used by %s: %s", counted(len(ties.UsedBy), "file"), firstOf(ties.UsedBy, 2))
	return RiskPart{"reach", doublings(1+len(ties.UsedBy), mostReachPoints), []string{evidence}}
}

// ExitCode is 1 if the score has reached --fail-on.
func (r *RiskResult) ExitCode() int {
	if r.Fails {
		return 1
	}
	return 0
}

func (r *RiskResult) headline() string {
	if len(r.Files) == 0 {
		return "No file has changed, or none is named.\n"
	}
	line := fmt.Sprintf("Risk %s, %d of %d: %s", r.Level, r.Score, mostRisk, r.Files[0].Path)
	if len(r.Files) > 1 {
		line += fmt.Sprintf(", the highest of %d files", len(r.Files))
	}
	return oneLine(line) + "\n"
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
			fmt.Fprintf(&page, "%s %d %s\n", file.Level, file.Score, oneLine(file.Path))
		}
		if file.Unknown != "" {
			fmt.Fprintf(&page, "  %s\n", oneLine(file.Unknown))
		}
		for _, part := range file.Parts {
			evidence := mapped(part.Evidence[:min(len(part.Evidence), 3)], func(line string) string { return Gist(line, gistLength) })
			if more := len(part.Evidence) - len(evidence); more > 0 {
				evidence[len(evidence)-1] += fmt.Sprintf(" (+%d more)", more)
			}
			fmt.Fprintf(&page, "  %-9s %3s %s\n", part.Name, fmt.Sprint("+", part.Points), strings.Join(evidence, "\n"+strings.Repeat(" ", 16)))
		}
	}
	if more := len(r.Files) - riskListed; more > 0 {
		fmt.Fprintf(&page, "+%d more, none above %d: --json\n", more, r.Files[riskListed].Score)
	}
	return page.String()
}

// sum is the file's score and its parts on one line.
func (f FileRisk) sum() string {
	line := fmt.Sprintf("%s %d %s", f.Level, f.Score, oneLine(f.Path))
	if len(f.Parts) > 0 {
		line += ": " + strings.Join(mapped(f.Parts, func(part RiskPart) string { return fmt.Sprint(part.Name, " ", part.Points) }), " + ")
	}
	return line
}
