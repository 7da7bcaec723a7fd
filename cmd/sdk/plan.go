package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes"
)

const planTitleLength = 80

// PlanParts are what a plan says.
type PlanParts struct {
	Brief      string   `json:"brief,omitempty" short:"m" placeholder:"TEXT" help:"What is to be done, and why."`
	Files      []string `json:"files,omitempty" aliases:"file" sep:"none" placeholder:"PATH" help:"Files, folders or globs that it will touch; commas combine."`
	Tests      []string `json:"tests,omitempty" aliases:"test" sep:"none" placeholder:"TEXT" help:"A test to write or run; repeatable."`
	Risks      []string `json:"risks,omitempty" aliases:"risk" sep:"none" placeholder:"TEXT" help:"What could go wrong; repeatable."`
	OutOfScope []string `json:"outOfScope,omitempty" sep:"none" placeholder:"TEXT" help:"What it will not do, or a path that it will not touch; repeatable."`
}

// PlanNewRequest drafts a plan.
type PlanNewRequest struct {
	Title string `arg:"" optional:"" json:"title,omitempty" help:"A few words; the default is the start of the brief."`
	PlanParts
}

// PlanRequest names a plan.
type PlanRequest struct {
	ID string `arg:"" optional:"" json:"id,omitempty" help:"The plan; the default is the one active on this branch, or else the only open one."`
}

// PlanAmendRequest changes an open plan. A title or brief replaces the old one, and lists are added to.
type PlanAmendRequest struct {
	PlanRequest
	Title string `json:"title,omitempty" placeholder:"TEXT" help:"A new title."`
	PlanParts
	Drop    []string `json:"drop,omitempty" sep:"none" placeholder:"ITEM" help:"Take this file, test, risk or exclusion off the plan; repeatable."`
	Replace bool     `json:"replace,omitempty" help:"Replace the lists that are given, instead of adding to them."`
}

// PlanCompleteRequest ends the work on a plan.
type PlanCompleteRequest struct {
	PlanRequest
	Commit string `json:"commit,omitempty" placeholder:"REF" help:"The commit that completed it (HEAD)."`
}

// PlanResult is a plan as it now is.
type PlanResult struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Brief string `json:"brief"`
	notes.Plan
	Updated string `json:"updated"`
	// Advice is what the writer should know.
	Advice []string `json:"advice,omitempty"`

	text string
}

// Text implements Result.
func (r *PlanResult) Text() string {
	return r.text + strings.Join(mapped(r.Advice, func(line string) string { return oneLine(line) + "\n" }), "")
}

func planResult(note *notes.Note) *PlanResult {
	text := fmt.Sprintf("%s  %s  %s\n", note.ID, planState(note.Plan), Gist(note.Title, gistLength))
	return &PlanResult{ID: note.ID, Title: note.Title, Brief: note.Body, Plan: *note.Plan, Updated: note.Updated, text: text}
}

func planState(plan *notes.Plan) string {
	switch {
	case plan.Status == notes.PlanActive:
		return oneLine("active on " + plan.Branch)
	case plan.Status == notes.PlanCompleted && plan.Commit != "":
		return oneLine("completed in " + shortID(plan.Commit))
	}
	return oneLine(plan.Status)
}

func shortID(commit string) string { return commit[:min(len(commit), 10)] }

func isOpen(plan *notes.Note) bool {
	return plan.Plan.Status != notes.PlanCompleted && plan.Plan.Status != notes.PlanAbandoned
}

// isPlanned reports whether a plan names a file among its files or its tests.
func isPlanned(plan *notes.Plan, file string) bool {
	return slices.ContainsFunc(slices.Concat(plan.Files, plan.Tests), func(pattern string) bool { return notes.Matches(pattern, file) })
}

