package kb

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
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
	// Without lists the paths, of several, on which there is no claim.
	Without []string `json:"without,omitempty"`
	ops.KBWarnings

	// covering holds the named notes on folders, which have no diff but their drift.
	covering []*notes.Note
	spell    text.Spelling
}

// KBDiff gives what has changed in the anchored code since each claim was verified.
func (w Operations) KBDiff(request KBClaimsRequest) (*KBDiffResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBDiffResult, error) {
		named, err := selectClaims(nb, request)
		if err != nil {
			return nil, err
		}
		result := &KBDiffResult{Claims: []ops.KBClaimDiff{}, Without: named.without, spell: w.Spell}
		result.covering = lists.Filter(named.notes, func(note *notes.Note) bool { return note.Drift != nil })
		for _, r := range named.reports {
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

// Text gives each stale claim and its diff. A change that several rest on is shown once.
func (r *KBDiffResult) Text() string {
	var b strings.Builder
	shownFor := map[string]string{}
	if len(r.Claims)+len(r.covering) > 0 {
		b.WriteString(text.NotesFrame + ":\n")
	}
	for _, note := range r.covering {
		b.WriteString(text.NoteHeading(note) + "\n" + text.Indented(text.DriftLines(note, text.AllCommits)))
	}
	for _, c := range r.Claims {
		says := text.Hanging(c.Text)
		if c.Rivals != nil {
			says = text.ClaimGist(c.Claim, math.MaxInt)
		}
		b.WriteString(strings.TrimSuffix(text.Words(c.Name(), text.OneLine(c.Label())+":", says), ":") + "\n")
		diff, sharers := unseenHunks(c.Diff, c.Name(), shownFor)
		switch lines := strings.SplitAfter(diff, "\n"); {
		case c.Unavailable != "":
			b.WriteString("No diff: " + text.OneLine(c.Unavailable) + ".\n")
		case c.Diff == "":
			b.WriteString("No line differs, but the code could not be compared.\n")
		case diff == "":
			b.WriteString("The diff is that of " + sharers + ".\n")
		case len(lines) > maxDiffLines:
			fmt.Fprintf(&b, "%s%d more lines %s\n",
				strings.Join(lines[:maxDiffLines], ""), len(lines)-1-maxDiffLines, r.spell.JSONHasAll())
		default:
			b.WriteString(diff)
		}
		if diff != "" && sharers != "" {
			b.WriteString("The rest of the diff is that of " + sharers + ".\n")
		}
	}
	if len(r.Claims)+r.Sound+r.Unverified == 0 {
		b.WriteString("No stale claim.\n")
	}
	if len(r.Claims) == 0 && r.Sound > 0 {
		fmt.Fprintf(&b, "No change to the anchored code of %s.\n", text.Counted(r.Sound, "claim"))
	}
	if r.Unverified > 0 {
		fmt.Fprintf(&b, "Never verified, so with nothing to compare: %s.\n", text.Counted(r.Unverified, "claim"))
	}
	return b.String() + withoutClaims(r.Without)
}

func withoutClaims(paths []string) string {
	const shown = 5
	switch {
	case len(paths) == 0:
		return ""
	case len(paths) > shown:
		paths = append(paths[:shown:shown], fmt.Sprintf("%d more", len(paths)-shown))
	}
	return "No claim on " + text.OneLine(strings.Join(paths, ", ")) + ".\n"
}

// unseenHunks gives the part of a claim's diff that has not been shown, and names the claims under which the rest was.
// shownFor has those names by hunk. Hunks past the cap on lines do not count as shown.
func unseenHunks(diff, claim string, shownFor map[string]string) (unseen, sharers string) {
	var out strings.Builder
	var names []string
	header, written, count := "", "", 0
	for lines := slices.Collect(strings.Lines(diff)); len(lines) > 0; {
		if isFileHeader(lines) {
			header, lines = lines[0]+lines[1], lines[2:]
			continue
		}
		length := 1
		for length < len(lines) && !strings.HasPrefix(lines[length], "@@") && !isFileHeader(lines[length:]) {
			length++
		}
		hunk := strings.Join(lines[:length], "")
		lines = lines[length:]
		if name, shown := shownFor[header+hunk]; shown {
			if name != claim && !slices.Contains(names, name) {
				names = append(names, name)
			}
			continue
		}
		if header != written {
			out.WriteString(header)
			written, count = header, count+2
		}
		out.WriteString(hunk)
		if count < maxDiffLines {
			shownFor[header+hunk] = claim
		}
		count += length
	}
	return out.String(), strings.Join(names, "; ")
}

func isFileHeader(lines []string) bool {
	return len(lines) > 2 && strings.HasPrefix(lines[0], "--- a/") && strings.HasPrefix(lines[1], "+++ b/") && lines[2][0] == '@'
}
