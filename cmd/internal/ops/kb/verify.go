package kb

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBVerifyResult sorts the claims by what was done. Their states are those from before.
type KBVerifyResult struct {
	Verified []ops.KBClaim `json:"verified"`
	// Missing claims cannot be verified.
	Missing      []ops.KBClaim `json:"missing"`
	AlreadyFresh int           `json:"alreadyFresh"`
	// Renewed is the id of a thread, or of a note on a folder or glob, whose age starts again.
	Renewed string `json:"renewed,omitempty"`
	// Without lists the paths, of several, on which there is no claim.
	Without []string `json:"without,omitempty"`
	ops.KBWarnings
}

// KBVerify records that claims still hold for the code as it is now.
func (w Operations) KBVerify(request KBClaimsRequest) (*KBVerifyResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBVerifyResult, error) {
		named, err := selectClaims(nb, request)
		if err != nil {
			return nil, err
		}
		result := &KBVerifyResult{Verified: []ops.KBClaim{}, Missing: []ops.KBClaim{}, Without: named.without}
		var ids []string
		for _, r := range named.reports {
			ids = append(ids, r.ID)
			if r.Status != notes.Active {
				return nil, fmt.Errorf("%s is %s, so there is nothing to verify", r.ID, r.Status)
			}
		}
		if result.Renewed, err = renew(nb, named.notes); err != nil {
			return nil, err
		}
		reports, err := nb.Verify(ids, named.has)
		if err != nil {
			return nil, err
		}
		result.KBWarnings = nb.WarningsSoFar()
		for _, r := range reports {
			for _, c := range ops.ClaimsOf(r) {
				switch {
				case c.State == notes.Fresh && !c.OneFile:
					result.AlreadyFresh++
				case c.State == notes.Missing:
					result.Missing = append(result.Missing, c)
				default:
					result.Verified = append(result.Verified, c)
				}
			}
		}
		return result, nil
	})
}

// renew starts the age of the notes anew that are shown with one, and gives their ids.
func renew(nb *ops.Notebook, named []*notes.Note) (ids string, err error) {
	var renewed []string
	for _, note := range named {
		if note.Status != notes.Active {
			return "", fmt.Errorf("%s is %s, so there is nothing to verify", note.ID, note.Status)
		}
		isMissing := func(c notes.Claim) bool { return c.State == notes.Missing }
		if note.AgeLabel(time.Now()) == "" || slices.ContainsFunc(nb.Assess(note)[0].Claims, isMissing) {
			continue
		}
		if err := nb.Renew(note.ID); err != nil {
			return "", err
		}
		renewed = append(renewed, note.ID)
	}
	return strings.Join(renewed, ", "), nil
}

// Text names each claim that was in doubt, and counts the rest.
func (r *KBVerifyResult) Text() string {
	var b strings.Builder
	if r.Renewed != "" {
		fmt.Fprintf(&b, "kb verify: %s holds as of today\n", r.Renewed)
		if len(r.Verified)+len(r.Missing)+r.AlreadyFresh == 0 {
			return b.String() + withoutClaims(r.Without)
		}
	}
	fmt.Fprintf(&b, "kb verify: %s verified", text.Counted(len(r.Verified), "claim"))
	if r.AlreadyFresh > 0 {
		fmt.Fprintf(&b, ", %d already fresh", r.AlreadyFresh)
	}
	b.WriteByte('\n')
	for _, c := range r.Verified {
		if len(c.Now) > 0 {
			fmt.Fprintf(&b, "  %s (was %s; now %s)\n", c.Name(), c.State, text.OneLine(c.Now[0].String()))
		} else if c.State == notes.Changed || c.State == notes.Unverified {
			fmt.Fprintf(&b, "  %s (was %s)\n", c.Name(), c.State)
		}
	}
	for _, c := range r.Missing {
		fmt.Fprintf(&b, "  not verified: %s %s; rewrite or retract it\n", c.Name(), text.OneLine(c.Label()))
	}
	return b.String() + withoutClaims(r.Without)
}
