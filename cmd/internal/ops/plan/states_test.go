package plan

import (
	"errors"
	"strings"
	"testing"

	"coldstart/cmd/internal/ops"
	"coldstart/fixtures/testrepo"
	"coldstart/notes"
)

func open(t *testing.T) (Operations, *testrepo.Repo) {
	t.Helper()
	repo := testrepo.New(t)
	repo.Write("cache.py", "store = {}\n")
	repo.Commit("Begin")
	workspace, err := ops.Open(repo.Dir, ops.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Operations{workspace}, repo
}

func (w Operations) step(verb, id string) (*PlanResult, error) {
	plan := PlanRequest{ID: id}
	switch verb {
	case "approve":
		return w.PlanApprove(plan)
	case "amend":
		return w.PlanAmend(PlanAmendRequest{PlanRequest: plan, Title: "Another title"})
	case "start":
		return w.PlanStart(plan)
	case "complete":
		return w.PlanComplete(PlanCompleteRequest{PlanRequest: plan})
	}
	return w.PlanAbandon(plan)
}

func TestStates(t *testing.T) {
	const refused = ""
	for steps, want := range map[string]string{
		"approve":                notes.PlanApproved,
		"approve amend":          notes.PlanDraft,
		"approve start amend":    notes.PlanActive,
		"start complete":         notes.PlanCompleted,
		"abandon":                notes.PlanAbandoned,
		"approve approve":        refused,
		"start approve":          refused,
		"start start":            refused,
		"start complete abandon": refused,
		"abandon start":          refused,
	} {
		t.Run(steps, func(t *testing.T) {
			w, _ := open(t)
			plan, err := w.PlanNew(PlanNewRequest{Title: "Bound the cache"})
			for verb := range strings.FieldsSeq(steps) {
				if err != nil {
					t.Fatalf("before %s: %v", verb, err)
				}
				plan, err = w.step(verb, plan.ID)
			}
			got := refused
			if err == nil {
				got = plan.Status
			}
			if got != want {
				t.Errorf("got %q (%v), want %q", got, err, want)
			}
		})
	}
}

func TestEachBranchHasOneActivePlan(t *testing.T) {
	w, repo := open(t)
	if _, err := w.PlanShow(PlanRequest{}); !errors.Is(err, ops.ErrNotFound) {
		t.Errorf("with no plan: %v", err)
	}
	first, _ := w.PlanNew(PlanNewRequest{Title: "Bound the cache"})
	second, _ := w.PlanNew(PlanNewRequest{Title: "Log evictions"})
	if _, err := w.step("start", first.ID); err != nil {
		t.Fatal(err)
	}
	if _, err := w.step("start", second.ID); err == nil {
		t.Error("a second plan became active on the branch")
	}
	repo.Git("switch", "-qc", "logging")
	started, err := w.step("start", second.ID)
	if err != nil || started.Branch != "logging" || started.Base != repo.Git("rev-parse", "HEAD") {
		t.Errorf("on another branch: %+v, %v", started, err)
	}
}
