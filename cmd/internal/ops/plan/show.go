package plan

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// PlanShow gives a plan in full.
func (w Operations) PlanShow(request PlanRequest) (*PlanResult, error) {
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*PlanResult, error) {
		note, err := Find(nb, request.ID)
		if err != nil {
			return nil, err
		}
		result := planResult(note)
		result.text = text.NotesFrame + ":\n" + text.NoteText(notes.Report{Note: note}, nil)
		return result, nil
	})
}
