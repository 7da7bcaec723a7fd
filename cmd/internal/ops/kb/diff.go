package kb

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// maxDiffLines bounds the text of one claim's diff; past it, reading the code is cheaper.
const maxDiffLines = 200

// KBDiffResult has the claims that are changed or missing.
type KBDiffResult struct {
	Claims []ops.KBClaimDiff `json:"claims"`
	// Sound counts the others, but for those never verified.
	Sound      int `json:"sound"`
	Unverified int `json:"unverified"`
	ops.KBWarnings

	spell text.Spelling
}

// KBDiff gives what has changed in the anchored code since each claim was verified.
func (w Operations) KBDiff(request KBClaimsRequest) (*KBDiffResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBDiffResult, error) {
		reports, _, err := claimsNamed(nb, request.Subject, request.Symbol)
		if err != nil {
			return nil, err
		}
		result := &KBDiffResult{Claims: []ops.KBClaimDiff{}, spell: w.Spell}
		for _, r := range reports {
			for _, c := range ops.ClaimsOf(r) {
				switch {
				case c.State == notes.Unverified:
					result.Unverified++
				case !c.State.Stale():
					result.Sound++
				default:
					result.Claims = append(result.Claims, nb.ClaimDiff(c))
				}
			}
		}
		result.KBWarnings = nb.WarningsSoFar()
		return result, nil
	})
}

// Text gives each stale claim and its diff.
func (r *KBDiffResult) Text() string {
	var b strings.Builder
	for i, c := range r.Claims {
		if i == 0 {
			b.WriteString(text.NotesFrame + ":\n")
		}
		b.WriteString(strings.TrimSuffix(text.Words(c.Name(), text.OneLine(c.Label())+":", text.Hanging(c.Text)), ":") + "\n")
		first := slices.IndexFunc(r.Claims, func(other ops.KBClaimDiff) bool { return other.Diff == c.Diff })
		switch lines := strings.SplitAfter(c.Diff, "\n"); {
		case c.Unavailable != "":
			b.WriteString("No diff: " + text.OneLine(c.Unavailable) + ".\n")
		case c.Diff == "":
			b.WriteString("No line differs, but the code could not be compared.\n")
		case first < i:
			b.WriteString("The diff is that of " + r.Claims[first].Name() + ".\n")
		case len(lines) > maxDiffLines:
			fmt.Fprintf(&b, "%s%d more lines %s\n",
				strings.Join(lines[:maxDiffLines], ""), len(lines)-1-maxDiffLines, r.spell.JSONHasAll())
		default:
			b.WriteString(c.Diff)
		}
	}
	if len(r.Claims) == 0 && r.Sound > 0 {
		fmt.Fprintf(&b, "No change to the anchored code of %s.\n", text.Counted(r.Sound, "claim"))
	}
	if r.Unverified > 0 {
		fmt.Fprintf(&b, "Never verified, so with nothing to compare: %s.\n", text.Counted(r.Unverified, "claim"))
	}
	return b.String()
}