// activePlans gives the plan that is active on this branch. There can be several only after a merge.
func (nb *notebook) activePlans() ([]*notes.Note, error) {
	plans, err := nb.Plans()
	active := where(plans, func(plan *notes.Note) bool { return plan.Plan.Status == notes.PlanActive })
	if len(active) == 0 {
		return nil, err
	}
	branch := nb.workspace.repo.Branch()
	return where(active, func(plan *notes.Note) bool { return plan.Plan.Branch == branch }), nil
}

// plan gives the plan with an id. With none, that is the active plan, or else the only open one.
func (nb *notebook) plan(id string) (*notes.Note, error) {
	if id != "" {
		note, err := nb.Note(id)
		if err != nil {
			return nil, unknownNote(err)
		}
		if note.Kind != notes.PlanKind || note.Status != notes.Active {
			return nil, errorf(exitNothingKnown, "%s is not a plan; `coldstart plan list` shows them", noteHeading(note))
		}
		return note, nil
	}
	plans, err := nb.activePlans()
	if err == nil && len(plans) == 0 {
		plans, err = nb.Plans()
	}
	switch open := where(plans, isOpen); {
	case err != nil:
		return nil, err
	case len(open) == 0:
		return nil, errorf(exitNothingKnown, "no plan is open; `coldstart plan new TITLE` drafts one")
	case len(open) > 1:
		return nil, fmt.Errorf("name one of the open plans: %s", firstOf(mapped(open, func(plan *notes.Note) string { return plan.ID }), 8))
	default:
		return open[0], nil
	}
}

// PlanNew drafts a plan.
func (w *Workspace) PlanNew(request PlanNewRequest) (*PlanResult, error) {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(request.Brief), "\n")
	title := cmp.Or(strings.TrimSpace(request.Title), Gist(firstLine, planTitleLength))
	if title == "" {
		return nil, errors.New("a plan needs a title or a --brief; --edit opens an editor")
	}
	return withNotebook(w, func(nb *notebook) (*PlanResult, error) {
		draft := &PlanResult{Title: title, Plan: notes.Plan{Status: notes.PlanDraft}}
		if err := nb.amend(draft, PlanAmendRequest{PlanParts: request.PlanParts}); err != nil {
			return nil, err
		}
		return nb.savePlan(draft)
	})
}

