package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/gitint/globs"
	"coldstart/notes"
)

// PlanAmendRequest changes an open plan. A title or brief replaces the old one, and lists are added to.
type PlanAmendRequest struct {
	PlanRequest
	Title string `json:"title,omitempty" placeholder:"TEXT" help:"A new title."`
	PlanParts
	Drop    []string `json:"drop,omitempty" sep:"none" placeholder:"ITEM" help:"Take this file, test, risk or exclusion off the plan; repeatable."`
	Replace bool     `json:"replace,omitempty" help:"Replace the lists that are given, instead of adding to them."`
}

// PlanAmend changes an open plan. One that was approved, and not yet started, becomes a draft again.
func (w Operations) PlanAmend(request PlanAmendRequest) (*PlanResult, error) {
	return changePlan(w.Workspace, request.ID, "amended", func(nb *ops.Notebook, plan *PlanResult) error {
		before := fmt.Sprintf("%q", []any{plan.Title, plan.Brief, plan.Plan})
		if err := amend(nb, plan, request); err != nil {
			return err
		}
		if fmt.Sprintf("%q", []any{plan.Title, plan.Brief, plan.Plan}) == before {
			return errors.New("this changes nothing in " + plan.ID + "; see coldstart plan amend --help")
		}
		if plan.Status == notes.PlanApproved {
			plan.Status, plan.Advice = notes.PlanDraft, []string{"The approval was for the plan as it stood, so it is a draft again."}
		}
		return nil
	})
}

func amend(nb *ops.Notebook, plan *PlanResult, request PlanAmendRequest) (err error) {
	plan.Title = cmp.Or(strings.TrimSpace(request.Title), plan.Title)
	plan.Brief = cmp.Or(strings.TrimSpace(request.Brief), plan.Brief)
	if request.Files, err = planFiles(nb, request.Files); err != nil {
		return err
	}
	parts := []*[]string{&plan.Files, &plan.Tests, &plan.Risks, &plan.OutOfScope}
	for _, item := range request.Drop {
		path, _ := nb.Path(item)
		isOther := func(listed string) bool { return listed != item && listed != path }
		dropped := false
		for _, list := range parts {
			kept := lists.Filter(*list, isOther)
			dropped, *list = dropped || len(kept) < len(*list), kept
		}
		if !dropped {
			return fmt.Errorf("%s does not list %q", plan.ID, item)
		}
	}
	for i, given := range [][]string{request.Files, request.Tests, request.Risks, request.OutOfScope} {
		if request.Replace && given != nil {
			*parts[i] = nil
		}
		all := lists.Map(slices.Concat(*parts[i], given), strings.TrimSpace)
		*parts[i] = lists.Filter(lists.Distinct(all), func(item string) bool { return item != "" })
	}
	return nil
}

// planFiles gives typed paths from the root, split at commas unless they are within braces. It keeps nil and empty apart.
func planFiles(nb *ops.Notebook, typed []string) ([]string, error) {
	paths := typed[:0:0]
	for _, list := range typed {
		for _, item := range globs.Split(list) {
			path, err := nb.Workspace.Path(item)
			if err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}
