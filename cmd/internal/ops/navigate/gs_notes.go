package navigate

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

// SymbolNote is a note that says something about an asked symbol.
type SymbolNote struct {
	Symbol string      `json:"symbol"`
	ID     string      `json:"id"`
	Kind   string      `json:"kind"`
	State  notes.State `json:"state"`
	// Text is the note as it is shown, with only the claims on that symbol.
	Text string `json:"text"`
}

// symbolNotes gives the notes with a claim on one of a file's symbols. Like a summary, they are left out
// if the notebook cannot be read.
func symbolNotes(w *ops.Workspace, path string, symbols []nav.Symbol) []SymbolNote {
	found, _ := ops.WithNotebook(w, func(nb *ops.Notebook) (found []SymbolNote, _ error) {
		reports, err := nb.Covering([]string{path})
		reports = nb.WithArrived(reports, path)
		for _, name := range lists.Distinct(lists.Map(symbols, func(s nav.Symbol) string { return s.Name })) {
			for _, r := range reports {
				r = narrowed(r, path, name)
				if len(r.Claims) == 0 {
					continue
				}
				var shown strings.Builder
				text.WriteNote(&shown, r, nb.Absence(r.Note), path, nil)
				found = append(found, SymbolNote{name, r.ID, cmp.Or(r.Kind, r.Type), notes.Worst(r.Claims).State, shown.String()})
			}
		}
		return found, err
	})
	return found
}

// narrowed keeps what a note says about one symbol.
func narrowed(r notes.Report, path, symbol string) notes.Report {
	claims := lists.Filter(r.Claims, func(c notes.Claim) bool { return c.OnSymbol(path, symbol) })
	note := *r.Note
	if r.Type == notes.File {
		note.Features, note.Invariants = nil, nil
		note.Contests = lists.Filter(note.Contests, func(contest notes.Contest) bool {
			return slices.ContainsFunc(claims, func(c notes.Claim) bool { return c.Key == contest.Field })
		})
	}
	return notes.Report{Note: &note, Claims: claims}
}
