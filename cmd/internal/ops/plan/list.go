package plan

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// mostClosedPlans is how many completed and abandoned plans are listed, unless all are asked for.
const mostClosedPlans = 5

// PlanListRequest asks for the plans.
type PlanListRequest struct {
	All bool `json:"all,omitempty" help:"List every closed plan, not the last five."`
}

// PlanListResult has the active plans first, then the other open ones, then the closed ones; of each the latest first.
type PlanListResult struct {
	Plans []*PlanResult `json:"plans"`
	// Omitted counts the older closed plans.
	Omitted int `json:"omitted"`

	spell text.Spelling
}

// PlanList lists the plans.
func (w Operations) PlanList(request PlanListRequest) (*PlanListResult, error) {
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*PlanListResult, error) {
		plans, err := nb.Plans()
		if err != nil {
			return nil, err
		}
		stage := map[string]int{notes.PlanApproved: 1, notes.PlanDraft: 2, notes.PlanCompleted: 3, notes.PlanAbandoned: 3}
		slices.SortStableFunc(plans, func(a, b *notes.Note) int { return stage[a.Plan.Status] - stage[b.Plan.Status] })
		listed := plans
		if !request.All {
			listed = plans[:min(len(plans), len(lists.Filter(plans, isOpen))+mostClosedPlans)]
		}
		return &PlanListResult{lists.Map(listed, planResult), len(plans) - len(listed), w.Spell}, nil
	})
}

// Text implements Result.
func (r *PlanListResult) Text() string {
	if len(r.Plans) == 0 {
		return "No plans; `coldstart plan new TITLE` drafts one.\n"
	}
	page := strings.Join(lists.Map(r.Plans, (*PlanResult).Text), "")
	if r.Omitted > 0 {
		page += fmt.Sprintf("+%d closed earlier: %s\n", r.Omitted, r.spell.Arg("all"))
	}
	return page
}
