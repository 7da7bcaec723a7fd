package notes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// What a change did to a statement.
const (
	Added     = "added"
	Rewritten = "rewritten"
	Verified  = "verified"
	Withdrawn = "withdrawn"
)

// An Edit is what a change did to one thing that a note says.
type Edit struct {
	// Did is added, rewritten, verified or withdrawn.
	Did  string `json:"did"`
	Note string `json:"note"`
	// Kind is that of a claim, or "note" for the words of a flow or lesson.
	Kind    string   `json:"claim"`
	Step    int      `json:"step,omitempty"`
	Path    string   `json:"path,omitempty"`
	Symbols []string `json:"symbols,omitempty"`
	Text    string   `json:"text"`
	// From is the path at which the claim was anchored, if that was another.
	From string `json:"from,omitempty"`
	// Was is the text before it was rewritten, and Because the reason for a withdrawal.
	Was     string `json:"was,omitempty"`
	Because string `json:"because,omitempty"`
	// State is the claim's now.
	State State `json:"state,omitempty"`
	// Diff is the change that a verified claim is said to outlast. Unavailable says why there is none.
	Diff        string `json:"diff,omitempty"`
	Unavailable string `json:"unavailable,omitempty"`
	// Outlasts is the same for a note on folders.
	Outlasts *Drift `json:"outlasts,omitempty"`

	Of *Note `json:"-"`
}

// WholeNote is the Kind of an Edit to the words of a flow or lesson.
const WholeNote = "note"

// Edits compares the shared notes with those at the start of a change, and gives what differs, note by note.
func (nb *Notebook) Edits(change Change) (edits []Edit, err error) {
	ids := slices.Sorted(maps.Keys(change.wrote))
	if len(ids) == 0 {
		return nil, nil
	}
	before, err := nb.NotesAt(change.base, ids...)
	if err != nil {
		return nil, err
	}
	after := map[string]*Note{}
	for _, note := range nb.loadAll(ids) {
		if !note.Private {
			after[note.ID] = note
		}
	}
	// A note that followed its file has a new id, and is still the same note.
	for _, id := range ids {
		to := movedTo(after, id)
		if to != id && isActive(before[id]) && !isActive(before[to]) && after[to] != nil {
			before[to], before[id] = before[id], nil
		}
	}
	for _, id := range ids {
		edits = append(edits, nb.editsOf(before[id], after[id])...)
	}
	return edits, nil
}

func isActive(note *Note) bool { return note != nil && note.Status == Active }

func movedTo(notes map[string]*Note, id string) string {
	for range len(notes) {
		if notes[id] == nil || notes[id].MovedTo == "" {
			break
		}
		id = notes[id].MovedTo
	}
	return id
}

// statements lists what an active note says: the words of a flow or lesson, and the claims.
func statements(note *Note) []fold.Claim {
	if !isActive(note) {
		return nil
	}
	if note.Type == File {
		return note.Claims()
	}
	words := []string{note.Prose()}
	if note.Title != note.Prose() {
		words = []string{note.Title, note.Prose()}
	}
	for _, line := range note.Lines() {
		words = append(words, line.String())
	}
	for _, invariant := range note.Invariants {
		words = append(words, "invariant: "+invariant)
	}
	if note.Scope != nil {
		words = append(words, "searched for: "+note.Scope.String())
	}
	text := strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "\n")
	return append([]fold.Claim{{Kind: WholeNote, Key: WholeNote, Text: text}}, note.Claims()...)
}

func (nb *Notebook) editsOf(before, after *Note) (edits []Edit) {
	old, now := statements(before), statements(after)
	edit := func(did string, note *Note, c fold.Claim) Edit {
		return Edit{Did: did, Note: note.ID, Kind: c.Kind, Step: c.Step, Path: c.Path, Symbols: c.Symbols, Text: c.Text, Of: note}
	}
	for _, c := range now {
		i := slices.IndexFunc(old, func(was fold.Claim) bool { return was.Key == c.Key })
		if i < 0 { // It may have been anchored anew, after its code moved.
			i = slices.IndexFunc(old, func(was fold.Claim) bool {
				kept := slices.ContainsFunc(now, func(is fold.Claim) bool { return is.Key == was.Key })
				return !kept && was.Kind == c.Kind && was.Text == c.Text && (c.Text != "" || nb.judge.Where(was) == c.Path)
			})
		}
		e := edit(Added, after, c)
		if i >= 0 {
			was := old[i]
			old = slices.Delete(old, i, i+1)
			if was.Path != c.Path {
				e.From = was.Path
			}
			switch {
			case was.Text != c.Text:
				e.Did, e.Was = Rewritten, was.Text
			case c.Kind == WholeNote && len(after.Covers) > 0 && after.Confirmed != before.Confirmed:
				e.Did, e.Outlasts = Verified, nb.drifts().Of(before)
			case c.Stamp != nil && (was.Stamp == nil || was.Stamp.Time != c.Stamp.Time || was.Path != c.Path):
				e.Did = Verified
				e.Diff, e.Unavailable = nb.outlasted(was)
			default:
				continue
			}
		}
		if c.Kind != WholeNote {
			e.State = nb.judge.Judge(c).State
		}
		edits = append(edits, e)
	}
	for _, was := range old {
		e := edit(Withdrawn, cmp.Or(after, before), was)
		if after == nil {
			e.Because = "its log was deleted"
		} else if after.Status == Superseded {
			e.Because = after.SupersededBecause
		}
		if was.Text != "" || isActive(after) { // The anchors of a withdrawn lesson go without saying.
			edits = append(edits, e)
		}
	}
	return edits
}

// outlasted gives the change to a claim's code since its earlier stamp.
func (nb *Notebook) outlasted(was fold.Claim) (diff, unavailable string) {
	if was.Stamp == nil {
		return "", "it had never been verified"
	}
	diff, err := nb.Diff(Claim{Claim: was})
	if err != nil {
		return "", err.Error()
	}
	return diff, ""
}
