package kb

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBWriteRequest holds specs to write.
type KBWriteRequest struct {
	// Specs is a JSON spec or an array of them, as notes.Guide describes.
	Specs []byte `json:"-" paths:"" kong:"-"`
	Into  string `json:"into,omitempty" placeholder:"ID" help:"Change this note."`
	New   bool   `json:"new,omitempty" help:"Make a separate flow or lesson although others resemble it."`
	Force bool   `json:"force,omitempty" help:"As --new, and replace facets that exist."`
	// Session and Agent name the worklist whose coverage is reported.
	Session string `json:"session,omitempty" hidden:""`
	Agent   string `json:"agent,omitempty" hidden:""`
	Private bool   `json:"private,omitempty" help:"Keep new flows and lessons in local state, out of git."`
}

// KBWriteResult says what became of each spec.
type KBWriteResult struct {
	Batch    bool
	Outcomes []notes.Outcome
	// Coverage is nil unless the write belongs to a conversation with a worklist.
	Coverage *capture.KBCoverage
	ops.KBWarnings

	spell text.Spelling
}

// KBWrite writes each spec that is valid and does not resemble a note. A lone invalid spec is an error.
func (w Operations) KBWrite(request KBWriteRequest) (*KBWriteResult, error) {
	result, err := ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBWriteResult, error) {
		return writeSpecs(nb, request.Specs, notes.WriteOptions{Into: request.Into, New: request.New, Force: request.Force, Private: request.Private})
	})
	if err != nil {
		return nil, err
	}
	// A write belongs to a conversation that it names, or whose files a batch is about.
	if request.Session != "" || result.Batch {
		writer := capture.KBWorklistRequest{Session: request.Session, Agent: request.Agent}
		result.Coverage, err = capture.Coverage(w.Workspace, writer, result.Outcomes)
		if err != nil {
			result.Warnings = append(result.Warnings, "cannot read the worklist: "+err.Error())
		}
	}
	return result, nil
}

func writeSpecs(nb *ops.Notebook, specs []byte, options notes.WriteOptions) (*KBWriteResult, error) {
	outcomes, batch, err := nb.Write(specs, options)
	if err != nil {
		return nil, err
	}
	if !batch && outcomes[0].Status == notes.Invalid {
		return nil, errors.New(outcomes[0].Message)
	}
	spell := nb.Workspace.Spell
	into := spell.Arg("into", "ID")
	for i, outcome := range outcomes {
		if outcome.Status == notes.Candidates {
			outcomes[i].Message = "nothing written: pass " + into + " to change that note, or " + spell.Arg("new") + " for a separate one"
			if !slices.ContainsFunc(outcome.Candidates, func(c notes.Candidate) bool { return c.Type != notes.File || c.Title != outcome.Label }) {
				outcomes[i].Message = "nothing written: this would replace what the note says; to do so, pass " + into
			}
		}
	}
	return &KBWriteResult{batch, outcomes, nil, nb.WarningsSoFar(), spell}, nil
}

func writeOne(nb *ops.Notebook, spec map[string]any, options notes.WriteOptions) (*KBWriteResult, error) {
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	return writeSpecs(nb, encoded, options)
}

// Count is the number of specs with a status.
func (r *KBWriteResult) Count(status string) (n int) {
	for _, outcome := range r.Outcomes {
		if outcome.Status == status {
			n++
		}
	}
	return n
}

// LoneWrite is the JSON form of a single spec's result.
type LoneWrite struct {
	notes.Outcome
	Coverage *capture.KBCoverage `json:"coverage,omitempty"`
}

// BatchWrite is the JSON form of an array's result.
type BatchWrite struct {
	Candidates int                 `json:"candidates"`
	Coverage   *capture.KBCoverage `json:"coverage,omitempty"`
	Errors     int                 `json:"errors"`
	Queued     int                 `json:"queued"`
	Results    []numberedOutcome   `json:"results"`
	Status     string              `json:"status"`
	Written    int                 `json:"written"`
}

type numberedOutcome struct {
	Index int `json:"index"`
	notes.Outcome
}

// MarshalJSON gives a LoneWrite or a BatchWrite.
func (r *KBWriteResult) MarshalJSON() ([]byte, error) {
	if !r.Batch {
		return json.Marshal(LoneWrite{r.Outcomes[0], r.Coverage})
	}
	batch := BatchWrite{
		Status: "batch", Results: []numberedOutcome{}, Coverage: r.Coverage, Written: r.Count(notes.Written),
		Errors: r.Count(notes.Invalid), Candidates: r.Count(notes.Candidates), Queued: r.Count(notes.Queued),
	}
	for i, outcome := range r.Outcomes {
		batch.Results = append(batch.Results, numberedOutcome{i, outcome})
	}
	return json.Marshal(batch)
}

// Text gives a line for each spec.
func (r *KBWriteResult) Text() string {
	var b strings.Builder
	if r.Batch {
		fmt.Fprintf(&b, "kb write: %d of %d written", r.Count(notes.Written), len(r.Outcomes))
		if n := r.Count(notes.Invalid); n > 0 {
			fmt.Fprintf(&b, ", %d invalid", n)
		}
		if n := r.Count(notes.Candidates); n > 0 {
			fmt.Fprintf(&b, ", %d stopped", n)
		}
		if n := r.Count(notes.Queued); n > 0 {
			fmt.Fprintf(&b, ", %d held", n)
		}
		b.WriteByte('\n')
	}
	for i, o := range r.Outcomes {
		if r.Batch {
			fmt.Fprintf(&b, "%d. ", i+1)
		} else {
			b.WriteString("kb write: ")
		}
		switch {
		case o.Unchanged:
			fmt.Fprintf(&b, "%s → %s (unchanged; nothing added)\n", o.Op, o.ID)
		case o.Status == notes.Written:
			fmt.Fprintf(&b, "%s → %s\n", o.Op, o.ID)
		case o.Status == notes.Queued:
			fmt.Fprintf(&b, "%s %s\n", o.ID, o.Message)
		case o.Status == notes.Invalid:
			fmt.Fprintf(&b, "%s: %s\n", text.Words("invalid", text.Gist(o.Label, text.GistLength)), o.Message)
		default:
			b.WriteString(o.Message + "\n")
		}
		for _, c := range o.Candidates {
			fmt.Fprintf(&b, "  %s  %s %q: %s\n",
				r.spell.Arg("into", c.ID), c.Type, text.Gist(c.Title, text.GistLength), text.Gist(c.Summary, 3*text.GistLength))
		}
		for _, warning := range o.Warnings {
			b.WriteString("  warning: " + warning + "\n")
		}
	}
	return b.String() + r.Coverage.Text()
}
