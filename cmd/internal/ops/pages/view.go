package pages

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBViewRequest asks for the page that shows the notebook.
type KBViewRequest struct {
	Out     string `json:"out,omitempty" placeholder:"PATH" help:"Write the page here instead of the notebook's folder."`
	Private bool   `json:"private,omitempty" help:"Include private notes, and writes that are held for review."`
}

// KBViewResult says where the page is, and how many notes and held writes it shows.
type KBViewResult struct {
	Path  string `json:"path"`
	Notes int    `json:"notes"` // retracted and superseded ones too
	Held  int    `json:"held"`
	ops.KBWarnings

	caution string
}

// KBView writes one HTML file with the notes, their states and their history.
func (w Operations) KBView(request KBViewRequest) (*KBViewResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBViewResult, error) {
		if !request.Private {
			nb.ForOthers()
		}
		shown, err := nb.All()
		if err != nil {
			return nil, err
		}
		var waiting []notes.Held
		if request.Private {
			shown, waiting = append(shown, nb.PrivateNotes()...), nb.Queue(false)
		}
		page, err := Notebook(repositoryName(w.Workspace), nb.Notebook, shown, waiting)
		if err != nil {
			return nil, err
		}
		private := nb.IsPrivate() || request.Private
		path, err := w.savePage(nb, page, request.Out, notebookPage, private)
		if err != nil {
			return nil, err
		}
		return &KBViewResult{
			Path: path, Notes: len(shown), Held: len(waiting), KBWarnings: nb.WarningsSoFar(), caution: cautionFor(request.Out, private),
		}, nil
	})
}

// Text implements Result.
func (r *KBViewResult) Text() string {
	shown := text.Counted(r.Notes, "note")
	if r.Held > 0 {
		shown += ", " + text.Counted(r.Held, "held write")
	}
	return shown + r.caution + ":\n" + r.Path + "\n"
}
