package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
	skipped    KBWarnings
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
func (w *Workspace) KBStatus(request KBStatusRequest) (*KBStatusResult, error) {
	return withNotebook(w, func(nb *notebook) (*KBStatusResult, error) {
		all, err := nb.withPrivate()
		if err != nil {
			return nil, err
		}
		result := new(KBStatusResult)
		if len(request.Paths) == 0 || !nb.Exists() {
			lost, err := nb.Lost()
			if result.Recoverable = len(lost); err != nil {
				return nil, err
			}
		}
		switch {
		case !nb.Exists():
			result.Notes, result.Paths, result.noNotebook = []KBPathNote{}, []KBPathNotes{}, nb.noNotebook()
		case len(request.Paths) > 0:
			result.Paths, err = nb.notesOn(request.Paths, all)
		default:
			result.KBCounts, result.Held = nb.count(all), len(nb.Queue(true))
		}
		result.skipped = nb.warnings()
		return result, err
	})
}

func activeOf(all []*notes.Note) []*notes.Note {
	return slices.DeleteFunc(slices.Clone(all), func(n *notes.Note) bool { return n.Status != notes.Active })
}

func (nb *notebook) count(all []*notes.Note) *KBCounts {
	counts := &KBCounts{Total: len(all), ByType: map[string]int{notes.File: 0, notes.Flow: 0, notes.Lesson: 0}, Claims: map[notes.State]int{}}
	for _, note := range all {
		if counts.ByType[note.Type]++; len(note.Contests) > 0 {
			counts.Contested++
		}
	}
	reports := nb.Assess(activeOf(all)...)
	for _, r := range reports {
		if r.Stale() {
			counts.Flagged++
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

func (nb *notebook) notesOn(typed []string, all []*notes.Note) (found []KBPathNotes, err error) {
	for _, path := range typed {
		if path, err = nb.path(path); err != nil {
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
		fmt.Fprintf(&b, "%s: %s\n", file.Path, counted(len(file.Notes), "note"))
		for _, n := range file.Notes {
			fmt.Fprintf(&b, "  %s (%s, %s, %s) %s\n", n.ID, n.Type, n.Status, n.State, Gist(n.Title, gistLength))
		}
	}
	if r.KBCounts == nil {
		return b.String()
	}
	fmt.Fprintf(&b, "notebook: %s (%d file, %d flow, %d lesson), %d flagged stale, %d superseded or retracted\n",
		counted(r.Total, "note"), r.ByType[notes.File], r.ByType[notes.Flow], r.ByType[notes.Lesson], r.Flagged, r.Superseded)
	var states []string
	for _, state := range []notes.State{notes.Fresh, notes.Intact, notes.Moved, notes.Changed, notes.Missing, notes.Unverified} {
		if r.Claims[state] > 0 {
			states = append(states, fmt.Sprintf("%d %s", r.Claims[state], state))
		}
	}
	line := func(n int, text string) {
		if n > 0 {
			b.WriteString(text + "\n")
		}
	}
	line(len(states), "claims: "+strings.Join(states, ", "))
	line(r.Flagged+r.BrokenAbsences, "`coldstart kb check` lists the stale claims"+map[bool]string{true: " and " + counted(r.BrokenAbsences, "broken absence")}[r.BrokenAbsences > 0])
	line(r.Contested, "`coldstart kb lint` lists "+counted(r.Contested, "contested note"))
	line(r.Warnings, "`coldstart kb lint` lists "+counted(r.Warnings, "warning"))
	line(r.Held, counted(r.Held, "write")+" held until a person runs `coldstart kb review`")
	line(r.Recoverable, recoverable(r.Recoverable))
	return b.String()
}

const defaultListed = 50

// KBListRequest filters the notes. Filters combine.
type KBListRequest struct {
	Type      string   `json:"type,omitempty" help:"file, flow or lesson."`
	Kind      string   `json:"kind,omitempty" help:"Lessons of this kind."`
	Path      string   `json:"path,omitempty" placeholder:"GLOB" help:"Notes on this file, below this folder, or on files that match."`
	State     []string `json:"state,omitempty" help:"Notes with a claim in one of these states: fresh, intact, moved, changed, missing, unverified."`
	Stale     bool     `json:"stale,omitempty" help:"Notes with a changed or missing claim."`
	Contested bool     `json:"contested,omitempty" help:"Notes that two writers changed apart."`
	Private   bool     `json:"private,omitempty" help:"Notes that are kept out of git."`
	All       bool     `json:"all,omitempty" help:"Retracted and superseded notes too."`
	Max       int      `json:"max,omitempty" placeholder:"N" help:"Show at most this many (50; with --json, all)."`
}

// KBListResult lists notes in the order of their ids.
type KBListResult struct {
	Total int        `json:"total"`
	Notes []KBListed `json:"notes"`
	KBWarnings

	shown int
}

// KBListed is a note in a list. Its state is the worst of its claims.
type KBListed struct {
	KBPathNote
	Kind      string   `json:"kind,omitempty"`
	Paths     []string `json:"paths"`
	Gist      string   `json:"gist"`
	Updated   string   `json:"updated"`
	Absence   string   `json:"absence,omitempty"`
	Contested bool     `json:"contested,omitempty"`
	Covers    []string `json:"covers,omitempty"`
	Private   bool     `json:"private,omitempty"`

	line string
}

func (request KBListRequest) check() error {
	known := func(flag, value string, choices ...string) error {
		if value == "" || slices.Contains(choices, value) {
			return nil
		}
		return fmt.Errorf("--%s must be one of %s, not %q", flag, strings.Join(choices, ", "), value)
	}
	err := cmp.Or(known("type", request.Type, notes.File, notes.Flow, notes.Lesson), known("kind", request.Kind, notes.LessonKinds()...))
	for _, state := range request.State {
		err = cmp.Or(err, known("state", state, "fresh", "intact", "moved", "changed", "missing", "unverified"))
	}
	if request.Max < 0 {
		return fmt.Errorf("--max must be at least 1")
	}
	return err
}

func (request KBListRequest) admits(r notes.Report) bool {
	pattern := strings.TrimSuffix(strings.TrimPrefix(request.Path, "./"), "/")
	within := func(path string) bool { return notes.Matches(pattern, path) }
	onPath := func(c notes.Claim) bool { return within(c.Path) || within(c.Where()) }
	inState := func(c notes.Claim) bool { return slices.Contains(request.State, string(c.State)) }
	placed := pattern == "" || pattern == "." || slices.ContainsFunc(r.Claims, onPath) || slices.ContainsFunc(r.Covers, within) || r.Concerns(pattern)
	return placed && (len(request.State) == 0 || slices.ContainsFunc(r.Claims, inState))
}

// KBList lists the notes that pass the filters.
func (w *Workspace) KBList(request KBListRequest) (*KBListResult, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	return inNotebook(w, func(nb *notebook) (*KBListResult, error) {
		all, err := nb.withPrivate()
		all = slices.DeleteFunc(all, func(n *notes.Note) bool {
			return request.Type != "" && n.Type != request.Type || request.Kind != "" && n.Kind != request.Kind || request.Private && !n.Private ||
				request.Contested && len(n.Contests) == 0 || !request.All && !request.Contested && n.Status != notes.Active
		})
		result := &KBListResult{Notes: []KBListed{}, shown: cmp.Or(request.Max, defaultListed)}
		for _, r := range nb.Assess(all...) {
			if !request.admits(r) {
				continue
			}
			absence := nb.Absence(r.Note)
			if request.Stale && !r.Stale() && !absence.Broken() {
				continue
			}
			if result.Total++; request.Max == 0 || result.Total <= request.Max {
				result.Notes = append(result.Notes, listed(r, absence))
			}
		}
		result.KBWarnings = nb.warnings()
		return result, err
	})
}

func listed(r notes.Report, absence *notes.Absence) KBListed {
	const lineGist = 80
	heading := noteHeading(r.Note)
	if r.Type == notes.File {
		heading += " (" + r.ID + ")"
	}
	return KBListed{KBPathNote{r.ID, r.Type, r.Title, r.Status, notes.Worst(r.Claims).State},
		r.Kind, append([]string{}, claimPaths(r.Claims)...), Gist(mainText(r), gistLength), r.Updated, absence.Label(), len(r.Contests) > 0, r.Covers, r.Private,
		words(heading, worstLabel(r.Claims), absence.Label(), Gist(mainText(r), lineGist))}
}

// Text gives a line for each note.
func (r *KBListResult) Text() string {
	if r.Total == 0 {
		return "No note passes these filters.\n"
	}
	var b strings.Builder
	b.WriteString(notesFrame + ":\n")
	for _, note := range r.Notes[:min(len(r.Notes), r.shown)] {
		b.WriteString(note.line + "\n")
	}
	if r.Total > r.shown {
		fmt.Fprintf(&b, "%d more (--max N, or a filter)\n", r.Total-r.shown)
	}
	return b.String()
}
