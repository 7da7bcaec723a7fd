package plan

import (
	"cmp"
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// PlanCompleteRequest ends the work on a plan.
type PlanCompleteRequest struct {
	PlanRequest
	Commit string `json:"commit,omitempty" placeholder:"REF" help:"The commit that completed it (HEAD)."`
}

// PlanApprove records that a draft has been agreed.
func (w Operations) PlanApprove(request PlanRequest) (*PlanResult, error) {
	return changePlan(w.Workspace, request.ID, "approved", func(_ *ops.Notebook, plan *PlanResult) error {
		if plan.Status != notes.PlanDraft {
			return fmt.Errorf("%s is %s; only a draft can be approved", plan.ID, planState(&plan.Plan))
		}
		plan.Status = notes.PlanApproved
		return nil
	})
}

// PlanStart makes a plan the active one of this branch, which must have no other. A plan that is active elsewhere moves here.
func (w Operations) PlanStart(request PlanRequest) (*PlanResult, error) {
	return changePlan(w.Workspace, request.ID, "started", func(nb *ops.Notebook, plan *PlanResult) error {
		active, err := Active(nb)
		if err != nil {
			return err
		}
		if len(active) > 0 {
			return fmt.Errorf("%s is %s, and a branch has one active plan; complete or abandon it first", active[0].ID, planState(active[0].Plan))
		}
		if plan.Status == notes.PlanActive {
			plan.Advice = []string{"It is no longer active on " + plan.Branch + "."}
		}
		head, _ := w.Repo.CommitID("HEAD") // There may be no commit yet.
		plan.Status, plan.Branch, plan.Base = notes.PlanActive, w.Repo.Branch(), cmp.Or(plan.Base, head)
		return nil
	})
}

// PlanComplete closes a plan, and records the commit.
func (w Operations) PlanComplete(request PlanCompleteRequest) (*PlanResult, error) {
	return changePlan(w.Workspace, request.ID, "completed", func(_ *ops.Notebook, plan *PlanResult) error {
		commit, err := w.Repo.CommitID(cmp.Or(request.Commit, "HEAD"))
		if err != nil && request.Commit != "" {
			return err
		}
		uncommitted, _ := w.Repo.Uncommitted() // Outside git there is nothing to warn of.
		if left := lists.Filter(uncommitted, func(file string) bool { return IsPlanned(&plan.Plan, file) }); len(left) > 0 {
			plan.Advice = []string{"That commit lacks the uncommitted changes to " + text.FirstOf(left, 3) + "."}
		}
		plan.Status, plan.Commit = notes.PlanCompleted, commit
		return nil
	})
}

// PlanAbandon closes a plan that will not be carried out.
func (w Operations) PlanAbandon(request PlanRequest) (*PlanResult, error) {
	return changePlan(w.Workspace, request.ID, "abandoned", func(_ *ops.Notebook, plan *PlanResult) error {
		plan.Status = notes.PlanAbandoned
		return nil
	})
}

func changePlan(w *ops.Workspace, id, participle string, change func(*ops.Notebook, *PlanResult) error) (*PlanResult, error) {
	return ops.WithNotebook(w, func(nb *ops.Notebook) (*PlanResult, error) {
		note, err := Find(nb, id)
		if err != nil {
			return nil, err
		}
		if !isOpen(note) {
			return nil, fmt.Errorf("%s is %s, so it cannot be %s; `coldstart plan new` drafts another", note.ID, planState(note.Plan), participle)
		}
		plan := planResult(note)
		if err := change(nb, plan); err != nil {
			return nil, err
		}
		return savePlan(nb, plan)
	})
}
