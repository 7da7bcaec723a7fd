package kb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint/globs"
	"coldstart/notes"
)

const defaultListed = 50

// KBListRequest filters the notes. Filters combine.
type KBListRequest struct {
	Type      string   `json:"type,omitempty" help:"file, flow or lesson."`
	Kind      string   `json:"kind,omitempty" help:"Lessons of this kind."`
	Path      string   `json:"path,omitempty" placeholder:"GLOB" paths:"" help:"Notes on this file, below this folder, or on files that match."`
	State     []string `json:"state,omitempty" help:"Notes with a claim in one of these states: fresh, intact, moved, changed, missing, unverified."`
	Stale     bool     `json:"stale,omitempty" help:"Notes with a changed or missing claim, or whose folder has changed."`
	Contested bool     `json:"contested,omitempty" help:"Notes that two writers changed apart."`
	Private   bool     `json:"private,omitempty" help:"Notes that are kept out of git."`
	All       bool     `json:"all,omitempty" help:"Retracted and superseded notes too."`
	Max       int      `json:"max,omitempty" placeholder:"N" help:"Show at most this many (50; with --json, all)."`
}

// KBListResult lists notes in the order of their ids.
type KBListResult struct {
	Total int        `json:"total"`
	Notes []KBListed `json:"notes"`
	ops.KBWarnings

	shown int
	spell text.Spelling
}

// KBListed is a note in a list. Its state is the worst of its claims.
type KBListed struct {
	KBPathNote
	Kind      string       `json:"kind,omitempty"`
	Paths     []string     `json:"paths"`
	Gist      string       `json:"gist"`
	Updated   string       `json:"updated"`
	Absence   string       `json:"absence,omitempty"`
	Contested bool         `json:"contested,omitempty"`
	Covers    []string     `json:"covers,omitempty"`
	Private   bool         `json:"private,omitempty"`
	Drift     *notes.Drift `json:"drift,omitempty"`

	line string
}

func (request KBListRequest) check(w *ops.Workspace) error {
	known := func(argument, value string, choices ...string) error {
		if value == "" || slices.Contains(choices, value) {
			return nil
		}
		return fmt.Errorf("%s must be one of %s, not %q", w.Spell.Arg(argument), strings.Join(choices, ", "), value)
	}
	err := cmp.Or(known("type", request.Type, notes.File, notes.Flow, notes.Lesson), known("kind", request.Kind, notes.LessonKinds()...))
	for _, state := range request.State {
		err = cmp.Or(err, known("state", state, "fresh", "intact", "moved", "changed", "missing", "unverified"))
	}
	return cmp.Or(w.NotNegative("max", request.Max), err)
}

// admitsNote applies the filters that need no look at the code.
func (request KBListRequest) admitsNote(note *notes.Note) bool {
	switch {
	case request.Type != "" && note.Type != request.Type, request.Kind != "" && note.Kind != request.Kind:
		return false
	case request.Private && !note.Private:
		return false
	case request.Contested:
		return len(note.Contests) > 0
	}
	return request.All || note.Status == notes.Active
}

func (request KBListRequest) admits(r notes.Report) bool {
	place := strings.Trim(strings.TrimPrefix(request.Path, "./"), "/")
	within := func(path string) bool { return globs.Match(request.Path, path) }
	onPath := func(c notes.Claim) bool { return within(c.Path) || within(c.Where()) }
	inState := func(c notes.Claim) bool { return slices.Contains(request.State, string(c.State)) }
	anywhere := place == "" || place == "."
	placed := anywhere || slices.ContainsFunc(r.Claims, onPath) || slices.ContainsFunc(r.Covers, within) || r.Concerns(place)
	return placed && (len(request.State) == 0 || slices.ContainsFunc(r.Claims, inState))
}

// KBList lists the notes that pass the filters.
func (w Operations) KBList(request KBListRequest) (*KBListResult, error) {
	if err := request.check(w.Workspace); err != nil {
		return nil, err
	}
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBListResult, error) {
		all, err := nb.WithPrivate()
		all = lists.Filter(all, request.admitsNote)
		result := &KBListResult{Notes: []KBListed{}, shown: cmp.Or(request.Max, defaultListed), spell: w.Spell}
		for _, r := range nb.Assess(all...) {
			if !request.admits(r) {
				continue
			}
			absence := nb.Absence(r.Note)
			if request.Stale && !r.Stale() && !r.Drift.Changed() && !absence.Broken() {
				continue
			}
			result.Total++
			if request.Max == 0 || result.Total <= request.Max {
				result.Notes = append(result.Notes, listed(r, absence))
			}
		}
		result.KBWarnings = nb.WarningsSoFar()
		return result, err
	})
}

func listed(r notes.Report, absence *notes.Absence) KBListed {
	const lineGist = 80
	heading := text.NoteHeading(r.Note)
	if r.Type == notes.File {
		heading += " (" + r.ID + ")"
	}
	return KBListed{
		KBPathNote: KBPathNote{r.ID, r.Type, r.Title, r.Status, notes.Worst(r.Claims).State},
		Kind:       r.Kind, Paths: append([]string{}, claimPaths(r.Claims)...), Gist: text.MainGist(r, text.GistLength), Updated: r.Updated,
		Absence: absence.Label(), Contested: len(r.Contests) > 0, Covers: r.Covers, Private: r.Private, Drift: r.Drift,
		line: text.Words(heading, text.WorstLabel(r.Claims), absence.Label(), text.MainGist(r, lineGist)),
	}
}

// Text gives a line for each note.
func (r *KBListResult) Text() string {
	if r.Total == 0 {
		return "No note passes these filters.\n"
	}
	var b strings.Builder
	b.WriteString(text.NotesFrame + ":\n")
	for _, note := range r.Notes[:min(len(r.Notes), r.shown)] {
		b.WriteString(note.line + "\n")
	}
	if r.Total > r.shown {
		fmt.Fprintf(&b, "%d more (%s, or a filter)\n", r.Total-r.shown, r.spell.Arg("max", "N"))
	}
	return b.String()
}
