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
	Paths []string `json:"paths,omitempty" placeholder:"PATH" paths:"" help:"List the notes on these files."`
	Max   int      `json:"max,omitempty" placeholder:"N" help:"Show this many items of each kind (3)."`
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
	// Tasks are what needs doing, the most pressing first.
	Tasks []KBTask `json:"tasks,omitzero"`

	spell      text.Spelling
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

// KBStatus counts the notes and the states of their claims, and says all that needs doing.
func (w Operations) KBStatus(request KBStatusRequest) (*KBStatusResult, error) {
	if err := w.NotNegative("max", request.Max); err != nil {
		return nil, err
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBStatusResult, error) {
		all, damage, err := nb.AllWithDamage()
		if err != nil {
			return nil, err
		}
		all = append(all, nb.PrivateNotes()...)
		result := &KBStatusResult{spell: w.Spell}
		if len(request.Paths) == 0 || !nb.Exists() {
			lost, err := nb.Lost()
			result.Recoverable = len(lost)
			if err != nil {
				return nil, err
			}
		}
		switch {
		case !nb.Exists():
			result.Notes, result.Paths, result.noNotebook = []KBPathNote{}, []KBPathNotes{}, whyNoNotebook(nb)
		case len(request.Paths) > 0:
			result.Paths, err = notesOn(nb, request.Paths, all)
		default:
			todo := newAgenda(nb, request.Max)
			result.KBCounts, result.Held = survey(nb, all, todo), len(nb.Queue(true))
			todo.counts[lostWrites], todo.counts[heldWrites] = result.Recoverable, result.Held
			todo.addDamage(damage, all)
			err = todo.addUpkeep(all, ops.ActiveOf(all))
			result.Tasks = todo.tasks()
		}
		result.skipped = nb.WarningsSoFar()
		return result, err
	})
}

func whyNoNotebook(nb *ops.Notebook) string {
	if nb.LeftOut() == "" && nb.Vanished(notes.Change{}) {
		return "the notebook is in git, and gone from the work tree; `git checkout HEAD -- " + notes.Dir + "` brings it back"
	}
	return nb.NoNotebook()
}

// survey judges each note once, for the counts and for the agenda.
func survey(nb *ops.Notebook, all []*notes.Note, todo *agenda) *KBCounts {
	counts := &KBCounts{
		Total: len(all), ByType: map[string]int{notes.File: 0, notes.Flow: 0, notes.Lesson: 0}, Claims: map[notes.State]int{},
	}
	reports, absentSubmodules := nb.Assess(ops.ActiveOf(all)...), nb.Workspace.Repo.AbsentSubmodules()
	for _, note := range all {
		counts.ByType[note.Type]++
		if len(note.Contests) > 0 {
			counts.Contested++
			todo.addContests(note)
		}
	}
	for _, r := range reports {
		nb.MarkUndeclared(r)
		absence := nb.Absence(r.Note)
		if r.Stale() {
			counts.Flagged++
		}
		if r.Drift.Changed() {
			counts.Drifted++
		}
		if absence.Broken() {
			counts.BrokenAbsences++
		}
		for _, c := range r.Claims {
			counts.Claims[c.State]++
		}
		todo.addWhole(r, absence)
		todo.addClaims(r, absentSubmodules)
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
				state := notes.Worst(nb.Assess(note)[0].On(path)).State
				listed.Notes = append(listed.Notes, KBPathNote{note.ID, note.Type, note.Title, note.Status, state})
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
		text.Counted(r.Total, "note"), r.ByType[notes.File], r.ByType[notes.Flow], r.ByType[notes.Lesson],
		r.Flagged, r.Superseded)
	var states []string
	for _, state := range []notes.State{notes.Fresh, notes.Intact, notes.Moved, notes.Changed, notes.Missing, notes.Unverified} {
		if r.Claims[state] > 0 {
			states = append(states, fmt.Sprintf("%d %s", r.Claims[state], state))
		}
	}
	if len(states) > 0 {
		b.WriteString("claims: " + strings.Join(states, ", ") + "\n")
	}
	writeTasks(&b, r.Tasks, r.spell)
	return b.String()
}
