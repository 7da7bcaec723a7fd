package kb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/notes"
)

// KBExportRequest asks for notes in a form that KBImport reads.
type KBExportRequest struct {
	IDs     []string `json:"ids,omitempty" arg:"" optional:"" name:"id" help:"Only these notes; otherwise all that are not retracted."`
	Format  string   `json:"format,omitempty" help:"json, or markdown (md) for tagged lines."`
	Private bool     `json:"private,omitempty" help:"Private notes too."`
}

// KBExportResult is the export.
type KBExportResult struct {
	notes.Export

	markdown bool
	skipped  ops.KBWarnings
}

// KBExport gives notes as they stand, without their history and stamps.
func (w Operations) KBExport(request KBExportRequest) (*KBExportResult, error) {
	if !slices.Contains([]string{"", "json", "markdown", "md"}, request.Format) {
		return nil, fmt.Errorf("%s must be json or markdown, not %q", w.Spell.Arg("format"), request.Format)
	}
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBExportResult, error) {
		if !request.Private {
			nb.ForOthers()
		}
		chosen, err := unretracted(nb, request.IDs)
		if i := slices.IndexFunc(chosen, func(n *notes.Note) bool { return n.Private }); i >= 0 && !request.Private {
			return nil, fmt.Errorf("%s is private; %s exports it all the same", chosen[i].ID, w.Spell.Arg("private"))
		}
		if len(request.IDs) == 0 {
			chosen, err = nb.WithPrivate()
			chosen = slices.DeleteFunc(chosen, func(n *notes.Note) bool { return n.Status == notes.Retracted || n.Private && !request.Private })
		}
		return &KBExportResult{notes.ExportOf(chosen), strings.HasPrefix(request.Format, "m"), nb.WarningsSoFar()}, err
	})
}

// Diagnostics gives the first few lines that were skipped.
func (r *KBExportResult) Diagnostics() []string { return r.skipped.Diagnostics() }

// Text is the Markdown, or indented JSON.
func (r *KBExportResult) Text() string {
	if r.markdown {
		return r.Markdown()
	}
	return indentedJSON(r.Export)
}

// indentedJSON takes what was itself decoded from JSON, and so cannot fail.
func indentedJSON(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	return text.String()
}
