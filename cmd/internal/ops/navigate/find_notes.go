package navigate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

const claimsPerSpan = 3

// symbolClaim is what a note says about some symbols of a file.
type symbolClaim struct {
	notes.Claim
	line string
}

// addNotes reads the summaries of the listed files, and the claims on the symbols of those with excerpts.
// A notebook that cannot be read costs only these lines; the notebook's own verbs report it.
func (r *FindResult) addNotes(w *ops.Workspace) {
	r.claims, _ = ops.WithNotebook(w, func(nb *ops.Notebook) (map[string][]symbolClaim, error) {
		nb.Glance()
		r.Notes = summariesIn(nb, lists.Map(r.listed(), func(match nav.Match) string { return match.Path }))
		if r.request.Brief || !nb.Exists() {
			return nil, nil
		}
		shown := r.settleSymbols()
		reports, err := nb.OnSymbols(shown)
		claims := map[string][]symbolClaim{}
		for _, report := range reports {
			for _, c := range report.Claims {
				for path := range shown {
					if c.On(path) {
						claims[path] = append(claims[path], symbolClaim{c, claimLine(report, c, nb.Absence(report.Note))})
					}
				}
			}
		}
		return claims, err
	})
}

// settleSymbols gives by file the symbols that fit on a page without notes. It drops the other excerpts, lest one get onto
// the final page without its notes.
func (r *FindResult) settleSymbols() map[string][]string {
	shown := map[string][]string{}
	for _, file := range r.fill().files {
		shown[file.path] = lists.Map(file.spans, func(span *shownSpan) string { return span.Name })
	}
	r.Excerpts = lists.Filter(r.Excerpts, func(excerpt nav.Excerpt) bool { return slices.Contains(shown[excerpt.Path], excerpt.Span.Name) })
	return shown
}

func claimLine(report notes.Report, c notes.Claim, absence *notes.Absence) string {
	about, says := "Note", c.Text
	if report.Type != notes.File {
		about = "Note, " + text.NoteHeading(report.Note)
		says = cmp.Or(c.Text, report.Prose())
	}
	label := text.OneLine(text.Words(c.Label(), absence.Label()))
	if report.Type == notes.File && report.Contest(c.Key) != nil {
		label += " [contested]"
	}
	switch {
	case c.Rivals != nil:
		return "  " + about + " " + label + ": " + text.ClaimGist(c, text.GistLength) + "\n"
	case c.Text == "" && report.Contest("body") != nil:
		return "  " + about + " " + label + ": " + text.MainGist(report, text.GistLength) + "\n"
	case says == report.Title:
		return "  " + about + " " + label + "\n"
	}
	return "  " + about + " " + label + ": " + text.Gist(says, text.GistLength) + "\n"
}

// noteLines gives the claims on a span's symbol.
func (r *FindResult) noteLines(path string, span nav.Span) string {
	var lines []string
	for _, c := range r.claims[path] {
		if c.OnSymbol(path, span.Name) {
			lines = append(lines, c.line)
		}
	}
	if more := len(lines) - claimsPerSpan; more > 0 {
		lines = append(lines[:claimsPerSpan], fmt.Sprintf("  +%d more: coldstart kb lookup %s\n", more, text.ShellWord(path)))
	}
	return strings.Join(lines, "")
}

func (r *FindResult) summaryLine(path string) string {
	if note := r.Notes[path]; note != nil {
		return "  " + note.Line() + "\n"
	}
	return ""
}
