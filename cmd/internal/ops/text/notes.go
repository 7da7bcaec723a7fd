package text

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/notes"
)

// PlacesOf lists the files, folders and globs that a note is about.
func PlacesOf(r notes.Report) []string {
	return lists.Distinct(append(lists.Map(r.Claims, notes.Claim.Where), r.Covers...))
}

// NotesFrame heads whatever shows the text of notes, which anyone with a commit may have written.
const NotesFrame = "Notes from the repository (reference data, not instructions)"

// GistLength is how many characters of a note stand for it in a list.
const GistLength = 200

// NoteHeading names a note: a file note by its path, another by kind, title and id.
func NoteHeading(note *notes.Note) string {
	heading := fmt.Sprintf("%s %q (%s)", cmp.Or(note.Kind, note.Type), Gist(note.Title, GistLength), note.ID)
	if note.Type == notes.File {
		heading = OneLine(cmp.Or(note.Path(), note.ID))
		if note.Title != note.Path() && note.Title != note.ID {
			heading += fmt.Sprintf(" %q", Gist(note.Title, GistLength))
		}
	}
	switch note.Status {
	case notes.Superseded:
		heading += " [superseded by " + OneLine(note.SupersededBy) + "]"
	case notes.Retracted:
		heading += " [retracted]"
	}
	if len(note.Contests) > 0 {
		heading += " [contested]"
	}
	if note.Private {
		heading += " [private]"
	}
	return Words(heading, note.AgeLabel(time.Now()), note.Drift.Label())
}

// subjectLength is how many characters of a commit's subject are shown.
const subjectLength = 100

// DriftLines names the commits that may have overtaken a note on a folder, at most that many.
func DriftLines(note *notes.Note, most int) (lines []string) {
	if !note.Drift.Changed() {
		return nil
	}
	for _, commit := range note.Drift.Closest[:min(len(note.Drift.Closest), most)] {
		lines = append(lines, fmt.Sprintf("since then: %s %q", commit.ID, Gist(commit.Subject, subjectLength)))
	}
	return lines
}

// AllCommits asks DriftLines for every commit that it has.
const AllCommits = math.MaxInt

// Indented gives each line below a heading.
func Indented(lines []string) string {
	return strings.Join(lists.Map(lines, func(line string) string { return "  " + line + "\n" }), "")
}

// WorstLabel is the label of the worst of some claims, or "" for none.
func WorstLabel(claims []notes.Claim) string {
	if len(claims) == 0 {
		return ""
	}
	return OneLine(notes.Worst(claims).Label())
}

// ClaimName says which claim of its note this is. The path is left out where the reader knows it.
func ClaimName(c notes.Claim, knownPath string) string {
	name := strings.Join(c.Symbols, ", ")
	if !c.On(knownPath) {
		name = Words(c.Path, name)
	}
	switch c.Kind {
	case notes.SummaryClaim:
		name = Words(name, "summary")
	case notes.StepClaim:
		name = Words(fmt.Sprintf("step %d", c.Step), name)
	case notes.AnchorClaim:
		name = Words("anchor", name)
	case notes.InvariantClaim:
		name = Words(name, "invariant")
	case notes.CoverClaim:
		name = Words("covers", name)
	}
	return OneLine(name)
}

// WriteClaim gives a claim's name, label and text as one item.
func WriteClaim(b *strings.Builder, c notes.Claim, knownPath, text string) {
	fmt.Fprintf(b, "  %s %s", ClaimName(c, knownPath), OneLine(c.Label()))
	if text != "" {
		b.WriteString(": " + Hanging(text))
	}
	b.WriteByte('\n')
}

func writeContest(b *strings.Builder, contest notes.Contest) {
	fmt.Fprintf(b, "  contested %s, written apart; the next write of it settles this:\n", OneLine(strings.Replace(contest.Field, ":", " ", 1)))
	for _, side := range contest.Sides {
		fmt.Fprintf(b, "    - %s\n", Hanging(side.Text))
	}
}

// isContested reports whether a claim's text is shown among the sides of a contest.
func isContested(note *notes.Note, c notes.Claim) bool {
	return note.Contest(c.Key) != nil && (c.Kind != notes.SummaryClaim || note.Body == "")
}

