package kb

import (
	"errors"
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/pages"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBForgetResult says where git still has an erased note.
type KBForgetResult struct {
	notes.Forgotten
}

// KBForget erases a note from the notebook, the journal, the review queue and the stamped texts.
func (w Operations) KBForget(request KBShowRequest) (*KBForgetResult, error) {
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBForgetResult, error) {
		id := request.ID
		if note, err := noteOrFileNote(nb, id); err == nil {
			id = note.ID
		}
		forgotten, err := nb.Forget(id)
		if errors.Is(err, notes.ErrNoNote) && !nb.Exists() {
			err = ops.NotFound("%s", nb.NoNotebook())
		}
		if err == nil {
			err = pages.RemoveGraph(w.Repo.Root) // it quotes notes
		}
		return &KBForgetResult{forgotten}, err
	})
}

// Text says what is gone and what is not.
func (r *KBForgetResult) Text() string {
	const most = 5
	erased := fmt.Sprintf("kb forget: %s is erased from the notebook, the journal, the review queue and the stamped texts\n", r.ID)
	if len(r.Reworded) > 0 {
		erased += "Its words are also erased from the history of " + text.FirstOf(r.Reworded, most) + ".\n"
	}
	if len(r.StillSaidIn) > 0 {
		erased += "The same words stand in " + text.FirstOf(r.StillSaidIn, most) + "; `coldstart kb forget ID` erases that too.\n"
	}
	switch {
	case len(r.Commits) > 0:
		return erased + fmt.Sprintf("git history still holds it, in %s (%s). `coldstart kb commit` records the deletion; only rewriting history removes the text, and a secret in it should be revoked.\n",
			text.Counted(len(r.Commits), "commit"), strings.Join(r.Commits[:min(len(r.Commits), most)], ", "))
	case r.Staged:
		return erased + "It was never committed, but is staged: git rm --cached " + strings.Join(r.StagedPaths, " ") + "\n"
	}
	return erased + "It was never committed in this clone.\n"
}
