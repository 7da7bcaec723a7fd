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
	checks := slices.Concat(wiring.Diagnose(w.repo, Version), w.checkNotebook())
	faulty := slices.ContainsFunc(checks, func(c wiring.Check) bool { return c.Status == wiring.Fault })
	return &DoctorResult{Healthy: !faulty, Checks: checks}, nil
}

func (w *Workspace) checkNotebook() (checks []wiring.Check) {
	add := func(status wiring.Status, detail, fix string) {
		checks = append(checks, wiring.Check{Name: "notebook", Status: status, Detail: detail, Fix: fix})
	}
	status, err := w.KBStatus(KBStatusRequest{})
	switch {
	case err != nil:
		add(wiring.Fault, err.Error(), "make .coldstart/notebook/.raw a readable folder inside the repository")
		return checks
	case status.Recoverable > 0:
		add(wiring.Fault, "uncommitted writes to "+counted(status.Recoverable, "note")+" are only in the journal", "coldstart kb recover")
	case !status.HasNotebook():
		add(wiring.Fault, "there is none", "coldstart kb init")
	}
	if !status.HasNotebook() {
		return checks
	}
	add(wiring.OK, counted(status.Total, "note"), "")
	if status.Warnings > 0 {
		add(wiring.Fault, counted(status.Warnings, "warning")+" from reading the logs", "coldstart kb lint names each line")
	}
	if status.Contested > 0 {
		add(wiring.Note, counted(status.Contested, "contested note"), "coldstart kb list --contested, then write each again")
	}
	if status.Flagged > 0 {
		add(wiring.Note, counted(status.Flagged, "stale note"), "coldstart kb check")
	}
	return checks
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
