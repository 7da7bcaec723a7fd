package kb

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBShowRequest names a note.
type KBShowRequest struct {
	ID string `json:"id" arg:"" paths:"" help:"A note's id, or the path of a file with a note."`
}

// KBShowResult is one note in full.
type KBShowResult struct {
	notes.Report
	Absence *notes.Absence `json:"absence,omitempty"`
	ops.KBWarnings
}

// KBShow gives a note with the state of each claim.
func (w Operations) KBShow(request KBShowRequest) (*KBShowResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBShowResult, error) {
		note, err := noteOrFileNote(nb, request.ID)
		if err != nil {
			return nil, ops.UnknownNote(err)
		}
		return &KBShowResult{nb.Assess(note)[0], nb.Absence(note), nb.WarningsSoFar()}, nil
	})
}

// Text gives the note, its other names and its date.
func (r *KBShowResult) Text() string {
	page := text.NotesFrame + ":\n" + text.NoteText(r.Report, r.Absence)
	if aliases := slices.Concat(r.IdentityAliases, r.IncidentAliases); len(aliases) > 0 {
		page += "  also found by: " + text.OneLine(strings.Join(aliases, "; ")) + "\n"
	}
	return page + fmt.Sprintf("  id %s, %s, last on %.10s\n", r.ID, text.Counted(r.Edits, "edit"), text.OneLine(r.Updated))
}
