package sdk

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/notes"
)

// mostClosedPlans is how many completed and abandoned plans are listed, unless all are asked for.
const mostClosedPlans = 5

// PlanShow gives a plan in full.
func (w *Workspace) PlanShow(request PlanRequest) (*PlanResult, error) {
	return withNotebook(w, func(nb *notebook) (*PlanResult, error) {
		note, err := nb.plan(request.ID)
		if err != nil {
			return nil, err
		}
		result := planResult(note)
		result.text = notesFrame + ":\n" + noteText(notes.Report{Note: note}, nil)
		return result, nil
	})
}

// PlanListRequest asks for the plans.
type PlanListRequest struct {
	All bool `json:"all,omitempty" help:"List every closed plan, not the last five."`
}

// PlanListResult has the active plans first, then the other open ones, then the closed ones; of each the latest first.
type PlanListResult struct {
	Plans []*PlanResult `json:"plans"`
	// Omitted counts the older closed plans.
	Omitted int `json:"omitted"`
}

// PlanList lists the plans.
func (w *Workspace) PlanList(request PlanListRequest) (*PlanListResult, error) {
	return withNotebook(w, func(nb *notebook) (*PlanListResult, error) {
		plans, err := nb.Plans()
		if err != nil {
			return nil, err
		}
		stage := map[string]int{notes.PlanApproved: 1, notes.PlanDraft: 2, notes.PlanCompleted: 3, notes.PlanAbandoned: 3}
		slices.SortStableFunc(plans, func(a, b *notes.Note) int { return stage[a.Plan.Status] - stage[b.Plan.Status] })
		listed := plans
		if !request.All {
			listed = plans[:min(len(plans), len(where(plans, isOpen))+mostClosedPlans)]
		}
		return &PlanListResult{mapped(listed, planResult), len(plans) - len(listed)}, nil
	})
}

// Text implements Result.
func (r *PlanListResult) Text() string {
	if len(r.Plans) == 0 {
		return "No plans; `coldstart plan new TITLE` drafts one.\n"
	}
	text := strings.Join(mapped(r.Plans, (*PlanResult).Text), "")
	if r.Omitted > 0 {
		text += fmt.Sprintf("+%d closed earlier: --all\n", r.Omitted)
	}
	return text
}
