package pages

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops/health"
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
	ID           string          `json:"id"`
	Type         string          `json:"type"`
	Kind         string          `json:"kind,omitempty"`
	Title        string          `json:"title"`
	States       []string        `json:"states"`
	Updated      string          `json:"updated"`
	Private      bool            `json:"private,omitempty"`
	Paths        []string        `json:"paths,omitempty"`
	Home         string          `json:"home,omitempty"`
	Covers       []string        `json:"covers,omitempty"`
	Code         []string        `json:"code,omitempty"`
	Aliases      []string        `json:"aliases,omitempty"`
	Text         string          `json:"text"`
	Prose        string          `json:"prose,omitempty"`
	Facts        [][2]string     `json:"facts,omitempty"`
	Invariants   []string        `json:"invariants,omitempty"`
	Claims       []pageClaim     `json:"claims,omitempty"`
	Contests     []pageContest   `json:"contests,omitempty"`
	Found        []string        `json:"found,omitempty"`
	Links        []string        `json:"links,omitempty"`
	SupersededBy string          `json:"supersededBy,omitempty"`
	History      []pageEvent     `json:"history,omitempty"`
	Remedies     []health.Remedy `json:"remedies,omitempty"`
	Spec         string          `json:"spec,omitempty"`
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
func Notebook(name string, notebook *notes.Notebook, shown []*notes.Note, waiting []notes.Held) ([]byte, error) {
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
	for _, write := range waiting {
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
	_, code, prose := notes.SearchFields(r.Note)
	absence := w.notebook.Absence(r.Note)
	note := pageNote{
		ID: r.ID, Type: r.Type, Kind: r.Kind, Title: r.Title,
		States: health.StatesOf(r, absence), Updated: r.Updated, Private: r.Private,
		Paths: slices.Clone(r.Covers), Aliases: slices.Concat(r.IdentityAliases, r.IncidentAliases),
		Text:  oneLine(prose, r.Rejected),
		Links: notes.Links(r.Note), SupersededBy: r.SupersededBy,
		Covers: r.Covers, Contests: w.markdown.contests(r.Note),
	}
	w.notebook.MarkUndeclared(r)
	note.Remedies = health.NoteRemedies(r, note.States)
	if r.Path() == "" {
		note.Prose = w.markdown.settledProse(r.Note)
	}
	for _, line := range r.Lines() {
		note.Facts = append(note.Facts, [2]string{line.Label, line.Text})
	}
	if r.Drift != nil {
		told := append([]string{strings.Trim(r.Drift.Label(), "[]")}, text.DriftLines(r.Note, text.AllCommits)...)
		note.Facts = append(note.Facts, [2]string{"state", strings.Join(told, "; ")})
	}
	if age := r.AgeLabel(time.Now()); age != "" {
		note.Facts = append(note.Facts, [2]string{"age", strings.Trim(age, "[]")})
	}
	if r.Scope != nil {
		note.Facts = append(note.Facts, [2]string{"searched for", r.Scope.String()})
	}
	if absence != nil {
		note.Found = absence.Matches
	}
	if absence != nil && absence.Unchecked != "" {
		note.Facts = append(note.Facts, [2]string{"not checked", absence.Unchecked})
	}
	for _, invariant := range text.UnclaimedInvariants(r.Note) {
		note.Invariants = append(note.Invariants, w.markdown.render(invariant))
	}
	for _, claim := range r.Claims {
		note.Claims = append(note.Claims, w.claim(r, claim))
		if !slices.Contains(note.Paths, claim.Where()) {
			note.Paths = append(note.Paths, claim.Where())
		}
	}
	if r.Type == notes.File && len(note.Paths) > 0 && note.Paths[0] != health.HomeOf(r) {
		note.Home = health.HomeOf(r)
	}
	note.Code = slices.DeleteFunc(code, func(name string) bool { return slices.Contains(note.Paths, name) })
	events, err := w.notebook.History(r.Note)
	for i, contest := range r.Contests {
		for j, side := range contest.Sides {
			note.Contests[i].Sides[j].Remedies = health.Keeping(r, contest.Field, side.Text, health.RecordsAt(events, side.Time))
		}
	}
	for _, event := range events {
		note.History = append(note.History, pageEvent{event.Time, event.Head, event.Concurrent, event.InWords()})
	}
	return note, err
}

// oneLine joins a note's texts, for search and for its row in a list. What was rejected must not read as its word.
func oneLine(texts, rejected []string) string {
	var parts []string
	for _, one := range texts {
		if slices.Contains(rejected, one) {
			one = "rejected: " + one
		}
		if words := strings.Fields(one); len(words) > 0 {
			parts = append(parts, strings.Join(words, " "))
		}
	}
	return strings.Join(parts, " · ")
}

func (w notebookWriter) claim(r notes.Report, c notes.Claim) pageClaim {
	claim := w.markdown.claim(r.Note, c)
	if r.Status != notes.Active {
		return claim
	}
	claim.Remedies = health.ClaimRemedies(r, c)
	if c.State.Stale() {
		switch diff, err := w.notebook.Diff(c); {
		case err != nil:
			claim.NoDiff = err.Error()
		case diff == "":
			claim.NoDiff = "no line differs, but the code could not be compared"
		default:
			claim.Diff = w.diffs.number(hunksOf(diff, c.Where()))
		}
	}
	return claim
}

// hunksOf cuts a long diff, and gives each file's header as one line. A first one that names the claim's own file is left out.
func hunksOf(diff, own string) string {
	var lines []string
	for rest := strings.Split(strings.TrimSuffix(diff, "\n"), "\n"); len(rest) > 0; rest = rest[1:] {
		if len(rest) < 2 || !strings.HasPrefix(rest[0], "--- a/") || !strings.HasPrefix(rest[1], "+++ b/") {
			lines = append(lines, rest[0])
			continue
		}
		rest = rest[1:]
		if path := strings.TrimPrefix(rest[0], "+++ b/"); path != own || len(lines) > 0 {
			lines = append(lines, "§ "+path)
		}
	}
	if cut := len(lines) - mostDiffLines; cut > 1 {
		lines = append(lines[:mostDiffLines], fmt.Sprintf(`\ %d more lines; coldstart kb diff --json has all`, cut))
	}
	return strings.Join(lines, "\n")
}

func heldNote(write notes.Held) (pageNote, error) {
	var spec strings.Builder
	encoder := json.NewEncoder(&spec)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(write.Spec)
	field := func(key string) string {
		text, _ := write.Spec[key].(string)
		return text
	}
	return pageNote{
		ID: write.ID, Type: "write", Title: cmp.Or(field("title"), field("path"), field("id"), write.ID),
		States: []string{health.Held}, Updated: write.Time, Remedies: health.HeldRemedies(write.ID),
		Paths: write.Paths, Text: cmp.Or(field("summary"), field("body")), Spec: spec.String(),
		Facts: [][2]string{{"held because", strings.Join(write.Reasons, "; ")}},
	}, err
}
