package setup

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops/setup/wiring"
	"coldstart/cmd/internal/ops/text"
)

// SetupResult lists the files that Init, KBInit or Unwire changed, those it left alone, and what the user must still do.
type SetupResult struct {
	wiring.Report
	DryRun bool `json:"dryRun"`
	// Indexed is the number of files in the index, if Init had to build or update it.
	Indexed int `json:"indexed,omitempty"`
}

// setupResult gives JSON readers empty lists in place of null.
func setupResult(report wiring.Report, dryRun bool) *SetupResult {
	report.Changes = append([]wiring.Change{}, report.Changes...)
	report.Skipped = append([]wiring.Skip{}, report.Skipped...)
	report.Next = append([]string{}, report.Next...)
	return &SetupResult{Report: report, DryRun: dryRun}
}

// Text has a line for each file.
func (r *SetupResult) Text() string {
	var page strings.Builder
	switch {
	case len(r.Changes) == 0:
		page.WriteString("Nothing to change.\n")
	case r.DryRun:
		page.WriteString("Dry run: nothing was written. These would be\n")
	}
	for _, c := range r.Changes {
		fmt.Fprintf(&page, "%s %s", c.Action, c.Path)
		if c.Purpose != "" {
			fmt.Fprintf(&page, " (%s)", c.Purpose)
		}
		page.WriteString("\n")
	}
	for _, s := range r.Skipped {
		fmt.Fprintf(&page, "skipped %s: %s\n", s.Path, s.Reason)
	}
	if r.Indexed > 0 {
		fmt.Fprintf(&page, "indexed %s\n", text.Counted(r.Indexed, "file"))
	}
	if len(r.Next) > 0 {
		page.WriteString("\nNext:\n- " + strings.Join(r.Next, "\n- ") + "\n")
	}
	return page.String()
}
