package review

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

func riskLevel(score int) string {
	switch {
	case score >= highRisk:
		return "high"
	case score >= mediumRisk:
		return "medium"
	}
	return "low"
}

// IncidentPoints counts an incident without a severity as medium.
func IncidentPoints(incident *notes.Note) int {
	return cmp.Or(map[string]int{"low": 10, "high": 30, "critical": 60}[incident.Severity], 20)
}

// measure takes from the index what it knows of the files. A deleted one has the users that it had before the change.
func measure(index *nav.Index, chosen Selected, change *nav.Change) []FileRisk {
	files := make([]FileRisk, len(chosen.Files))
	for i, adjacent := range index.AdjacentToEach(chosen.Files) {
		path := chosen.Files[i]
		adjacent.UsedBy = append(adjacent.UsedBy, change.FormerUsers(path)...)
		files[i] = FileRisk{
			Path: path, Unknown: chosen.Unknown[path],
			adjacent: adjacent, activity: index.Activity(path), isCode: index.IsCode(path),
		}
	}
	return files
}

// scoreFiles adds up the parts of each file. It also gives the decisions, invariants and incidents that cover them.
func scoreFiles(nb *ops.Notebook, files []FileRisk, rules *policy.Policy) (*RiskResult, []notes.Report, error) {
	guards, err := guardsOf(nb, lists.Map(files, func(file FileRisk) string { return file.Path }))
	if err != nil {
		return nil, nil, err
	}
	result := &RiskResult{Files: files, KBWarnings: nb.WarningsSoFar(), spell: nb.Workspace.Spell}
	for i := range files {
		file := &files[i]
		incidents := lists.Filter(guards, func(r notes.Report) bool { return r.Kind == notes.Incident && r.Concerns(file.Path) })
		file.Parts = []RiskPart{}
		for _, part := range []RiskPart{policyPart(rules, file.Path), incidentPart(incidents), churnPart(file.activity), fixPart(file.activity), reachPart(file.adjacent)} {
			if len(part.Evidence) > 0 {
				file.Parts, file.Score = append(file.Parts, part), min(file.Score+part.Points, mostRisk)
			}
		}
		if file.Unknown != "" && len(file.Parts) == 0 {
			return nil, nil, ops.NotFound("%s", file.Unknown)
		}
		file.Level, result.Score = riskLevel(file.Score), max(result.Score, file.Score)
	}
	slices.SortFunc(files, func(a, b FileRisk) int { return cmp.Or(b.Score-a.Score, strings.Compare(a.Path, b.Path)) })
	result.Level = riskLevel(result.Score)
	return result, guards, nil
}

// guardsOf gives the decisions, invariants and incidents on some files, and on the symbols that have moved there.
func guardsOf(nb *ops.Notebook, paths []string) ([]notes.Report, error) {
	kinds := []string{notes.Decision, notes.Invariant, notes.Incident}
	reports, err := nb.Covering(paths, kinds...)
	isGuard := func(r notes.Report) bool { return slices.Contains(kinds, r.Kind) || len(r.Invariants) > 0 }
	return lists.Filter(nb.WithArrived(reports, paths...), isGuard), err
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
	slices.SortStableFunc(incidents, func(a, b notes.Report) int { return IncidentPoints(b.Note) - IncidentPoints(a.Note) })
	for _, r := range incidents {
		part.Points = min(part.Points+IncidentPoints(r.Note), mostIncidentPoints)
		part.Evidence = append(part.Evidence, incidentLine(r.Note))
	}
	return part
}

func incidentLine(incident *notes.Note) string {
	line := text.Words(incident.Severity, text.NoteHeading(incident))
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
	evidence := lists.Map(activity.Fixes, func(fix nav.Commit) string { return text.ShortID(fix.ID) + " " + fix.Subject })
	return RiskPart{"fixes", min(pointsPerFix*len(evidence), mostFixPoints), evidence}
}

func reachPart(adjacent nav.Adjacent) RiskPart {
	if len(adjacent.UsedBy) == 0 {
		return RiskPart{}
	}
	evidence := fmt.Sprintf("used by %s: %s", text.Counted(len(adjacent.UsedBy), "file"), text.FirstOf(adjacent.UsedBy, 2))
	return RiskPart{"reach", doublings(1+len(adjacent.UsedBy), mostReachPoints), []string{evidence}}
}
