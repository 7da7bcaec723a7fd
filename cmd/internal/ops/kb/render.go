package kb

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
)

// KBRenderRequest asks for Markdown pages.
type KBRenderRequest struct {
	ID string `json:"id,omitempty" help:"Only this note."`
}

// KBRenderResult counts the pages.
type KBRenderResult struct {
	Rendered int `json:"rendered"`
	// Folder holds the pages. It is a path from the top of the work tree, if it lies below that.
	Folder string `json:"folder"`
	ops.KBWarnings
}

// KBRender writes the notes as Markdown, into a folder that git ignores or cannot reach.
func (w Operations) KBRender(request KBRenderRequest) (*KBRenderResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBRenderResult, error) {
		rendered, err := nb.Render(request.ID)
		return &KBRenderResult{rendered, nb.PagesPath(), nb.WarningsSoFar()}, err
	})
}

// Text says where the pages are.
func (r *KBRenderResult) Text() string {
	return fmt.Sprintf("kb render: %s in %s\n", text.Counted(r.Rendered, "note"), r.Folder)
}
