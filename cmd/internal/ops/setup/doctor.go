package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/navigate"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/setup/wiring"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// DoctorRequest has no options.
type DoctorRequest struct{}

// DoctorResult lists what was checked, with the fix for each fault.
type DoctorResult struct {
	Healthy bool           `json:"healthy"`
	Checks  []wiring.Check `json:"checks"`
}

// Doctor checks the binary on PATH, each client's wiring, the git hooks, the merge driver, the cache, the notebook
// and the policy file. It builds the index if there is none.
func (w Operations) Doctor(DoctorRequest) (*DoctorResult, error) {
	checks := slices.Concat(wiring.Diagnose(w.Repo, ops.Version), checkCache(w.Workspace), checkNotebook(w.Workspace), checkPolicy(w.Workspace))
	checks = append(checks, checkEmbeddings(w.Workspace)...)
	faulty := slices.ContainsFunc(checks, func(c wiring.Check) bool { return c.Status == wiring.Fault })
	return &DoctorResult{Healthy: !faulty, Checks: checks}, nil
}

func checkCache(w *ops.Workspace) []wiring.Check {
	check := wiring.Check{Name: "cache", Status: wiring.OK}
	status, err := navigate.Operations{Workspace: w}.Status(navigate.StatusRequest{})
	switch {
	case err != nil:
		check.Status, check.Detail, check.Fix = wiring.Fault, err.Error(), "mend that, then coldstart index"
	case status.Cache == "":
		check.Status, check.Detail = wiring.Fault, "the index cannot be stored, so every call builds it again"
		check.Fix = "make the git folder, or TMPDIR, writable"
	case w.Repo.IsGit() && w.Options.CacheDir == "" && filepath.Dir(status.Cache) != w.Repo.CommonDir:
		check.Status, check.Detail = wiring.Note, "the git folder cannot take the index, which is in "+status.Cache
		check.Fix = "outside a sandbox, make " + filepath.Join(w.Repo.CommonDir, "coldstart") + " a writable folder"
	default:
		check.Detail = fmt.Sprintf("%s indexed, %.1f MB", text.Counted(status.Files, "file"), float64(status.CacheBytes)/1e6)
		if len(status.Repairs) > 0 {
			check.Status, check.Fix = wiring.Note, "none is needed, unless it happens again and again"
			check.Detail += "; it was damaged and rebuilt: " + status.Repairs[len(status.Repairs)-1]
		}
	}
	return []wiring.Check{check}
}

func checkPolicy(w *ops.Workspace) []wiring.Check {
	return lists.Map(policy.Load(w.Repo).Mistakes, func(mistake string) wiring.Check {
		return wiring.Check{Name: "policy", Status: wiring.Fault, Detail: mistake, Fix: "mend that line; until then it is not applied"}
	})
}

func checkNotebook(w *ops.Workspace) (checks []wiring.Check) {
	add := func(status wiring.Status, detail, fix string) {
		checks = append(checks, wiring.Check{Name: "notebook", Status: status, Detail: detail, Fix: fix})
	}
	status, err := kb.Operations{Workspace: w}.KBStatus(kb.KBStatusRequest{})
	switch {
	case err != nil:
		add(wiring.Fault, err.Error(), "make .coldstart/notebook/.raw a readable folder inside the repository")
		return checks
	case status.Recoverable > 0:
		add(wiring.Fault, "uncommitted writes to "+text.Counted(status.Recoverable, "note")+" are only in the journal", "coldstart kb recover")
	case !status.HasNotebook():
		add(wiring.Fault, "there is none", "coldstart kb init")
	}
	if !status.HasNotebook() {
		return checks
	}
	add(wiring.OK, text.Counted(status.Total, "note"), "")
	if sharing := notes.SharingOf(w.Repo); sharing.Tracked && !sharing.Shared {
		add(wiring.Note, "the team's notes are read, but what this clone writes stays private", "to share it all, "+notes.HowToShare)
	}
	if status.Warnings > 0 {
		add(wiring.Fault, text.Counted(status.Warnings, "warning")+" from reading the logs", "coldstart kb lint names each line")
	}
	if status.Contested > 0 {
		add(wiring.Note, text.Counted(status.Contested, "contested note"), "coldstart kb list --contested, then write each again")
	}
	if status.Flagged > 0 {
		add(wiring.Note, text.Counted(status.Flagged, "stale note"), "coldstart kb check")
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
