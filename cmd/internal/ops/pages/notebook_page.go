package pages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// mostDiffLines keeps a rewritten file from outweighing the notebook.
const mostDiffLines = 400

// notebookDetails is described in web/notebook/model.js.
type notebookDetails struct {
	Notes []pageNote `json:"notes"`
	Diffs []string   `json:"diffs"`
}

type pageNote struct {
	ID           string        `json:"id"`
	Type         string        `json:"type"`
	Kind         string        `json:"kind,omitempty"`
	Title        string        `json:"title"`
	States       []string      `json:"states"`
	Updated      string        `json:"updated"`
	Private      bool          `json:"private,omitempty"`
	Paths        []string      `json:"paths,omitempty"`
	Aliases      []string      `json:"aliases,omitempty"`
	Text         string        `json:"text"`
	Prose        string        `json:"prose,omitempty"`
	Facts        [][2]string   `json:"facts,omitempty"`
	Invariants   []string      `json:"invariants,omitempty"`
	Claims       []pageClaim   `json:"claims,omitempty"`
	Contests     []pageContest `json:"contests,omitempty"`
	Found        []string      `json:"found,omitempty"`
	Links        []string      `json:"links,omitempty"`
	SupersededBy string        `json:"supersededBy,omitempty"`
	History      []pageEvent   `json:"history,omitempty"`
	Spec         string        `json:"spec,omitempty"`
}

type pageClaim struct {
	Kind      string      `json:"kind"`
	Path      string      `json:"path"`
	MovedFrom string      `json:"movedFrom,omitempty"`
	Symbols   []string    `json:"symbols,omitempty"`
	Text      string      `json:"text,omitempty"`
	State     notes.State `json:"state"`
	Contested bool        `json:"contested,omitempty"`
	Verified  string      `json:"verified,omitempty"`
	Diff      int         `json:"diff,omitempty"`
	NoDiff    string      `json:"noDiff,omitempty"`
}

type pageContest struct {
	Field string      `json:"field"`
	Sides [][2]string `json:"sides"`
}

type pageEvent struct {
	Time       string   `json:"time"`
	Head       string   `json:"head,omitempty"`
	Concurrent bool     `json:"concurrent,omitempty"`
	Changes    []string `json:"changes"`
}

type notebookWriter struct {
	notebook *notes.Notebook
	markdown *markdown
	diffs    *table
}

// Notebook gives the page of some notes of a notebook, and of some held writes.
func Notebook(name string, notebook *notes.Notebook, shown []*notes.Note, held []notes.Held) ([]byte, error) {
	w := notebookWriter{notebook, newMarkdown(), newTable()}
	w.diffs.number("") // 0 stands for no diff
	details := notebookDetails{Notes: []pageNote{}}
	for _, report := range notebook.Assess(shown...) {
		note, err := w.note(report)
		if err != nil {
			return nil, err
		}
		details.Notes = append(details.Notes, note)
	}
	for _, write := range held {
		note, err := heldNote(write)
		if err != nil {
			return nil, err
		}
		details.Notes = append(details.Notes, note)
	}
	details.Diffs = w.diffs.texts
	return assemble("notebook", name+" · notebook", map[string]string{"name": name}, details)
}

func (w notebookWriter) note(r notes.Report) (pageNote, error) {
	_, _, prose := notes.SearchFields(r.Note)
	absence := w.notebook.Absence(r.Note)
	note := pageNote{
		ID: r.ID, Type: r.Type, Kind: r.Kind, Title: r.Title,
		States: statesOf(r, absence), Updated: r.Updated, Private: r.Private,
		Paths: slices.Clone(r.Covers), Aliases: slices.Concat(r.IdentityAliases, r.IncidentAliases),
		Text:  strings.Join(strings.Fields(strings.Join(prose, " ")), " "),
		Links: notes.Links(r.Note), SupersededBy: r.SupersededBy,
	}
	if r.Path() == "" {
		note.Prose = w.settledProse(r.Note)
	}
	for _, line := range r.Lines() {
		note.Facts = append(note.Facts, [2]string{line.Label, line.Text})
	}
	if r.Drift != nil {
		told := append([]string{strings.Trim(r.Drift.Label(), "[]")}, text.DriftLines(r.Note, text.AllCommits)...)
		note.Facts = append(note.Facts, [2]string{"state", strings.Join(told, "; ")})
	}
	if r.Scope != nil {
		note.Facts = append(note.Facts, [2]string{"searched for", r.Scope.String()})
	}
	if absence != nil {
		note.Found = absence.Matches
	}
	for _, invariant := range text.UnclaimedInvariants(r.Note) {
		note.Invariants = append(note.Invariants, w.markdown.render(invariant))
	}
	for _, claim := range r.Claims {
		note.Claims = append(note.Claims, w.claim(r.Note, claim))
		if !slices.Contains(note.Paths, claim.Where()) {
			note.Paths = append(note.Paths, claim.Where())
		}
	}
	for _, contest := range r.Contests {
		shown := pageContest{Field: strings.Replace(contest.Field, ":", " ", 1)}
		for _, side := range contest.Sides {
			shown.Sides = append(shown.Sides, [2]string{side.Time, w.markdown.render(side.Text)})
		}
		note.Contests = append(note.Contests, shown)
	}
	events, err := w.notebook.History(r.Note)
	for _, event := range events {
		note.History = append(note.History, pageEvent{event.Time, event.Head, event.Concurrent, event.Changes})
	}
	return note, err
}

