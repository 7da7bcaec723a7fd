package kb

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// What a finding of KBCheck can be, and so what --fail-on takes. It also takes changed (symbol and file), any and none.
const (
	changedSymbol = "symbol"
	changedFile   = "file"
	changedUse    = "uses"
	UnreadableLog = "unreadable"
	missingAnchor = "missing"
	brokenAbsence = "absence"
	ContestedNote = "contested"
	neverVerified = "unverified"
)

const (
	githubFormat   = "github"
	markdownFormat = "markdown"
)

// maxChecked bounds the findings in the text.
const maxChecked = 100

// KBCheckRequest asks which claims are stale.
type KBCheckRequest struct {
	Since  string   `json:"since,omitempty" placeholder:"REF" help:"Only what the work since this ref has made stale."`
	FailOn []string `json:"failOn,omitempty" placeholder:"WHAT" help:"What fails the check: symbol, file, changed (both), uses, missing, absence, unreadable, contested, unverified, any or none (symbol,missing,absence,unreadable)."`
	Format string   `json:"format,omitempty" help:"text, github for annotations, or markdown for a reviewer."`
}

// KBCheckResult lists the findings, those that fail the check first.
type KBCheckResult struct {
	OK       bool        `json:"ok"`
	Since    string      `json:"since,omitempty"`
	Failing  int         `json:"failing"`
	Findings []KBFinding `json:"findings"`
	// Edits are what the work since the ref did to the notes. They are given with the format markdown.
	Edits []notes.Edit `json:"edits,omitempty"`
	ops.KBWarnings

	format string
	spell  text.Spelling
}

// failingChecks always fails what cannot be read, unless nothing is to fail: that may hide a finding of any other kind.
func failingChecks(asked []string, spell text.Spelling) (failing []string, err error) {
	all := []string{changedSymbol, changedFile, changedUse, missingAnchor, brokenAbsence, UnreadableLog, ContestedNote, neverVerified}
	if len(asked) == 0 {
		asked = []string{changedSymbol, missingAnchor, brokenAbsence}
	}
	for _, name := range asked {
		switch {
		case name == "any":
			failing = append(failing, all...)
		case name == "changed":
			failing = append(failing, changedSymbol, changedFile, UnreadableLog)
		case slices.Contains(all, name):
			failing = append(failing, name, UnreadableLog)
		case name != "none":
			return nil, fmt.Errorf("%s takes %s, changed, any or none, not %q", spell.Arg("fail-on"), strings.Join(all, ", "), name)
		}
	}
	return failing, nil
}

// KBCheck is the gate for CI. Where there never was a notebook it passes.
func (w Operations) KBCheck(request KBCheckRequest) (*KBCheckResult, error) {
	failing, err := failingChecks(request.FailOn, w.Spell)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"", "text", githubFormat, markdownFormat}, request.Format) {
		return nil, fmt.Errorf("%s must be text, github or markdown, not %q; for JSON pass %s",
			w.Spell.Arg("format"), request.Format, w.Spell.Arg("json"))
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBCheckResult, error) {
		nb.ForOthers()
		q, err := newInquiry(nb, request.Since)
		if err != nil {
			return nil, err
		}
		q.checkLogs()
		q.checkClaims(slices.Contains(failing, neverVerified))
		q.checkNotes()
		failed, passed := []KBFinding{}, []KBFinding{}
		for _, finding := range q.findings {
			if request.Format == markdownFormat && finding.State.Stale() {
				change := nb.ClaimDiff(finding.KBClaim)
				finding.Diff, finding.Unavailable = change.Diff, change.Unavailable
			}
			finding.Fails = slices.Contains(failing, finding.Check)
			if finding.Fails {
				failed = append(failed, finding)
			} else {
				passed = append(passed, finding)
			}
		}
		result := &KBCheckResult{
			OK: len(failed) == 0, Since: request.Since, Failing: len(failed), Findings: append(failed, passed...),
			format: request.Format, spell: w.Spell,
		}
		if request.Format == markdownFormat {
			result.Edits, err = nb.Edits(q.change)
		}
		result.KBWarnings = nb.WarningsSoFar()
		return result, err
	})
}

func (r *KBCheckResult) verdict() string {
	if r.OK {
		return "passed"
	}
	return "failed"
}

func (r *KBCheckResult) tally() string {
	return text.Counted(r.Failing, "error") + ", " + text.Counted(len(r.Findings)-r.Failing, "warning")
}

// Text gives a line for each finding, as prose or as GitHub's annotations, or the report for a reviewer.
func (r *KBCheckResult) Text() string {
	if r.format == markdownFormat {
		return r.markdown()
	}
	var b strings.Builder
	since := ""
	if r.Since != "" {
		since = " since " + text.OneLine(r.Since)
	}
	fmt.Fprintf(&b, "kb check %s: %s%s\n", r.verdict(), r.tally(), since)
	for i, f := range r.Findings {
		if r.format == githubFormat {
			data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
			file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(f.Where()))
			fmt.Fprintf(&b, "::%s file=%s,line=%d,title=Stale note::%s\n", f.level(), file, f.Line, data.Replace(f.Message))
		} else if i < maxChecked {
			fmt.Fprintf(&b, "%s: %s\n", f.level(), f.Message)
		} else if i == maxChecked {
			fmt.Fprintf(&b, "%d more %s\n", len(r.Findings)-i, r.spell.JSONHasAll())
		}
	}
	if slices.ContainsFunc(r.Findings, func(f KBFinding) bool { return f.Check != UnreadableLog }) {
		b.WriteString("`coldstart kb diff PATH` shows what changed; " +
			"then `kb verify PATH [SYMBOL]` if a claim holds, or rewrite or retract it.\n")
	}
	return b.String()
}