// PlanAmend changes an open plan. One that was approved, and not yet started, becomes a draft again.
func (w *Workspace) PlanAmend(request PlanAmendRequest) (*PlanResult, error) {
	return w.changePlan(request.ID, "amended", func(nb *notebook, plan *PlanResult) error {
		before := fmt.Sprintf("%q", []any{plan.Title, plan.Brief, plan.Plan})
		if err := nb.amend(plan, request); err != nil {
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

func (nb *notebook) amend(plan *PlanResult, request PlanAmendRequest) (err error) {
	plan.Title = cmp.Or(strings.TrimSpace(request.Title), plan.Title)
	plan.Brief = cmp.Or(strings.TrimSpace(request.Brief), plan.Brief)
	if request.Files, err = nb.planFiles(request.Files); err != nil {
		return err
	}
	lists := []*[]string{&plan.Files, &plan.Tests, &plan.Risks, &plan.OutOfScope}
	for _, item := range request.Drop {
		path, _ := nb.path(item)
		isOther := func(listed string) bool { return listed != item && listed != path }
		dropped := false
		for _, list := range lists {
			kept := where(*list, isOther)
			dropped, *list = dropped || len(kept) < len(*list), kept
		}
		if !dropped {
			return fmt.Errorf("%s does not list %q", plan.ID, item)
		}
	}
	for i, given := range [][]string{request.Files, request.Tests, request.Risks, request.OutOfScope} {
		if request.Replace && given != nil {
			*lists[i] = nil
		}
		all := mapped(slices.Concat(*lists[i], given), strings.TrimSpace)
		*lists[i] = where(withoutRepeats(all), func(item string) bool { return item != "" })
	}
	return nil
}

// planFiles gives typed paths from the root, split at commas unless they are within braces. It keeps nil and empty apart.
func (nb *notebook) planFiles(typed []string) ([]string, error) {
	paths := typed[:0:0]
	for _, list := range typed {
		items := []string{list}
		if !strings.Contains(list, "{") {
			items = commaSeparated(list)
		}
		for _, item := range items {
			path, err := nb.workspace.rooted(item)
			if err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// PlanApprove records that a draft has been agreed.
func (w *Workspace) PlanApprove(request PlanRequest) (*PlanResult, error) {
	return w.changePlan(request.ID, "approved", func(_ *notebook, plan *PlanResult) error {
		if plan.Status != notes.PlanDraft {
			return fmt.Errorf("%s is %s; only a draft can be approved", plan.ID, planState(&plan.Plan))
		}
		plan.Status = notes.PlanApproved
		return nil
	})
}

// PlanStart makes a plan the active one of this branch, which must have no other. A plan that is active elsewhere moves here.
func (w *Workspace) PlanStart(request PlanRequest) (*PlanResult, error) {
	return w.changePlan(request.ID, "started", func(nb *notebook, plan *PlanResult) error {
		active, err := nb.activePlans()
		if err != nil {
			return err
		}
		if len(active) > 0 {
			return fmt.Errorf("%s is %s, and a branch has one active plan; complete or abandon it first", active[0].ID, planState(active[0].Plan))
		}
		if plan.Status == notes.PlanActive {
			plan.Advice = []string{"It is no longer active on " + plan.Branch + "."}
		}
		head, _ := w.repo.CommitID("HEAD") // There may be no commit yet.
		plan.Status, plan.Branch, plan.Base = notes.PlanActive, w.repo.Branch(), cmp.Or(plan.Base, head)
		return nil
	})
}

// PlanComplete closes a plan, and records the commit.
func (w *Workspace) PlanComplete(request PlanCompleteRequest) (*PlanResult, error) {
	return w.changePlan(request.ID, "completed", func(_ *notebook, plan *PlanResult) error {
		commit, err := w.repo.CommitID(cmp.Or(request.Commit, "HEAD"))
		if err != nil && request.Commit != "" {
			return err
		}
		uncommitted, _ := w.repo.Uncommitted() // Outside git there is nothing to warn of.
		if left := where(uncommitted, func(file string) bool { return isPlanned(&plan.Plan, file) }); len(left) > 0 {
			plan.Advice = []string{"That commit lacks the uncommitted changes to " + firstOf(left, 3) + "."}
		}
		plan.Status, plan.Commit = notes.PlanCompleted, commit
		return nil
	})
}

// PlanAbandon closes a plan that will not be carried out.
func (w *Workspace) PlanAbandon(request PlanRequest) (*PlanResult, error) {
	return w.changePlan(request.ID, "abandoned", func(_ *notebook, plan *PlanResult) error {
		plan.Status = notes.PlanAbandoned
		return nil
	})
}

func (w *Workspace) changePlan(id, participle string, change func(*notebook, *PlanResult) error) (*PlanResult, error) {
	return withNotebook(w, func(nb *notebook) (*PlanResult, error) {
		note, err := nb.plan(id)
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
		return nb.savePlan(plan)
	})
}

func (nb *notebook) savePlan(plan *PlanResult) (*PlanResult, error) {
	outcome, err := nb.WritePlan(plan.ID, plan.Title, plan.Brief, plan.Plan)
	if err != nil {
		return nil, err
	}
	if outcome.Status != notes.Written {
		refusal := KBWriteResult{Outcomes: []notes.Outcome{outcome}}
		return nil, errorf(refusal.ExitCode(), "%s", outcome.Message)
	}
	note, err := nb.Note(outcome.ID)
	if err != nil {
		return nil, err
	}
	saved := planResult(note)
	saved.Advice = plan.Advice
	return saved, nil
}
