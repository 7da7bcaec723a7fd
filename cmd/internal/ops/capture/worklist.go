package capture

import (
	"cmp"
	"os"
	"slices"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBWorklistRequest names the agent whose list is wanted.
type KBWorklistRequest struct {
	Session string `json:"session,omitempty" placeholder:"ID" help:"The conversation; by default the caller's, or else the latest."`
	Agent   string `json:"agent,omitempty" placeholder:"ID" help:"A subagent of that conversation (main)."`
}

// KBWorklistResult is what an agent touched and has not yet written a note on. The most edited files are first.
type KBWorklistResult struct {
	// Session is empty if the hooks have recorded no conversation.
	Session string       `json:"session"`
	Agent   string       `json:"agent"`
	Files   []KBWorkFile `json:"files"`
	ops.KBWarnings

	root, checklist string
	// done lists the touched files whose notes are written, or wait for review.
	done []string
}

// KBWorkFile is a file on the worklist.
type KBWorkFile struct {
	Path string `json:"path"`
	// Tier is edited, read or skimmed.
	Tier  string `json:"tier"`
	Edits int    `json:"edits"`
	// Delegated says that only subagents touched the file.
	Delegated bool `json:"delegated,omitempty"`
	// NeedsNote is false for a file that is listed only for its stale claims.
	NeedsNote bool `json:"needsNote"`
	// Note is the label of the file's own note, or empty if it has none.
	Note string `json:"note,omitempty"`
	// Stale holds the claims of any note that no longer fit an edited file.
	Stale []ops.KBClaimDiff `json:"stale,omitempty"`
}

// KBWorklist gives the files of a conversation that still deserve a note. Whether one does is asked of the
// notebook each time, so a file leaves the list however its note is written, and returns if an edit outdates it.
func (w Operations) KBWorklist(request KBWorklistRequest) (*KBWorklistResult, error) {
	store := conversation.In(w.Repo)
	talk, err := store.Load(request.Session)
	if request.Session == "" {
		talk, err = store.Current()
		if talk != nil {
			request.Agent = cmp.Or(request.Agent, talk.Caller)
		}
	}
	if err != nil {
		return nil, err
	}
	result := &KBWorklistResult{Agent: conversation.SafeID(cmp.Or(request.Agent, conversation.Main)), Files: []KBWorkFile{},
		root: w.Repo.Root, checklist: conversation.UserFile(w.Repo, ".coldstart/checklist.md")}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (_ *KBWorklistResult, err error) {
		if talk != nil {
			result.Session = talk.ID
			err = fillWorklist(nb, result, talk.Agent(result.Agent).Files)
		}
		result.KBWarnings = nb.WarningsSoFar()
		return result, err
	})
}

func fillWorklist(nb *ops.Notebook, list *KBWorklistResult, touched []*conversation.File) error {
	if len(touched) == 0 {
		return nil
	}
	paths := lists.Map(touched, func(file *conversation.File) string { return file.Path })
	interests, err := conversation.Interests(nb.Workspace.Repo, paths)
	if err != nil {
		return err
	}
	own, err := nb.FileNotes(paths)
	if err != nil {
		return err
	}
	queued := queuedFiles(nb)
	for _, file := range touched {
		if interests[file.Path] == conversation.Excluded {
			continue
		}
		if queued[file.Path] { // An agent that is asked again for a note under review would only write it again.
			list.done = append(list.done, file.Path)
			continue
		}
		entry := KBWorkFile{Path: file.Path, Tier: tierOfWork(file), Edits: file.Edits, Delegated: file.Delegated}
		note, hasNote := own[file.Path]
		if hasNote {
			entry.Note = text.WorstLabel(note.Claims)
		}
		entry.NeedsNote = interests[file.Path] == conversation.Noteworthy && !(hasNote && isUpToDate(note, file.Edits > 0))
		if file.Edits > 0 {
			if entry.Stale, err = staleClaims(nb, file.Path); err != nil {
				return err
			}
		}
		if entry.NeedsNote || len(entry.Stale) > 0 {
			list.Files = append(list.Files, entry)
		} else if hasNote {
			list.done = append(list.done, file.Path)
		}
	}
	slices.SortStableFunc(list.Files, func(a, b KBWorkFile) int { return cmp.Or(b.Edits-a.Edits, cmp.Compare(a.Tier, b.Tier)) })
	return nil
}

// queuedFiles are those with a note that waits for review, and that have not changed since it was written.
func queuedFiles(nb *ops.Notebook) map[string]bool {
	queued := map[string]bool{}
	for _, held := range nb.Queue(false) {
		written, _ := time.Parse(time.RFC3339, held.Time) // if unreadable, the file stays on the list
		for _, path := range held.Paths {
			info, err := os.Stat(nb.Workspace.Repo.Abs(path))
			queued[path] = err == nil && !info.ModTime().Truncate(time.Millisecond).After(written)
		}
	}
	return queued
}

func tierOfWork(file *conversation.File) string {
	switch {
	case file.Edits > 0:
		return "edited"
	case file.Read || file.Shown:
		return "read"
	}
	return "skimmed"
}

// isUpToDate reports whether a file's own note leaves nothing to ask. That a hub's facets survived an edit does
// not show that the edit was considered; a claim stamped on these very bytes does, and so does a summary that holds.
func isUpToDate(note notes.Report, edited bool) bool {
	return !note.Stale() && slices.ContainsFunc(note.Claims, func(c notes.Claim) bool {
		return c.State != notes.Unverified && (!edited || c.State != notes.Intact || c.Kind == notes.SummaryClaim)
	})
}

func staleClaims(nb *ops.Notebook, path string) (stale []ops.KBClaimDiff, err error) {
	reports, err := nb.At(path)
	for _, r := range reports {
		for _, c := range ops.ClaimsOf(r) {
			if c.On(path) && c.State.Stale() {
				c.Text = cmp.Or(c.Text, r.Title)
				stale = append(stale, nb.ClaimDiff(c))
			}
		}
	}
	return stale, err
}
