package kb

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBLogResult is a note's history, oldest first.
type KBLogResult struct {
	ID     string        `json:"id"`
	Events []notes.Event `json:"records"`
	ops.KBWarnings

	spell text.Spelling
}

// KBLog gives every record of a note.
func (w Operations) KBLog(request KBShowRequest) (*KBLogResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBLogResult, error) {
		note, err := noteOrFileNote(nb, request.ID)
		if err != nil {
			return nil, ops.UnknownNote(err)
		}
		events, err := nb.History(note)
		return &KBLogResult{note.ID, events, nb.WarningsSoFar(), w.Spell}, err
	})
}

// Text gives the time, commit and effect of the latest records.
func (r *KBLogResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, history of %s:\n", text.NotesFrame, r.ID)
	earlier := max(0, len(r.Events)-maxFindings)
	if earlier > 0 {
		fmt.Fprintf(&b, "%s %s\n", text.Counted(earlier, "earlier record"), r.spell.JSONHasAll())
	}
	for _, e := range r.Events[earlier:] {
		b.WriteString(text.OneLine(e.Time + " " + e.Op))
		if e.Head != "" {
			b.WriteString(" at " + text.OneLine(e.Head))
		}
		if e.Concurrent {
			b.WriteString(", without having seen the one above")
		}
		b.WriteByte('\n')
		for _, change := range e.InWords() {
			b.WriteString("  " + text.Hanging(change) + "\n")
		}
	}
	return b.String()
}
