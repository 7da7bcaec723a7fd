package kb

import (
	"cmp"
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
	missingAnchor = "missing"
	brokenAbsence = "absence"
	ContestedNote = "contested"
	neverVerified = "unverified"
)

// maxChecked bounds the findings in the text.
const maxChecked = 100

// KBCheckRequest asks which claims are stale.
type KBCheckRequest struct {
	Since  string   `json:"since,omitempty" placeholder:"REF" help:"Only what the work since this ref has made stale."`
	FailOn []string `json:"failOn,omitempty" placeholder:"WHAT" help:"What fails the check: symbol, file, changed (both), missing, absence, contested, unverified, any or none (symbol,missing)."`
	Format string   `json:"format,omitempty" help:"text, or github for annotations."`
}

// KBCheckResult lists the findings, those that fail the check first.
type KBCheckResult struct {
	OK       bool        `json:"ok"`
	Since    string      `json:"since,omitempty"`
	Failing  int         `json:"failing"`
	Findings []KBFinding `json:"findings"`
	ops.KBWarnings

	github bool
	spell  text.Spelling
}

// KBFinding is a claim, absence or contest that needs a look.
type KBFinding struct {
	// Check is symbol, file, missing, absence, contested or unverified.
	Check string `json:"check"`
	Fails bool   `json:"fails"`
	ops.KBClaim
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func failingChecks(asked []string, spell text.Spelling) (failing []string, err error) {
	all := []string{changedSymbol, changedFile, missingAnchor, brokenAbsence, ContestedNote, neverVerified}
	if len(asked) == 0 {
		return []string{changedSymbol, missingAnchor}, nil
	}
	for _, name := range asked {
		switch {
		case name == "any":
			failing = append(failing, all...)
		case name == "changed":
			failing = append(failing, changedSymbol, changedFile)
		case slices.Contains(all, name):
			failing = append(failing, name)
		case name != "none":
			return nil, fmt.Errorf("%s takes %s, changed, any or none, not %q", spell.Arg("fail-on"), strings.Join(all, ", "), name)
		}
	}
	return failing, nil
}

// KBCheck is the gate for CI. Without a notebook it passes.
func (w Operations) KBCheck(request KBCheckRequest) (*KBCheckResult, error) {
	failing, err := failingChecks(request.FailOn, w.Spell)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"", "text", "github"}, request.Format) {
		return nil, fmt.Errorf("%s must be text or github, not %q; for JSON pass %s",
			w.Spell.Arg("format"), request.Format, w.Spell.Arg("json"))
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBCheckResult, error) {
		findings, err := StaleFindings(nb, request.Since, slices.Contains(failing, neverVerified))
		if err != nil {
			return nil, err
		}
		failed, passed := []KBFinding{}, []KBFinding{}
		for _, finding := range findings {
			finding.Fails = slices.Contains(failing, finding.Check)
			if finding.Fails {
				failed = append(failed, finding)
			} else {
				passed = append(passed, finding)
			}
		}
		return &KBCheckResult{
			OK: len(failed) == 0, Since: request.Since, Failing: len(failed), Findings: append(failed, passed...),
			KBWarnings: nb.WarningsSoFar(), github: request.Format == "github", spell: w.Spell,
		}, nil
	})
}

// StaleFindings gives what needs a look: all of it, or what the work since a ref has caused.
func StaleFindings(nb *ops.Notebook, since string, unverified bool) (findings []KBFinding, err error) {
	all, err := nb.All()
	if err != nil {
		return nil, err
	}
	change := notes.Change{}
	if since != "" {
		if change, err = nb.ChangeSince(since); err != nil {
			return nil, err
		}
	}
	for _, r := range nb.Assess(nb.Affected(change, ops.ActiveOf(all))...) {
		for _, c := range ops.ClaimsOf(r) {
			madeStale := c.State.Stale() && nb.Blames(change, r.ID, c.Claim)
			leftUnverified := unverified && c.State == notes.Unverified && change.Wrote(r.ID)
			if madeStale || leftUnverified {
				message := strings.TrimSuffix(text.Words(c.Name(), text.OneLine(c.Label())+":", text.Gist(cmp.Or(c.Text, r.Title), text.GistLength)), ":")
				findings = append(findings, KBFinding{Check: checkOf(c.Claim), KBClaim: c, Line: nb.Line(c.Claim), Message: message})
			}
		}
	}
	for _, note := range all {
		about := func(check, path, message string) {
			finding := KBFinding{Check: check, KBClaim: ops.KBClaim{Note: note.ID}, Line: 1, Message: message}
			finding.Kind, finding.Path, finding.State = "note", path, notes.State(check)
			findings = append(findings, finding)
		}
		if note.Status == notes.Active {
			if absence := nb.Absence(note); absence.Broken() {
				if i := slices.IndexFunc(absence.Matches, change.Touches); i >= 0 {
					about(brokenAbsence, absence.Matches[i], text.Words(text.NoteHeading(note), absence.Label()))
				}
			}
		}
		if len(note.Contests) > 0 && change.Wrote(note.ID) {
			about(ContestedNote, cmp.Or(note.Path(), nb.PathOf(note.ID)), text.NoteHeading(note))
		}
	}
	return findings, nil
}

func checkOf(c notes.Claim) string {
	switch {
	case c.State == notes.Missing:
		return missingAnchor
	case c.State == notes.Unverified:
		return neverVerified
	case len(c.Symbols) > 0:
		return changedSymbol
	}
	return changedFile
}

// Text gives a line for each finding, as prose or as GitHub's annotations.
func (r *KBCheckResult) Text() string {
	var b strings.Builder
	verdict, since := "passed", ""
	if !r.OK {
		verdict = "failed"
	}
	if r.Since != "" {
		since = " since " + text.OneLine(r.Since)
	}
	fmt.Fprintf(&b, "kb check %s: %s, %s%s\n", verdict, text.Counted(r.Failing, "error"), text.Counted(len(r.Findings)-r.Failing, "warning"), since)
	for i, f := range r.Findings {
		level := map[bool]string{true: "error", false: "warning"}[f.Fails]
		if r.github {
			data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
			file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(f.Where()))
			fmt.Fprintf(&b, "::%s file=%s,line=%d,title=Stale note::%s\n", level, file, f.Line, data.Replace(f.Message))
		} else if i < maxChecked {
			fmt.Fprintf(&b, "%s: %s\n", level, f.Message)
		} else if i == maxChecked {
			fmt.Fprintf(&b, "%d more %s\n", len(r.Findings)-i, r.spell.JSONHasAll())
		}
	}
	if len(r.Findings) > 0 {
		b.WriteString("`coldstart kb diff PATH` shows what changed; then `kb verify PATH [SYMBOL]` if a claim holds, or rewrite or retract it.\n")
	}
	return b.String()
}
