package kb

import (
	"fmt"

	"coldstart/cmd/internal/ops"
)

// KBShareRequest names notes, and the repository that is to have them too.
type KBShareRequest struct {
	IDs []string `json:"ids" arg:"" name:"id" paths:"" help:"Notes' ids, or paths of files with a note."`
	To  string   `json:"to" required:"" placeholder:"DIR" help:"A folder of the other repository."`
}

// KBShare copies notes to another repository's notebook, with their origin. Sharing a note again brings the copy up to date.
func (w Operations) KBShare(request KBShareRequest) (*KBImportResult, error) {
	if request.To == "" {
		return nil, fmt.Errorf("%s is needed: a folder of the other repository", w.Spell.Arg("to"))
	}
	other, err := ops.Open(request.To, w.Options)
	if err != nil {
		return nil, err
	}
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBImportResult, error) {
		nb.ForOthers()
		chosen, err := unretracted(nb, request.IDs)
		if err != nil {
			return nil, err
		}
		return ops.WithNotebook(other, func(to *ops.Notebook) (*KBImportResult, error) {
			imported, err := nb.Share(chosen, to.Notebook)
			return &KBImportResult{Imported: imported, KBWarnings: to.WarningsSoFar(), verb: "share", spell: w.Spell}, err
		})
	})
}
