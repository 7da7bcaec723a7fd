package pages

import (
	"cmp"
	"slices"

	"coldstart/cmd/internal/ops/health"
	"coldstart/nav"
	"coldstart/notes"
)

// graphNote is described in web/graph/notes.js.
type graphNote struct {
	Title    string        `json:"title"`
	Label    string        `json:"label"`
	States   []string      `json:"states,omitempty"` // those that are not of one claim
	Prose    string        `json:"prose,omitempty"`
	Contests []pageContest `json:"contests,omitempty"`
	Claims   []graphClaim  `json:"claims"`
	Covers   []string      `json:"covers,omitempty"`
	Covered  [][2]int      `json:"covered,omitempty"` // runs of files: the first and the last
}

type graphClaim struct {
	File int `json:"file"`
	pageClaim
}

// graphNotes gives the notes that have claims on indexed files or cover some, with those claims.
func graphNotes(graph *nav.Graph, notebook *notes.Notebook, reports []notes.Report) []graphNote {
	places := make(map[string]int, len(graph.Files))
	for i, file := range graph.Files {
		places[file.Path] = i
	}
	shown, markdown := []graphNote{}, newMarkdown()
	for _, report := range reports {
		note := graphNote{
			Title: report.Title, Label: cmp.Or(report.Kind, report.Type),
			States:   health.WholeStates(report, notebook.Absence(report.Note)),
			Contests: markdown.contests(report.Note), Claims: []graphClaim{},
			Covers: report.Covers, Covered: coveredRuns(graph, report.Covers),
		}
		if report.Type != notes.File {
			note.Prose = markdown.settledProse(report.Note)
		}
		for _, claim := range report.Claims {
			if file, ok := places[claim.Where()]; ok {
				note.Claims = append(note.Claims, graphClaim{file, markdown.claim(report.Note, claim)})
			}
		}
		if len(note.Claims)+len(note.Covered) > 0 {
			shown = append(shown, note)
		}
	}
	return shown
}

func coveredRuns(graph *nav.Graph, patterns []string) (runs [][2]int) {
	if len(patterns) == 0 {
		return nil
	}
	for i, file := range graph.Files {
		switch last := len(runs) - 1; {
		case !slices.ContainsFunc(patterns, func(pattern string) bool { return notes.Matches(pattern, file.Path) }):
		case last >= 0 && runs[last][1] == i-1:
			runs[last][1] = i
		default:
			runs = append(runs, [2]int{i, i})
		}
	}
	return runs
}

// fileStates gives each file the most pressing state of the notes on it, or "" if there is none.
func fileStates(files int, shown []graphNote) []string {
	states := make([]string, files)
	note := func(file int, more ...string) {
		for _, state := range more {
			if states[file] == "" || health.ByUrgency(state, states[file]) < 0 {
				states[file] = state
			}
		}
	}
	for _, n := range shown {
		for _, claim := range n.Claims {
			note(claim.File, string(claim.State))
			note(claim.File, n.States...)
		}
		for _, run := range n.Covered {
			for file := run[0]; file <= run[1]; file++ {
				note(file, health.Unanchored)
				note(file, n.States...)
			}
		}
	}
	return states
}
