package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/pages"
	"coldstart/notes"
)

// KBLogResult is a note's history, oldest first.
type KBLogResult struct {
	ID     string        `json:"id"`
	Events []notes.Event `json:"records"`
	KBWarnings
}

// KBLog gives every record of a note.
func (w *Workspace) KBLog(request KBShowRequest) (*KBLogResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBLogResult, error) {
		note, err := nb.noteOrFileNote(request.ID)
		if err != nil {
			return nil, unknownNote(err)
		}
		events, err := nb.History(note)
		return &KBLogResult{note.ID, events, nb.warnings()}, err
	})
}

// Text gives the time, commit and effect of the latest records.
func (r *KBLogResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, history of %s:\n", notesFrame, r.ID)
	earlier := max(0, len(r.Events)-maxFindings)
	if earlier > 0 {
		fmt.Fprintf(&b, "%s (--json has all)\n", counted(earlier, "earlier record"))
	}
	for _, e := range r.Events[earlier:] {
		if b.WriteString(oneLine(e.Time + " " + e.Op)); e.Head != "" {
			b.WriteString(" at " + oneLine(e.Head))
		}
		if e.Concurrent {
			b.WriteString(", without having seen the one above")
		}
		b.WriteByte('\n')
		for _, change := range e.Changes {
			b.WriteString("  " + hanging(change) + "\n")
		}
	}
	return b.String()
}

// KBForgetResult says where git still has an erased note.
type KBForgetResult struct {
	notes.Forgotten
}

// KBForget erases a note from the notebook, the journal and the stamped texts.
func (w *Workspace) KBForget(request KBShowRequest) (*KBForgetResult, error) {
	return withNotebook(w, func(nb *notebook) (*KBForgetResult, error) {
		id := request.ID
		if note, err := nb.noteOrFileNote(id); err == nil {
			id = note.ID
		}
		forgotten, err := nb.Forget(id)
		if errors.Is(err, notes.ErrNoNote) && !nb.Exists() {
			err = errorf(exitNothingKnown, "%s", nb.noNotebook())
		}
		if err == nil {
			err = pages.Remove(w.repo.Root, graphPage) // it quotes notes
		}
		return &KBForgetResult{forgotten}, err
	})
}

// Text says what is gone and what is not.
func (r *KBForgetResult) Text() string {
	const most = 5
	text := fmt.Sprintf("kb forget: %s is erased from the notebook, the journal and the stamped texts\n", r.ID)
	switch {
	case len(r.Commits) > 0:
		return text + fmt.Sprintf("git history still holds it, in %s (%s). `coldstart kb commit` records the deletion; only rewriting history removes the text, and a secret in it should be revoked.\n",
			counted(len(r.Commits), "commit"), strings.Join(r.Commits[:min(len(r.Commits), most)], ", "))
	case r.Staged:
		return text + "It was never committed, but is staged: git rm --cached " + notes.LogPath(r.ID) + "\n"
	}
	return text + "It was never committed in this clone.\n"
}

// KBRecoverRequest asks for lost writes.
type KBRecoverRequest struct {
	DryRun bool `json:"dryRun,omitempty" help:"Only list what would come back."`
}

// KBRecoverResult counts the records by note.
type KBRecoverResult struct {
	Recovered map[string]int `json:"recovered"`
	DryRun    bool           `json:"dryRun,omitempty"`
}

// KBRecover brings back from the journal the writes that are in no worktree and on no branch.
func (w *Workspace) KBRecover(request KBRecoverRequest) (*KBRecoverResult, error) {
	return withNotebook(w, func(nb *notebook) (*KBRecoverResult, error) {
		do := nb.Recover
		if request.DryRun {
			do = nb.Lost
		}
		recovered, err := do()
		return &KBRecoverResult{recovered, request.DryRun}, err
	})
}

// Text names the notes.
func (r *KBRecoverResult) Text() string {
	if len(r.Recovered) == 0 {
		return "kb recover: nothing is lost\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "kb recover: %s %s\n", counted(len(r.Recovered), "note"), map[bool]string{true: "can come back", false: "brought back"}[r.DryRun])
	for _, id := range slices.Sorted(maps.Keys(r.Recovered))[:min(len(r.Recovered), maxFindings)] {
		fmt.Fprintf(&b, "  %s (%s)\n", id, counted(r.Recovered[id], "record"))
	}
	writeCut(&b, len(r.Recovered))
	return b.String()
}

// KBCommitRequest asks for a commit of the notebook alone.
type KBCommitRequest struct {
	Message string `json:"message,omitempty" short:"m" placeholder:"TEXT" help:"The commit message."`
}

// KBCommitResult lists the files committed, which are none if there was nothing to do.
type KBCommitResult struct {
	Commit string   `json:"commit,omitempty"`
	Paths  []string `json:"paths"`
}

// KBCommit commits the notebook and its merge attribute. Whatever else is staged stays staged.
func (w *Workspace) KBCommit(request KBCommitRequest) (*KBCommitResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBCommitResult, error) {
		paths, err := nb.Commit(cmp.Or(request.Message, "Update the notebook"))
		if errors.Is(err, notes.ErrSecret) {
			return nil, errorf(exitHeld, "%v", err)
		}
		result := &KBCommitResult{Paths: append([]string{}, paths...)}
		if err == nil && len(paths) > 0 {
			result.Commit, err = w.repo.Head()
		}
		return result, err
	})
}

// Text names the commit.
func (r *KBCommitResult) Text() string {
	if len(r.Paths) == 0 {
		return "kb commit: nothing to commit\n"
	}
	return fmt.Sprintf("kb commit: %.12s, %s\n", r.Commit, counted(len(r.Paths), "file"))
}
