package sdk

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/wiring"
)

// DoctorRequest has no options.
type DoctorRequest struct{}

// DoctorResult lists what was checked, with the fix for each fault.
type DoctorResult struct {
	Healthy bool           `json:"healthy"`
	Checks  []wiring.Check `json:"checks"`
}

// Doctor checks the binary on PATH, each client's wiring, the git hooks, the merge driver, the cache and the notebook.
func (w *Workspace) Doctor(DoctorRequest) (*DoctorResult, error) {
	checks := wiring.Diagnose(w.repo, Version)
	faulty := slices.ContainsFunc(checks, func(c wiring.Check) bool { return c.Status == wiring.Fault })
	return &DoctorResult{Healthy: !faulty, Checks: checks}, nil
}

// Text has a line for each check, and its fix below it.
func (r *DoctorResult) Text() string {
	const indent = "\n      "
	var text strings.Builder
	for _, c := range r.Checks {
		fmt.Fprintf(&text, "%-5s %s: %s", c.Status, c.Name, strings.ReplaceAll(c.Detail, "\n", indent))
		if c.Fix != "" {
			text.WriteString(indent + "fix: " + c.Fix)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// ExitCode is 1 if there is a fault.
func (r *DoctorResult) ExitCode() int {
	if r.Healthy {
		return 0
	}
	return 1
}
