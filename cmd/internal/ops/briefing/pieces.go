package briefing

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

// The kinds of piece that are no note.
const (
	policyKind     = "policy"
	mistakeKind    = "mistake"
	neighboursKind = "neighbours"
	historyKind    = "history"
	hotSpotsKind   = "hot spots"
	mapKind        = "map"
)

// briefLength is how many characters of each of its texts a piece in brief has.
const briefLength = 300

// newPiece makes a piece of a heading and the texts below it.
func newPiece(about ContextPiece, r rank, heading string, texts ...string) candidate {
	piece := candidate{ContextPiece: about, rank: r}
	heading = text.OneLine(heading) + "\n"
	piece.texts = [...]string{"", heading, heading, heading}
	for _, detail := range texts {
		if strings.TrimSpace(detail) != "" {
			piece.texts[inBrief] += "  " + text.Gist(detail, briefLength) + "\n"
			piece.texts[inFull] += "  " + text.OneLine(detail) + "\n"
		}
	}
	return piece
}

func onPlace(place string) string {
	if place == "" {
		return ""
	}
	return "on " + place
}

func rankOf(note *notes.Note) rank {
	switch cmp.Or(note.Kind, note.Type) {
	case notes.Decision:
		return rankDecision
	case notes.Invariant:
		return rankInvariant
	case notes.Incident:
		return rankIncident
	case notes.Collaboration:
		return rankCollaboration
	case notes.File:
		return rankFileNote
	case notes.Thread:
		return rankThread
	}
	if slices.Contains(warningKinds(), note.Kind) {
		return rankWarning
	}
	return rankOtherNote
}

// notePieces gives a note with the claims of the report. The invariants that a lesser note lists make a piece of their own.
func notePieces(nb *ops.Notebook, r notes.Report, place, why string) []candidate {
	if r.Type == notes.File {
		place = ""
	}
	heading := text.Words(text.NoteHeading(r.Note), onPlace(place), text.WorstLabel(r.Claims), nb.Absence(r.Note).Label())
	var texts []string
	if prose := r.Prose(); !strings.Contains(heading, strconv.Quote(prose)) { // A short note is its own title.
		texts = append(texts, prose)
	}
	for _, line := range r.Lines() {
		if line.Key != "covers" && line.Key != "origin" {
			texts = append(texts, line.String())
		}
	}
	texts = append(texts, text.DriftLines(r.Note, text.AllCommits)...)
	for _, contest := range r.Contests {
		texts = append(texts, lists.Map(contest.Texts(), func(side string) string { return "contested " + contest.Field + ": " + side })...)
	}
	var claims []string
	invariants := text.UnclaimedInvariants(r.Note)
	for _, c := range r.Claims {
		if c.Kind == notes.InvariantClaim {
			invariants = append(invariants, c.Label()+" "+c.Text)
		} else if c.Text != "" && c.Kind != notes.SummaryClaim {
			claims = append(claims, text.ClaimName(c, r.Path())+" "+c.Label()+": "+c.Text)
		}
	}
	about := ContextPiece{Kind: cmp.Or(r.Kind, r.Type), ID: r.ID, Why: why}
	if rankOf(r.Note) <= rankPolicy {
		texts = append(texts, invariants...)
	}
	piece := newPiece(about, rankOf(r.Note), heading, slices.Concat(texts, claims)...)
	piece.texts[inBrief] = newPiece(about, piece.rank, heading, append(texts, strings.Join(claims, " | "))...).texts[inBrief]
	if r.Kind == notes.Incident {
		piece.weight = float64(review.IncidentPoints(r.Note))
	}
	piece.drifted = r.Drift.Changed()
	if len(invariants) == 0 || piece.isGuard() {
		return []candidate{piece}
	}
	about.Kind = notes.Invariant
	if r.Type == notes.File {
		heading = text.NoteHeading(r.Note) // Each has a state of its own.
	}
	return []candidate{piece, newPiece(about, rankInvariant, "invariants of "+heading, invariants...)}
}

func rulePiece(rule policy.Rule, place, why string) candidate {
	heading := text.Words(policyKind, rule.ID, "("+text.FirstOf(rule.Patterns, 4)+")", onPlace(place))
	piece := newPiece(ContextPiece{Kind: policyKind, ID: policyKind + ":" + rule.ID, Why: why}, rankPolicy, heading, rule.Message)
	piece.weight = rule.Weight
	return piece
}

// mistakePieces gives the first mistake, since a rule that cannot be read may be the one that matters.
func mistakePieces(rules *policy.Policy) []candidate {
	if len(rules.Mistakes) == 0 {
		return nil
	}
	about := ContextPiece{Kind: mistakeKind, Why: "rules with a mistake are not applied"}
	return []candidate{newPiece(about, rankMistake, "The policy is incomplete: "+text.FirstOf(rules.Mistakes, 1))}
}

func planPiece(note *notes.Note, files []string) candidate {
	texts := []string{note.Body}
	if outside := lists.Filter(files, func(file string) bool { return !plan.IsPlanned(note.Plan, file) }); len(outside) > 0 && len(note.Plan.Files) > 0 {
		texts = append(texts, "not among its files: "+text.FirstOf(outside, 4))
	}
	for _, line := range note.Lines() {
		if slices.Contains([]string{"files", "tests", "risks", "outOfScope"}, line.Key) {
			texts = append(texts, line.String())
		}
	}
	about := ContextPiece{Kind: notes.PlanKind, ID: note.ID, Why: "it was asked for, or is active on this branch"}
	return newPiece(about, rankPlan, note.Plan.Status+" "+text.NoteHeading(note), texts...)
}

// indexPieces is what the index knows of the first few files, source before the rest.
func indexPieces(index *nav.Index, files []string) []candidate {
	sourceFirst := slices.Concat(lists.Filter(files, index.IsSource), lists.Filter(files, func(file string) bool { return !index.IsSource(file) }))
	first := sourceFirst[:min(len(files), mostWithNeighbours)]
	return append(neighbourPieces(index, first), historyPieces(index, first)...)
}

func neighbourPieces(index *nav.Index, files []string) (pieces []candidate) {
	for _, file := range files {
		adjacent := index.Adjacent(file)
		var lines []string
		for _, side := range []struct {
			label string
			paths []string
		}{
			{"used by", adjacent.UsedBy}, {"tests", adjacent.Tests}, {"imports", adjacent.Imports},
			{"edited with", lists.Map(adjacent.EditedTogether, func(c nav.Companion) string { return c.Path })},
		} {
			if len(side.paths) > 0 {
				lines = append(lines, side.label+": "+text.FirstOf(lists.Map(side.paths, func(other string) string { return beside(file, other) }), 3))
			}
		}
		if len(lines) > 0 {
			about := ContextPiece{Kind: neighboursKind, Why: "imports, calls and commits tie them to " + file}
			piece := newPiece(about, rankIndex, "neighbours of "+file, lines...)
			piece.texts[headingOnly] = piece.texts[inBrief] // The heading alone would say nothing.
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// beside writes a path that shares a long folder with another as ./NAME.
func beside(file, other string) string {
	if folder := path.Dir(file); len(folder) > 20 && path.Dir(other) == folder {
		return "./" + path.Base(other)
	}
	return other
}
