package briefing

import (
	"cmp"
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
)

const (
	// taskFiles and taskNotes are how many of the best matches stand for a task.
	taskFiles = 3
	taskNotes = 8
	// mostWithNeighbours is how many of the files have their neighbours and history looked up.
	mostWithNeighbours = 5
)

// ContextRequest asks what to know before editing some files or, with no files and no task, about the project.
type ContextRequest struct {
	review.Selection
	Task    string `json:"task,omitempty" placeholder:"TEXT" help:"Add the notes that match a task; alone, also take the files that it finds."`
	Budget  int    `json:"budget,omitempty" placeholder:"TOKENS" help:"The size of the answer (800), at four bytes a token."`
	Explain bool   `json:"explain,omitempty" help:"Say why each piece is there, and list what was dropped."`
	Quiet   bool   `json:"quiet,omitempty" help:"Say nothing if nothing is recorded."`
}

// ContextResult is what fits the budget, the most valuable first.
type ContextResult struct {
	Files []string `json:"files"`
	// Recorded is false if no note, plan or policy has anything to say, so that the pieces come from the index alone.
	Recorded bool `json:"recorded"`
	// Gate is the policy's mode: "advise", or "block" to turn back an edit made before these pieces were seen.
	Gate    string         `json:"gate"`
	Pieces  []ContextPiece `json:"pieces"`
	Dropped []ContextPiece `json:"dropped"`
	Budget  int            `json:"budget"`
	Tokens  int            `json:"tokens"`
	ops.KBWarnings

	head, foot string
	explain    bool
}

// ContextPiece is one thing to know.
type ContextPiece struct {
	// Kind is a note's kind or type, or policy, mistake (in the policy file), neighbours, history, hot spots or map.
	Kind string `json:"kind"`
	// ID is that of the note, or "policy:" and that of the rule.
	ID   string `json:"id,omitempty"`
	Text string `json:"text,omitempty"`
	Why  string `json:"why"`
	// Shortened says that Text is not all of it.
	Shortened bool `json:"shortened,omitempty"`
}

// Context gives the decisions, invariants, incidents, policy, plan, notes and neighbours of some files.
// With no selection and no task it gives project memory, the active plan, policy, incident hot spots and the map's outline.
func (w Operations) Context(request ContextRequest) (*ContextResult, error) {
	if err := w.NotNegative("budget", request.Budget); err != nil {
		return nil, err
	}
	rules := policy.Load(w.Repo)
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*ContextResult, error) {
		gather := fileContext
		if request.IsEmpty() && strings.TrimSpace(request.Task) == "" {
			gather = projectContext
		}
		b, err := gather(nb, request, rules)
		if err != nil {
			return nil, err
		}
		if request.Quiet && !b.recorded() {
			b = &draft{files: b.files}
		}
		b.asking = func(budget int) string { return w.Spell.Arg("budget", budget) }
		result := b.pack(cmp.Or(request.Budget, defaultBudget))
		result.Gate, result.explain, result.KBWarnings = rules.Gate, request.Explain, nb.WarningsSoFar()
		return result, nil
	})
}

// Text implements Result.
func (r *ContextResult) Text() string {
	var page strings.Builder
	page.WriteString(r.head)
	for _, piece := range r.Pieces {
		page.WriteString(piece.Text)
		if r.explain {
			fmt.Fprintf(&page, "  why: %s\n", piece.Why)
		}
	}
	page.WriteString(r.foot)
	if r.explain {
		for _, piece := range r.Dropped {
			fmt.Fprintf(&page, "  dropped %s; why it was a candidate: %s\n", text.Words(piece.Kind, piece.ID), piece.Why)
		}
		fmt.Fprintf(&page, "%d of %d tokens, without these explanations.\n", r.Tokens, r.Budget)
	}
	return page.String()
}
