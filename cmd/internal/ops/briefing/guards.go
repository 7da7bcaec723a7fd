package briefing

import (
	"fmt"
	"slices"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// GuardsRequest asks what an agent must have met before it edits some files.
type GuardsRequest struct {
	// Paths are from the root, or absolute. They need not exist; those outside the repository are passed over.
	Paths []string `json:"paths"`
	// Seen are the ids of pieces that need not be given again.
	Seen []string `json:"seen,omitempty"`
}

// Guards gives the decisions, invariants, incidents and policy rules that cover some files, or no pieces and no text.
// It is for hooks: it never opens the code index. Mistakes in the policy file are among the warnings.
func (w Operations) Guards(request GuardsRequest) (*ContextResult, error) {
	rules := policy.Load(w.Repo)
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*ContextResult, error) {
		b := new(draft)
		for _, path := range request.Paths {
			if clean, err := nb.CleanPath(path); err == nil {
				b.files = append(b.files, clean)
			}
		}
		b.files = lists.Distinct(b.files)
		if err := addCovering(nb, b, rules, notes.Decision, notes.Invariant, notes.Incident); err != nil {
			return nil, err
		}
		b.candidates = lists.Filter(b.candidates, func(c candidate) bool { return c.isGuard() && !slices.Contains(request.Seen, c.ID) })
		if b.recorded() {
			b.head = fmt.Sprintf("Before you edit %s. %s:\n", text.OneLine(text.FirstOf(b.files, 3)), text.NotesFrame)
		}
		b.asking = func(budget int) string { return fmt.Sprint("coldstart context PATH --budget ", budget) }
		result := b.pack(defaultBudget)
		result.Gate, result.Warnings = rules.Gate, append(nb.Warnings(), rules.Mistakes...)
		return result, nil
	})
}
