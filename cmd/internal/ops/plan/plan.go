package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// PlanParts are what a plan says.
type PlanParts struct {
	Brief      string   `json:"brief,omitempty" short:"m" placeholder:"TEXT" help:"What is to be done, and why."`
	Files      []string `json:"files,omitempty" aliases:"file" sep:"none" placeholder:"PATH" paths:"" help:"Files, folders or globs that it will touch; commas combine."`
	Tests      []string `json:"tests,omitempty" aliases:"test" sep:"none" placeholder:"TEXT" help:"A test to write or run; repeatable."`
	Risks      []string `json:"risks,omitempty" aliases:"risk" sep:"none" placeholder:"TEXT" help:"What could go wrong; repeatable."`
	OutOfScope []string `json:"outOfScope,omitempty" sep:"none" placeholder:"TEXT" help:"What it will not do, or a path that it will not touch; repeatable."`
}

// PlanRequest names a plan.
type PlanRequest struct {
	ID string `arg:"" optional:"" json:"id,omitempty" help:"The plan; the default is the one active on this branch, or else the only open one."`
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
	return r.text + strings.Join(lists.Map(r.Advice, func(line string) string { return text.OneLine(line) + "\n" }), "")
}

func planResult(note *notes.Note) *PlanResult {
	line := fmt.Sprintf("%s  %s  %s\n", note.ID, planState(note.Plan), text.Gist(note.Title, text.GistLength))
	return &PlanResult{ID: note.ID, Title: note.Title, Brief: note.Body, Plan: *note.Plan, Updated: note.Updated, text: line}
}

func planState(plan *notes.Plan) string {
	switch {
	case plan.Status == notes.PlanActive:
		return text.OneLine("active on " + plan.Branch)
	case plan.Status == notes.PlanCompleted && plan.Commit != "":
		return text.OneLine("completed in " + text.ShortID(plan.Commit))
	}
	return text.OneLine(plan.Status)
}

func isOpen(plan *notes.Note) bool {
	return plan.Plan.Status != notes.PlanCompleted && plan.Plan.Status != notes.PlanAbandoned
}

// IsPlanned reports whether a plan names a file among its files or its tests.
func IsPlanned(plan *notes.Plan, file string) bool {
	return slices.ContainsFunc(slices.Concat(plan.Files, plan.Tests), func(pattern string) bool { return notes.Matches(pattern, file) })
}

// Active gives the plan that is active on this branch. There can be several only after a merge.
func Active(nb *ops.Notebook) ([]*notes.Note, error) {
	plans, err := nb.Plans()
	active := lists.Filter(plans, func(plan *notes.Note) bool { return plan.Plan.Status == notes.PlanActive })
	if len(active) == 0 {
		return nil, err
	}
	branch := nb.Workspace.Repo.Branch()
	return lists.Filter(active, func(plan *notes.Note) bool { return plan.Plan.Branch == branch }), nil
}

// Find gives the plan with an id. With none, that is the active plan, or else the only open one.
func Find(nb *ops.Notebook, id string) (*notes.Note, error) {
	if id != "" {
		note, err := nb.Note(id)
		if err != nil {
			return nil, ops.UnknownNote(err)
		}
		if note.Kind != notes.PlanKind || note.Status != notes.Active {
			return nil, ops.NotFound("%s is not a plan; `coldstart plan list` shows them", text.NoteHeading(note))
		}
		return note, nil
	}
	plans, err := Active(nb)
	if err == nil && len(plans) == 0 {
		plans, err = nb.Plans()
	}
	switch open := lists.Filter(plans, isOpen); {
	case err != nil:
		return nil, err
	case len(open) == 0:
		return nil, ops.NotFound("no plan is open; `coldstart plan new TITLE` drafts one")
	case len(open) > 1:
		return nil, fmt.Errorf("name one of the open plans: %s", text.FirstOf(lists.Map(open, func(plan *notes.Note) string { return plan.ID }), 8))
	default:
		return open[0], nil
	}
}

func savePlan(nb *ops.Notebook, plan *PlanResult) (*PlanResult, error) {
	outcome, err := nb.WritePlan(plan.ID, plan.Title, plan.Brief, plan.Plan)
	if err != nil {
		return nil, err
	}
	if outcome.Status == notes.Queued {
		return nil, ops.Held("%s", outcome.Message)
	}
	if outcome.Status != notes.Written {
		return nil, errors.New(outcome.Message)
	}
	note, err := nb.Note(outcome.ID)
	if err != nil {
		return nil, err
	}
	saved := planResult(note)
	saved.Advice = plan.Advice
	return saved, nil
}
