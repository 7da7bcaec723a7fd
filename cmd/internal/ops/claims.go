package ops

import (
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBClaim is a claim with the note that makes it.
type KBClaim struct {
	Note string `json:"note"`
	notes.Claim

	inFileNote bool
}

// ClaimsOf gives the claims of a report, each with its note.
func ClaimsOf(r notes.Report) (claims []KBClaim) {
	for _, c := range r.Claims {
		claims = append(claims, KBClaim{r.ID, c, r.Type == notes.File})
	}
	return claims
}

// Name says where the claim is, in one line.
func (c KBClaim) Name() string {
	if c.inFileNote {
		return text.ClaimName(c.Claim, "")
	}
	return c.Note + " " + text.ClaimName(c.Claim, "")
}

// KBClaimDiff is a claim with the change to its code, or with the reason why that cannot be shown.
type KBClaimDiff struct {
	KBClaim
	Diff        string `json:"diff,omitempty"`
	Unavailable string `json:"unavailable,omitempty"`
}

// ClaimDiff adds the change to a claim's code.
func (nb *Notebook) ClaimDiff(c KBClaim) KBClaimDiff {
	diff, err := nb.Diff(c.Claim)
	if err != nil {
		return KBClaimDiff{KBClaim: c, Unavailable: err.Error()}
	}
	return KBClaimDiff{KBClaim: c, Diff: diff}
}
