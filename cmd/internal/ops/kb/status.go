package kb

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBStatusRequest asks about the whole notebook, or about some files.
type KBStatusRequest struct {
	Paths []string `json:"paths,omitempty" placeholder:"PATH" help:"List the notes on these files."`
}

// KBStatusResult has Counts, or Paths if those were asked for or there is no notebook.
type KBStatusResult struct {
	*KBCounts
	Notes []KBPathNote  `json:"notes,omitzero"`
	Paths []KBPathNotes `json:"paths,omitzero"`
	// Recoverable counts the notes with writes that only the journal still has.
	Recoverable int `json:"recoverable,omitempty"`
	// Held counts the writes that wait for review.
	Held int `json:"held,omitempty"`

	noNotebook string
	skipped    ops.KBWarnings
}

// KBCounts describes the whole notebook.
type KBCounts struct {
	Total  int            `json:"total"`
	ByType map[string]int `json:"byType"`
	// Flagged counts the active notes with a changed or missing claim.
	Flagged int `json:"flagged"`
	// Superseded counts the retracted notes too.
	Superseded int `json:"superseded"`
	Warnings   int `json:"warnings"`
	Contested  int `json:"contested"`
	// Claims counts the claims of active notes by state.
	Claims         map[notes.State]int `json:"claims"`
	BrokenAbsences int                 `json:"brokenAbsences"`
	// Drifted counts the active notes on folders whose code has changed since they were confirmed.
	Drifted int `json:"drifted"`
}

// KBPathNotes lists the notes on a file, whatever their status.
type KBPathNotes struct {
	Path  string       `json:"path"`
	Notes []KBPathNote `json:"notes"`
}

// KBPathNote is a note with the worst state of its claims on a file.
type KBPathNote struct {
	ID     string      `json:"id"`
	Type   string      `json:"type"`
	Title  string      `json:"title"`
	Status string      `json:"status"`
	State  notes.State `json:"state"`
}

// KBStatus counts the notes and the states of their claims.
func (w Operations) KBStatus(request KBStatusRequest) (*KBStatusResult, error) {
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBStatusResult, error) {
		all, err := nb.WithPrivate()
		if err != nil {
			return nil, err
		}
		result := new(KBStatusResult)
		if len(request.Paths) == 0 || !nb.Exists() {
			lost, err := nb.Lost()
			result.Recoverable = len(lost)
			if err != nil {
				return nil, err
			}
		}
		switch {
		case !nb.Exists():
			result.Notes, result.Paths, result.noNotebook = []KBPathNote{}, []KBPathNotes{}, nb.NoNotebook()
		case len(request.Paths) > 0:
			result.Paths, err = notesOn(nb, request.Paths, all)
		default:
			result.KBCounts, result.Held = countNotes(nb, all), len(nb.Queue(true))
		}
		result.skipped = nb.WarningsSoFar()
		return result, err
	})
}

func countNotes(nb *ops.Notebook, all []*notes.Note) *KBCounts {
	counts := &KBCounts{Total: len(all), ByType: map[string]int{notes.File: 0, notes.Flow: 0, notes.Lesson: 0}, Claims: map[notes.State]int{}}
	for _, note := range all {
		counts.ByType[note.Type]++
		if len(note.Contests) > 0 {
			counts.Contested++
		}
	}
	reports := nb.Assess(ops.ActiveOf(all)...)
	for _, r := range reports {
		if r.Stale() {
			counts.Flagged++
		}
		if r.Drift.Changed() {
			counts.Drifted++
		}
		if nb.Absence(r.Note).Broken() {
			counts.BrokenAbsences++
		}
		for _, c := range r.Claims {
			counts.Claims[c.State]++
		}
	}
	counts.Superseded, counts.Warnings = len(all)-len(reports), len(nb.Warnings())
	return counts
}

func notesOn(nb *ops.Notebook, typed []string, all []*notes.Note) (found []KBPathNotes, err error) {
	for _, path := range typed {
		if path, err = nb.Path(path); err != nil {
			return nil, err
		}
		here, err := nb.At(path)
		if err != nil {
			return nil, err
		}
		listed := KBPathNotes{path, []KBPathNote{}}
		for _, note := range all {
			anchored := slices.ContainsFunc(note.Anchors, func(a notes.Anchor) bool { return a.Path == path })
			moved := slices.ContainsFunc(here, func(r notes.Report) bool {
				return r.ID == note.ID && slices.ContainsFunc(r.Claims, func(c notes.Claim) bool { return c.MovedTo == path })
			})
			if anchored || moved {
				listed.Notes = append(listed.Notes, KBPathNote{note.ID, note.Type, note.Title, note.Status, notes.Worst(nb.Assess(note)[0].On(path)).State})
			}
		}
		found = append(found, listed)
	}
	return found, nil
}

// HasNotebook reports whether there is a notebook.
func (r *KBStatusResult) HasNotebook() bool { return r.noNotebook == "" }

// Diagnostics gives the first few lines that were skipped.
func (r *KBStatusResult) Diagnostics() []string { return r.skipped.Diagnostics() }

// Text gives the counts and what to do about them, or the notes of each file.
func (r *KBStatusResult) Text() string {
	if !r.HasNotebook() {
		return r.noNotebook + "\n"
	}
	var b strings.Builder
	for _, file := range r.Paths {
		fmt.Fprintf(&b, "%s: %s\n", file.Path, text.Counted(len(file.Notes), "note"))
		for _, n := range file.Notes {
			fmt.Fprintf(&b, "  %s (%s, %s, %s) %s\n", n.ID, n.Type, n.Status, n.State, text.Gist(n.Title, text.GistLength))
		}
	}
	if r.KBCounts == nil {
		return b.String()
	}
	fmt.Fprintf(&b, "notebook: %s (%d file, %d flow, %d lesson), %d flagged stale, %d superseded or retracted\n",
		text.Counted(r.Total, "note"), r.ByType[notes.File], r.ByType[notes.Flow], r.ByType[notes.Lesson], r.Flagged, r.Superseded)
	var states []string
	for _, state := range []notes.State{notes.Fresh, notes.Intact, notes.Moved, notes.Changed, notes.Missing, notes.Unverified} {
		if r.Claims[state] > 0 {
			states = append(states, fmt.Sprintf("%d %s", r.Claims[state], state))
		}
	}
	line := func(n int, advice string) {
		if n > 0 {
			b.WriteString(advice + "\n")
		}
	}
	line(len(states), "claims: "+strings.Join(states, ", "))
	line(r.Flagged+r.BrokenAbsences, "`coldstart kb check` lists the stale claims"+map[bool]string{true: " and " + text.Counted(r.BrokenAbsences, "broken absence")}[r.BrokenAbsences > 0])
	line(r.Drifted, "`coldstart kb list --stale` lists "+text.Counted(r.Drifted, "note")+" whose covered code has changed")
	line(r.Contested, "`coldstart kb lint` lists "+text.Counted(r.Contested, "contested note"))
	line(r.Warnings, "`coldstart kb lint` lists "+text.Counted(r.Warnings, "warning"))
	line(r.Held, text.Counted(r.Held, "write")+" held until a person runs `coldstart kb review`")
	line(r.Recoverable, ops.Recoverable(r.Recoverable))
	return b.String()
}
