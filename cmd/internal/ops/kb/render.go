package kb

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBRenderRequest asks for Markdown pages.
type KBRenderRequest struct {
	ID string `json:"id,omitempty" help:"Only this note."`
}

// KBRenderResult counts the pages.
type KBRenderResult struct {
	Rendered int `json:"rendered"`
	ops.KBWarnings
}

// KBRender writes the notes as Markdown, into a folder of the notebook that git ignores.
func (w Operations) KBRender(request KBRenderRequest) (*KBRenderResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBRenderResult, error) {
		rendered, err := nb.Render(request.ID)
		return &KBRenderResult{rendered, nb.WarningsSoFar()}, err
	})
}

// Text says where the pages are.
func (r *KBRenderResult) Text() string {
	return fmt.Sprintf("kb render: %s in %s/notes\n", text.Counted(r.Rendered, "note"), notes.Dir)
}
