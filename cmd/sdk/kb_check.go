package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes"
)

// What a finding of KBCheck can be, and so what --fail-on takes. It also takes changed (symbol and file), any and none.
const (
	changedSymbol = "symbol"
	changedFile   = "file"
	missingAnchor = "missing"
	brokenAbsence = "absence"
	contestedNote = "contested"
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
	KBWarnings

	github bool
}

// KBFinding is a claim, absence or contest that needs a look.
type KBFinding struct {
	// Check is symbol, file, missing, absence, contested or unverified.
	Check string `json:"check"`
	Fails bool   `json:"fails"`
	KBClaim
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func failingChecks(asked []string) (failing []string, err error) {
	all := []string{changedSymbol, changedFile, missingAnchor, brokenAbsence, contestedNote, neverVerified}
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
			return nil, fmt.Errorf("--fail-on takes %s, changed, any or none, not %q", strings.Join(all, ", "), name)
		}
	}
	return failing, nil
}

// KBCheck is the gate for CI. Without a notebook it passes.
func (w *Workspace) KBCheck(request KBCheckRequest) (*KBCheckResult, error) {
	failing, err := failingChecks(request.FailOn)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]string{"", "text", "github"}, request.Format) {
		return nil, fmt.Errorf("--format must be text or github, not %q; for JSON pass --json", request.Format)
	}
	return withNotebook(w, func(nb *notebook) (*KBCheckResult, error) {
		findings, err := nb.check(request.Since, slices.Contains(failing, neverVerified))
		if err != nil {
			return nil, err
		}
		var failed, passed []KBFinding
		for _, finding := range findings {
			if finding.Fails = slices.Contains(failing, finding.Check); finding.Fails {
				failed = append(failed, finding)
			} else {
				passed = append(passed, finding)
			}
		}
		return &KBCheckResult{len(failed) == 0, request.Since, len(failed), append(append([]KBFinding{}, failed...), passed...), nb.warnings(), request.Format == "github"}, nil
	})
}

func (nb *notebook) check(since string, unverified bool) (findings []KBFinding, err error) {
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
	for _, r := range nb.Assess(nb.Affected(change, activeOf(all))...) {
		for _, c := range claimsOf(r) {
			if c.State.Stale() && nb.Blames(change, r.ID, c.Claim) || c.State == notes.Unverified && unverified && change.Wrote(r.ID) {
				message := strings.TrimSuffix(words(c.name(), oneLine(c.Label())+":", Gist(cmp.Or(c.Text, r.Title), gistLength)), ":")
				findings = append(findings, KBFinding{Check: checkOf(c.Claim), KBClaim: c, Line: nb.Line(c.Claim), Message: message})
			}
		}
	}
	for _, note := range all {
		about := func(check, path, message string) {
			finding := KBFinding{Check: check, KBClaim: KBClaim{Note: note.ID}, Line: 1, Message: message}
			finding.Kind, finding.Path, finding.State = "note", path, notes.State(check)
			findings = append(findings, finding)
		}
		if note.Status == notes.Active {
			if absence := nb.Absence(note); absence.Broken() {
				if i := slices.IndexFunc(absence.Matches, change.Touches); i >= 0 {
					about(brokenAbsence, absence.Matches[i], words(noteHeading(note), absence.Label()))
				}
			}
		}
		if len(note.Contests) > 0 && change.Wrote(note.ID) {
			about(contestedNote, cmp.Or(note.Path(), notes.LogPath(note.ID)), noteHeading(note))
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

// ExitCode is 1 if the check fails.
func (r *KBCheckResult) ExitCode() int { return min(r.Failing, 1) }

// Text gives a line for each finding, as prose or as GitHub's annotations.
func (r *KBCheckResult) Text() string {
	var b strings.Builder
	verdict, since := "passed", ""
	if !r.OK {
		verdict = "failed"
	}
	if r.Since != "" {
		since = " since " + oneLine(r.Since)
	}
	fmt.Fprintf(&b, "kb check %s: %s, %s%s\n", verdict, counted(r.Failing, "error"), counted(len(r.Findings)-r.Failing, "warning"), since)
	for i, f := range r.Findings {
		level := map[bool]string{true: "error", false: "warning"}[f.Fails]
		if r.github {
			data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
			file := strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(f.Where()))
			fmt.Fprintf(&b, "::%s file=%s,line=%d,title=Stale note::%s\n", level, file, f.Line, data.Replace(f.Message))
		} else if i < maxChecked {
			fmt.Fprintf(&b, "%s: %s\n", level, f.Message)
		} else if i == maxChecked {
			fmt.Fprintf(&b, "%d more (--json has all)\n", len(r.Findings)-i)
		}
	}
	if len(r.Findings) > 0 {
		b.WriteString("`coldstart kb diff PATH` shows what changed; then `kb verify PATH [SYMBOL]` if a claim holds, or rewrite or retract it.\n")
	}
	return b.String()
}
