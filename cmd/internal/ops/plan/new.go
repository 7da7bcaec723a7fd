package plan

import (
	"cmp"
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const planTitleLength = 80

// PlanNewRequest drafts a plan.
type PlanNewRequest struct {
	Title string `arg:"" optional:"" json:"title,omitempty" help:"A few words; the default is the start of the brief."`
	PlanParts
}

// PlanNew drafts a plan.
func (w Operations) PlanNew(request PlanNewRequest) (*PlanResult, error) {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(request.Brief), "\n")
	title := cmp.Or(strings.TrimSpace(request.Title), text.Gist(firstLine, planTitleLength))
	if title == "" {
		return nil, fmt.Errorf("a plan needs a title or a %s; %s opens an editor", w.Spell.Arg("brief"), w.Spell.Arg("edit"))
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*PlanResult, error) {
		draft := &PlanResult{Title: title, Plan: notes.Plan{Status: notes.PlanDraft}}
		if err := amend(nb, draft, PlanAmendRequest{PlanParts: request.PlanParts}); err != nil {
			return nil, err
		}
		return savePlan(nb, draft)
	})
}
