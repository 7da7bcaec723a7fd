package sdk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes"
)

// KBWriteRequest holds specs to write.
type KBWriteRequest struct {
	// Specs is a JSON spec or an array of them, as notes.Guide describes.
	Specs []byte `json:"-" kong:"-"`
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
	Coverage *KBCoverage
	KBWarnings
}

// KBWrite writes each spec that is valid and does not resemble a note. A lone invalid spec is an error.
func (w *Workspace) KBWrite(request KBWriteRequest) (*KBWriteResult, error) {
	result, err := withNotebook(w, func(nb *notebook) (*KBWriteResult, error) {
		return nb.write(request.Specs, notes.WriteOptions{Into: request.Into, New: request.New, Force: request.Force, Private: request.Private})
	})
	if err == nil {
		result.Coverage = w.coverage(request, result)
	}
	return result, err
}

func (nb *notebook) write(specs []byte, options notes.WriteOptions) (*KBWriteResult, error) {
	outcomes, batch, err := nb.Write(specs, options)
	if err != nil {
		return nil, err
	}
	if !batch && outcomes[0].Status == notes.Invalid {
		return nil, errors.New(outcomes[0].Message)
	}
	for i, outcome := range outcomes {
		if outcome.Status == notes.Candidates {
			outcomes[i].Message = "nothing written: pass --into ID to change that note, or --new for a separate one"
			if !slices.ContainsFunc(outcome.Candidates, func(c notes.Candidate) bool { return c.Type != notes.File || c.Title != outcome.Label }) {
				outcomes[i].Message = "nothing written: this would replace what the note says; to do so, pass --into ID"
			}
		}
	}
	return &KBWriteResult{batch, outcomes, nil, nb.warnings()}, nil
}

func (nb *notebook) writeOne(spec map[string]any, options notes.WriteOptions) (*KBWriteResult, error) {
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	return nb.write(encoded, options)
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

// ExitCode is 4 if any spec was queued, otherwise 0 if any was written, otherwise 1 if any was invalid, otherwise 3.
func (r *KBWriteResult) ExitCode() int {
	switch {
	case r.Count(notes.Queued) > 0:
		return exitHeld
	case r.Count(notes.Written) > 0:
		return 0
	case r.Count(notes.Invalid) > 0:
		return 1
	}
	return exitCandidates
}

// MarshalJSON gives a lone spec's outcome, or a batch's counts and outcomes.
func (r *KBWriteResult) MarshalJSON() ([]byte, error) {
	if !r.Batch {
		return json.Marshal(struct {
			notes.Outcome
			Coverage *KBCoverage `json:"coverage,omitempty"`
		}{r.Outcomes[0], r.Coverage})
	}
	type numbered struct {
		Index int `json:"index"`
		notes.Outcome
	}
	results := make([]numbered, len(r.Outcomes))
	for i, outcome := range r.Outcomes {
		results[i] = numbered{i, outcome}
	}
	batch := map[string]any{"status": "batch", "results": results,
		"written": r.Count(notes.Written), "errors": r.Count(notes.Invalid), "candidates": r.Count(notes.Candidates), "queued": r.Count(notes.Queued)}
	if r.Coverage != nil {
		batch["coverage"] = r.Coverage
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
			fmt.Fprintf(&b, "%s: %s\n", words("invalid", Gist(o.Label, gistLength)), o.Message)
		default:
			b.WriteString(o.Message + "\n")
		}
		for _, c := range o.Candidates {
			fmt.Fprintf(&b, "  --into %s  %s %q: %s\n", c.ID, c.Type, Gist(c.Title, gistLength), Gist(c.Summary, 3*gistLength))
		}
		for _, warning := range o.Warnings {
			b.WriteString("  warning: " + warning + "\n")
		}
	}
	return b.String() + r.Coverage.text()
}

// KBRetractRequest names what is no longer true.
type KBRetractRequest struct {
	ID     string `json:"id" arg:"" help:"A note's id, or the path of a file with a note."`
	Symbol string `json:"symbol,omitempty" arg:"" optional:"" help:"Retract only this facet."`
}

// KBRetract withdraws a note or one facet. The log keeps its history; KBForget does not.
func (w *Workspace) KBRetract(request KBRetractRequest) (*KBWriteResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBWriteResult, error) {
		note, err := nb.noteOrFileNote(request.ID)
		if err != nil {
			return nil, err
		}
		target := map[string]string{"kind": "note"}
		if request.Symbol != "" {
			var all, meant []string
			for _, facet := range note.Facets {
				if all = append(all, facet.Symbol); notes.Covers(request.Symbol, facet.Symbol) {
					meant = append(meant, facet.Symbol)
				}
			}
			if slices.Contains(meant, request.Symbol) {
				meant = []string{request.Symbol}
			}
			if len(meant) != 1 {
				return nil, fmt.Errorf("%q is not one facet of %s, which has: %s", request.Symbol, note.ID, cmp.Or(strings.Join(all, ", "), "none"))
			}
			target = map[string]string{"kind": "facet", "key": meant[0]}
		}
		return nb.retract(note.ID, target)
	})
}

func (nb *notebook) retract(id string, target map[string]string) (*KBWriteResult, error) {
	return nb.writeOne(map[string]any{"op": "retract", "id": id, "target": target}, notes.WriteOptions{})
}

// noteOrFileNote gives the note with an id, or else the file note of a path.
func (nb *notebook) noteOrFileNote(idOrPath string) (*notes.Note, error) {
	note, err := nb.Note(idOrPath)
	if path, pathErr := nb.path(idOrPath); errors.Is(err, notes.ErrNoNote) && pathErr == nil {
		if known, _ := nb.FileNotes([]string{path}); known[path].Note != nil {
			return known[path].Note, nil
		}
		if withdrawn, err := nb.Note(notes.FileID(path)); err == nil {
			return withdrawn, nil
		}
	}
	return note, err
}