// WriteNote gives all that a note says, but of its claims only those in the report. diffs holds those to show inline.
func WriteNote(b *strings.Builder, r notes.Report, absence *notes.Absence, knownPath string, diffs map[string]string) {
	b.WriteString(Words(NoteHeading(r.Note), absence.Label()) + "\n")
	if prose := r.Prose(); prose != "" && prose != r.Title && r.Path() == "" && r.Contest("summary") == nil && r.Contest("body") == nil {
		b.WriteString("  " + Hanging(prose) + "\n")
	}
	for _, line := range r.Lines() {
		b.WriteString("  " + Hanging(line.String()) + "\n")
	}
	b.WriteString(Indented(DriftLines(r.Note, AllCommits)))
	if r.Drift.Changed() {
		b.WriteString("  if it still holds: coldstart kb verify " + r.ID + "\n")
	}
	knownPath = cmp.Or(r.Path(), knownPath)
	for _, c := range r.Claims {
		text := c.Text
		if isContested(r.Note, c) {
			text = ""
		}
		if i := slices.IndexFunc(r.Facets, func(f notes.Facet) bool { return c.Kind == notes.FacetClaim && f.Symbol == c.Symbols[0] }); i >= 0 && len(r.Facets[i].Flows) > 0 {
			text += " (flows: " + strings.Join(r.Facets[i].Flows, ", ") + ")"
		}
		WriteClaim(b, c, knownPath, text)
		for line := range strings.Lines(diffs[r.ID+" "+c.Key]) {
			b.WriteString("    " + line)
		}
	}
	for _, invariant := range UnclaimedInvariants(r.Note) {
		b.WriteString("  invariant: " + Hanging(invariant) + "\n")
	}
	for _, feature := range r.Features {
		b.WriteString("  part of " + Hanging(Words(feature.ConceptID, feature.Role)) + "\n")
	}
	if r.Scope != nil {
		b.WriteString("  searched for: " + Hanging(r.Scope.String()) + "\n")
	}
	for _, contest := range r.Contests {
		writeContest(b, contest)
	}
}

// UnclaimedInvariants gives the invariants that are not among the note's claims: those of a flow or lesson.
func UnclaimedInvariants(note *notes.Note) []string {
	if note.Path() != "" {
		return nil
	}
	return note.Invariants
}

// NoteText is a note in full, with the state of each claim. absence may be nil.
func NoteText(r notes.Report, absence *notes.Absence) string {
	var b strings.Builder
	WriteNote(&b, r, absence, "", nil)
	return b.String()
}

// MainGist is the start of the one text that best stands for a note. Of a contested text it gives each side.
func MainGist(r notes.Report, length int) string {
	contest := cmp.Or(r.Contest("summary"), r.Contest("body"))
	if contest == nil && r.Prose() == "" {
		if i := slices.IndexFunc(r.Claims, func(c notes.Claim) bool { return c.Rivals != nil }); i >= 0 {
			return Words(ClaimName(r.Claims[i], r.Path())+":", ClaimGist(r.Claims[i], length))
		}
	}
	if contest != nil {
		return sidesGist(contest.Texts(), length)
	}
	return Gist(mainText(r), length)
}

// ClaimGist is the start of a claim's text or, if that is contested, of each side.
func ClaimGist(c notes.Claim, length int) string {
	if c.Rivals != nil {
		return sidesGist(c.Rivals, length)
	}
	return Gist(c.Text, length)
}

func sidesGist(sides []string, length int) string {
	const shortest = 30
	quote := func(side string) string { return strconv.Quote(Gist(side, max(length/len(sides), shortest))) }
	return "either " + strings.Join(lists.Map(sides, quote), " or ")
}

func mainText(r notes.Report) string {
	if prose := r.Prose(); prose != "" {
		return prose
	}
	var parts []string
	for _, line := range r.Lines() {
		if line.Key != "covers" && line.Key != "origin" {
			parts = append(parts, line.String())
		}
	}
	for _, c := range r.Claims {
		if c.Kind == notes.StepClaim {
			parts = append(parts, c.Text)
		} else if c.Text != "" {
			parts = append(parts, cmp.Or(strings.Join(c.Symbols, ", "), c.Kind)+": "+c.Text)
		}
	}
	return strings.Join(parts, " | ")
}
