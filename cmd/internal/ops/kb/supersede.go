package kb

import (
	"coldstart/cmd/internal/ops"
	"coldstart/notes"
)

// KBSupersedeRequest puts one note in another's place.
type KBSupersedeRequest struct {
	ID     string `json:"id" arg:"" help:"The note that no longer holds."`
	By     string `json:"by" arg:"" help:"The note that takes its place."`
	Reason string `json:"reason,omitempty" short:"m" placeholder:"TEXT" help:"Why; a decision needs it."`
}

// KBSupersede ends a note, and names what holds instead. It is the only way to end a decision.
func (w Operations) KBSupersede(request KBSupersedeRequest) (*KBWriteResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBWriteResult, error) {
		spec := map[string]any{"op": "supersede", "id": request.ID, "by": request.By}
		if request.Reason != "" {
			spec["reason"] = request.Reason
		}
		return writeOne(nb, spec, notes.WriteOptions{})
	})
}
