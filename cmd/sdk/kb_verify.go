package sdk

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/notes"
)

// maxDiffLines bounds the text of one claim's diff; past it, reading the code is cheaper.
const maxDiffLines = 200

// KBClaimsRequest names some claims: those of a note, or those on a file.
type KBClaimsRequest struct {
	Subject string `json:"subject" arg:"" name:"id-or-path" help:"A note's id, or a file."`
	Symbol  string `json:"symbol,omitempty" arg:"" optional:"" help:"Only the claims on this symbol."`
}

// KBClaim is a claim with the note that makes it.
type KBClaim struct {
	Note string `json:"note"`
	notes.Claim

	inFileNote bool
}

func claimsOf(r notes.Report) (claims []KBClaim) {
	for _, c := range r.Claims {
		claims = append(claims, KBClaim{r.ID, c, r.Type == notes.File})
	}
	return claims
}

// name says where the claim is, in one line.
func (c KBClaim) name() string {
	if c.inFileNote {
		return claimName(c.Claim, "")
	}
	return c.Note + " " + claimName(c.Claim, "")
}

// KBDiffResult has the claims that are changed or missing.
type KBDiffResult struct {
	Claims []KBClaimDiff `json:"claims"`
	// Sound counts the others, but for those never verified.
	Sound      int `json:"sound"`
	Unverified int `json:"unverified"`
	KBWarnings
}

// KBClaimDiff is a claim with the change to its code, or with the reason why that cannot be shown.
type KBClaimDiff struct {
	KBClaim
	Diff        string `json:"diff,omitempty"`
	Unavailable string `json:"unavailable,omitempty"`
}

func (nb *notebook) claimDiff(c KBClaim) KBClaimDiff {
	diff, err := nb.Diff(c.Claim)
	if err != nil {
		return KBClaimDiff{KBClaim: c, Unavailable: err.Error()}
	}
	return KBClaimDiff{KBClaim: c, Diff: diff}
}

// KBDiff gives what has changed in the anchored code since each claim was verified.
func (w *Workspace) KBDiff(request KBClaimsRequest) (*KBDiffResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBDiffResult, error) {
		reports, _, err := nb.subject(request.Subject, request.Symbol)
		if err != nil {
			return nil, err
		}
		result := &KBDiffResult{Claims: []KBClaimDiff{}}
		for _, r := range reports {
			for _, c := range claimsOf(r) {
				switch {
				case c.State == notes.Unverified:
					result.Unverified++
				case !c.State.Stale():
					result.Sound++
				default:
					result.Claims = append(result.Claims, nb.claimDiff(c))
				}
			}
		}
		result.KBWarnings = nb.warnings()
		return result, nil
	})
}

// Text gives each stale claim and its diff.
func (r *KBDiffResult) Text() string {
	var b strings.Builder
	for i, c := range r.Claims {
		if i == 0 {
			b.WriteString(notesFrame + ":\n")
		}
		b.WriteString(strings.TrimSuffix(words(c.name(), oneLine(c.Label())+":", hanging(c.Text)), ":") + "\n")
		first := slices.IndexFunc(r.Claims, func(other KBClaimDiff) bool { return other.Diff == c.Diff })
		switch lines := strings.SplitAfter(c.Diff, "\n"); {
		case c.Unavailable != "":
			b.WriteString("No diff: " + oneLine(c.Unavailable) + ".\n")
		case c.Diff == "":
			b.WriteString("No line differs, but the code could not be compared.\n")
		case first < i:
			b.WriteString("The diff is that of " + r.Claims[first].name() + ".\n")
		case len(lines) > maxDiffLines:
			fmt.Fprintf(&b, "%s%d more lines (--json has all)\n", strings.Join(lines[:maxDiffLines], ""), len(lines)-1-maxDiffLines)
		default:
			b.WriteString(c.Diff)
		}
	}
	if len(r.Claims) == 0 && r.Sound > 0 {
		fmt.Fprintf(&b, "No change to the anchored code of %s.\n", counted(r.Sound, "claim"))
	}
	if r.Unverified > 0 {
		fmt.Fprintf(&b, "Never verified, so with nothing to compare: %s.\n", counted(r.Unverified, "claim"))
	}
	return b.String()
}

// KBVerifyResult sorts the claims by what was done. Their states are those from before.
type KBVerifyResult struct {
	Verified []KBClaim `json:"verified"`
	// Missing claims cannot be verified.
	Missing      []KBClaim `json:"missing"`
	AlreadyFresh int       `json:"alreadyFresh"`
	// Renewed is the id of a thread, or of a note on a folder or glob, whose age starts again.
	Renewed string `json:"renewed,omitempty"`
	KBWarnings
}

// KBVerify records that claims still hold for the code as it is now.
func (w *Workspace) KBVerify(request KBClaimsRequest) (*KBVerifyResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBVerifyResult, error) {
		result := &KBVerifyResult{Verified: []KBClaim{}, Missing: []KBClaim{}}
		if note, _ := nb.Note(request.Subject); note != nil && note.Status == notes.Active && note.AgeLabel(time.Now()) != "" {
			claims := nb.Assess(note)[0].Claims
			if !slices.ContainsFunc(claims, func(c notes.Claim) bool { return c.State == notes.Missing }) {
				result.Renewed = note.ID
				if err := nb.Renew(note.ID); err != nil || len(claims) == 0 {
					return result, err
				}
			}
		}
		reports, pick, err := nb.subject(request.Subject, request.Symbol)
		if err != nil {
			return nil, err
		}
		var ids []string
		for _, r := range reports {
			if ids = append(ids, r.ID); r.Status != notes.Active {
				return nil, fmt.Errorf("%s is %s, so there is nothing to verify", r.ID, r.Status)
			}
		}
		if reports, err = nb.Verify(ids, pick); err != nil {
			return nil, err
		}
		result.KBWarnings = nb.warnings()
		for _, r := range reports {
			for _, c := range claimsOf(r) {
				switch c.State {
				case notes.Fresh:
					result.AlreadyFresh++
				case notes.Missing:
					result.Missing = append(result.Missing, c)
				default:
					result.Verified = append(result.Verified, c)
				}
			}
		}
		return result, nil
	})
}

// ExitCode is 1 if a claim could not be verified.
func (r *KBVerifyResult) ExitCode() int { return min(len(r.Missing), 1) }

// Text names each claim that was in doubt, and counts the rest.
func (r *KBVerifyResult) Text() string {
	var b strings.Builder
	if r.Renewed != "" {
		if fmt.Fprintf(&b, "kb verify: %s holds as of today\n", r.Renewed); len(r.Verified)+r.AlreadyFresh == 0 {
			return b.String()
		}
	}
	fmt.Fprintf(&b, "kb verify: %s verified", counted(len(r.Verified), "claim"))
	if r.AlreadyFresh > 0 {
		fmt.Fprintf(&b, ", %d already fresh", r.AlreadyFresh)
	}
	b.WriteByte('\n')
	for _, c := range r.Verified {
		if c.State == notes.Changed || c.State == notes.Unverified {
			fmt.Fprintf(&b, "  %s (was %s)\n", c.name(), c.State)
		}
	}
	for _, c := range r.Missing {
		fmt.Fprintf(&b, "  not verified: %s %s; rewrite or retract it\n", c.name(), oneLine(c.Label()))
	}
	return b.String()
}
