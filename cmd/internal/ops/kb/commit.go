package kb

import (
	"cmp"
	"errors"
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBCommitRequest asks for a commit of the notebook alone.
type KBCommitRequest struct {
	Message string `json:"message,omitempty" short:"m" placeholder:"TEXT" help:"The commit message."`
}

// KBCommitResult lists the files committed, which are none if there was nothing to do.
type KBCommitResult struct {
	Commit string   `json:"commit,omitempty"`
	Paths  []string `json:"paths"`
}

// KBCommit commits the notebook, its merge attribute and the removal of the rules that ignored it.
// Whatever else is staged stays staged.
func (w Operations) KBCommit(request KBCommitRequest) (*KBCommitResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBCommitResult, error) {
		paths, err := nb.Commit(cmp.Or(request.Message, "Update the notebook"))
		if errors.Is(err, notes.ErrSecret) {
			return nil, ops.Held("%v", err)
		}
		result := &KBCommitResult{Paths: append([]string{}, paths...)}
		if err == nil && len(paths) > 0 {
			result.Commit, err = w.Repo.Head()
		}
		return result, err
	})
}

// Text names the commit.
func (r *KBCommitResult) Text() string {
	if len(r.Paths) == 0 {
		return "kb commit: nothing to commit\n"
	}
	return fmt.Sprintf("kb commit: %.12s, %s\n", r.Commit, text.Counted(len(r.Paths), "file"))
}