// settledProse leaves out what is contested, so that neither side passes for the note's word.
func (w notebookWriter) settledProse(note *notes.Note) string {
	settled := notes.Note{Summary: note.Summary, Body: note.Body}
	if note.Contest("summary") != nil {
		settled.Summary = ""
	}
	if note.Contest("body") != nil {
		settled.Body = ""
	}
	return w.markdown.render(settled.Prose())
}

// statesOf gives a note's troubles, the most pressing first. Only a note without any is said to be sound.
func statesOf(r notes.Report, absence *notes.Absence) (states []string) {
	if r.Status != notes.Active {
		return []string{r.Status}
	}
	if len(r.Contests) > 0 {
		states = append(states, "contested")
	}
	if absence.Broken() {
		states = append(states, "broken")
	} else if absence != nil && !absence.Checked {
		states = append(states, "unchecked")
	}
	if r.Kind == notes.Thread && r.Idle(time.Now()) > notes.ThreadLife {
		states = append(states, "idle")
	}
	worst := notes.Worst(r.Claims).State
	if worst.Stale() || worst == notes.Unverified {
		states = append(states, string(worst))
	} else if r.Drift.Changed() {
		states = append(states, string(notes.Changed))
	}
	switch {
	case len(states) > 0:
		return states
	case absence != nil:
		return []string{"holds"}
	}
	return []string{cmp.Or(string(worst), "unanchored")}
}

func (w notebookWriter) claim(note *notes.Note, c notes.Claim) pageClaim {
	claim := pageClaim{Kind: c.Kind, Path: c.Where(), Symbols: c.Symbols, State: c.State, Contested: note.Contest(c.Key) != nil}
	switch {
	case c.Kind == notes.SummaryClaim:
		claim.Text, claim.Contested = w.settledProse(note), claim.Contested || note.Contest("body") != nil
	case !claim.Contested:
		claim.Text = w.markdown.render(c.Text)
	}
	if c.Where() != c.Path {
		claim.MovedFrom = c.Path
	}
	if c.Stamp != nil {
		claim.Verified = c.Stamp.Time
	}
	if c.State.Stale() && note.Status == notes.Active {
		switch diff, err := w.notebook.Diff(c); {
		case err != nil:
			claim.NoDiff = err.Error()
		case diff == "":
			claim.NoDiff = "no line differs, but the code could not be compared"
		default:
			claim.Diff = w.diffs.number(hunksOf(diff))
		}
	}
	return claim
}

// hunksOf drops a diff's header, and cuts a long one.
func hunksOf(diff string) string {
	lines := strings.Split(strings.TrimSuffix(diff[strings.Index(diff, "\n@@")+1:], "\n"), "\n")
	if cut := len(lines) - mostDiffLines; cut > 1 {
		lines = append(lines[:mostDiffLines], fmt.Sprintf(`\ %d more lines; coldstart kb diff --json has all`, cut))
	}
	return strings.Join(lines, "\n")
}

func heldNote(held notes.Held) (pageNote, error) {
	var spec strings.Builder
	encoder := json.NewEncoder(&spec)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(held.Spec)
	field := func(key string) string {
		text, _ := held.Spec[key].(string)
		return text
	}
	return pageNote{
		ID: held.ID, Type: "write", Title: cmp.Or(field("title"), field("path"), field("id"), held.ID),
		States: []string{"held"}, Updated: held.Time,
		Paths: held.Paths, Text: cmp.Or(field("summary"), field("body")), Spec: spec.String(),
		Facts: [][2]string{{"held because", strings.Join(held.Reasons, "; ")}},
	}, err
}
