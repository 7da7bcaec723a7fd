package kb

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
)

// KBRecoverRequest asks for lost writes.
type KBRecoverRequest struct {
	DryRun bool `json:"dryRun,omitempty" help:"Only list what would come back."`
}

// KBRecoverResult counts the records by note.
type KBRecoverResult struct {
	Recovered map[string]int `json:"recovered"`
	DryRun    bool           `json:"dryRun,omitempty"`
	ops.KBWarnings

	spell text.Spelling
}

// KBRecover brings back from the journal the writes that are in no worktree and on no branch.
func (w Operations) KBRecover(request KBRecoverRequest) (*KBRecoverResult, error) {
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBRecoverResult, error) {
		do := nb.Recover
		if request.DryRun {
			do = nb.Lost
		}
		recovered, err := do()
		return &KBRecoverResult{recovered, request.DryRun, nb.WarningsSoFar(), w.Spell}, err
	})
}

// Text names the notes.
func (r *KBRecoverResult) Text() string {
	if len(r.Recovered) == 0 {
		return "kb recover: nothing is lost\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "kb recover: %s %s\n", text.Counted(len(r.Recovered), "note"), map[bool]string{true: "can come back", false: "brought back"}[r.DryRun])
	for _, id := range slices.Sorted(maps.Keys(r.Recovered))[:min(len(r.Recovered), maxFindings)] {
		fmt.Fprintf(&b, "  %s (%s)\n", id, text.Counted(r.Recovered[id], "record"))
	}
	writeCut(&b, len(r.Recovered), r.spell)
	return b.String()
}
