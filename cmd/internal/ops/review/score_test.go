package review

import (
	"testing"

	"coldstart/nav"
	"coldstart/notes"
)

func TestLevelsBeginAtThirtyAndSixty(t *testing.T) {
	for score, want := range map[int]string{0: "low", 29: "low", 30: "medium", 59: "medium", 60: "high", 100: "high"} {
		if got := riskLevel(score); got != want {
			t.Errorf("%d is %s, want %s", score, got, want)
		}
	}
}

func TestChurnAddsThreePointsForEachDoubling(t *testing.T) {
	for commits, want := range map[int]int{1: 0, 2: 3, 4: 6, 16: 12, 1000: mostChurnPoints} {
		if got := churnPart(nav.Activity{Commits: commits, Among: 1000}).Points; got != want {
			t.Errorf("%d commits give %d points, want %d", commits, got, want)
		}
	}
}

func TestFixesAreCapped(t *testing.T) {
	for fixes, want := range map[int]int{0: 0, 2: 6, 50: mostFixPoints} {
		part := fixPart(nav.Activity{Fixes: make([]nav.Commit, fixes)})
		if part.Points != want || len(part.Evidence) != fixes {
			t.Errorf("%d fixes give %+v, want %d points", fixes, part, want)
		}
	}
}

func TestIncidentsAddUpBySeverityWithTheWorstFirst(t *testing.T) {
	incident := func(severity string) notes.Report {
		note := &notes.Note{ID: "of-" + severity, Kind: notes.Incident}
		note.Severity = severity
		return notes.Report{Note: note}
	}
	part := incidentPart([]notes.Report{incident("low"), incident(""), incident("low")})
	if part.Points != 40 {
		t.Errorf("two low incidents and one without a severity give %d points, want 40", part.Points)
	}
	part = incidentPart([]notes.Report{incident("high"), incident("critical")})
	if part.Points != mostIncidentPoints || part.Evidence[0] != `critical incident "" (of-critical)` {
		t.Errorf("got %+v", part)
	}
}

func TestThresholds(t *testing.T) {
	for failOn, want := range map[string]int{"low": 0, "medium": 30, "high": 60, "45": 45} {
		if got, ok := riskThreshold(failOn); !ok || got != want {
			t.Errorf("%q gives %d, %v; want %d", failOn, got, ok, want)
		}
	}
	for _, failOn := range []string{"101", "-1", "severe"} {
		if _, ok := riskThreshold(failOn); ok {
			t.Errorf("%q was taken", failOn)
		}
	}
}
