package kb

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBLintRequest asks for the notebook's faults.
type KBLintRequest struct {
	NoIndex bool `json:"noIndex,omitempty" help:"Do not check absences against the index."`
}

// KBLintResult lists the faults.
type KBLintResult struct {
	Findings []notes.Finding `json:"findings"`

	spell text.Spelling
}

// KBLint finds damaged lines, contested fields, dead and ignored anchors, broken absences, and duplicate or unlinked notes.
func (w Operations) KBLint(request KBLintRequest) (*KBLintResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBLintResult, error) {
		nb.Code.NoIndex = request.NoIndex
		findings, err := nb.Lint()
		return &KBLintResult{findings, w.Spell}, err
	})
}

// Text gives a line for each finding.
func (r *KBLintResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "kb lint: %s\n", text.Counted(len(r.Findings), "finding"))
	for _, f := range r.Findings[:min(len(r.Findings), maxFindings)] {
		fmt.Fprintf(&b, "%s %s: %s\n", f.Check, f.Note, text.Gist(f.Detail, 3*text.GistLength))
	}
	writeCut(&b, len(r.Findings), r.spell)
	return b.String()
}
