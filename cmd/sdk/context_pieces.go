package sdk

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/nav"
	"coldstart/notes"
)

// The kinds of piece that are no note.
const (
	policyKind     = "policy"
	mistakeKind    = "mistake"
	neighboursKind = "neighbours"
	hotSpotsKind   = "hot spots"
	mapKind        = "map"
)

// briefLength is how many characters of each of its texts a piece in brief has.
const briefLength = 300

// newPiece makes a piece of a heading and the texts below it.
func newPiece(about ContextPiece, r rank, heading string, texts ...string) candidate {
	piece := candidate{ContextPiece: about, rank: r}
	heading = oneLine(heading) + "\n"
	piece.texts = [...]string{"", heading, heading, heading}
	for _, text := range texts {
		if strings.TrimSpace(text) != "" {
			piece.texts[inBrief] += "  " + Gist(text, briefLength) + "\n"
			piece.texts[inFull] += "  " + oneLine(text) + "\n"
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

// placesOf lists the files, folders and globs that a note is about.
func placesOf(r notes.Report) []string {
	return withoutRepeats(append(mapped(r.Claims, notes.Claim.Where), r.Covers...))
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
	case notes.Tension, "trap", "rule", "bug-cause":
		return rankWarning
	case notes.File:
		return rankFileNote
	case notes.Thread:
		return rankThread
	}
	return rankOtherNote
}

// notePieces gives a note with the claims of the report. The invariants that a lesser note lists make a piece of their own.
func (nb *notebook) notePieces(r notes.Report, place, why string) []candidate {
	if r.Type == notes.File {
		place = ""
	}
	heading := words(noteHeading(r.Note), onPlace(place), worstLabel(r.Claims), nb.Absence(r.Note).Label())
	var texts []string
	if prose := r.Prose(); !strings.Contains(heading, strconv.Quote(prose)) { // A short note is its own title.
		texts = append(texts, prose)
	}
	for _, line := range r.Lines() {
		if line.Key != "covers" && line.Key != "origin" {
			texts = append(texts, line.String())
		}
	}
	for _, contest := range r.Contests {
		texts = append(texts, mapped(contest.Texts(), func(side string) string { return "contested " + contest.Field + ": " + side })...)
	}
	claims := mapped(where(r.Claims, func(c notes.Claim) bool { return c.Text != "" && c.Kind != notes.SummaryClaim }), func(c notes.Claim) string {
		return claimName(c, r.Path()) + " " + c.Label() + ": " + c.Text
	})
	about := ContextPiece{Kind: cmp.Or(r.Kind, r.Type), ID: r.ID, Why: why}
	if rankOf(r.Note) <= rankPolicy {
		texts = append(texts, r.Invariants...)
	}
	piece := newPiece(about, rankOf(r.Note), heading, slices.Concat(texts, claims)...)
	piece.texts[inBrief] = newPiece(about, piece.rank, heading, append(texts, strings.Join(claims, " | "))...).texts[inBrief]
	if r.Kind == notes.Incident {
		piece.weight = float64(incidentPoints(r.Note))
	}
	if len(r.Invariants) == 0 || piece.isGuard() {
		return []candidate{piece}
	}
	about.Kind = notes.Invariant
	return []candidate{piece, newPiece(about, rankInvariant, "invariants of "+heading, r.Invariants...)}
}

func rulePiece(rule policy.Rule, place, why string) candidate {
	heading := words(policyKind, rule.ID, "("+firstOf(rule.Patterns, 4)+")", onPlace(place))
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
	return []candidate{newPiece(about, rankMistake, "The policy is incomplete: "+firstOf(rules.Mistakes, 1))}
}

func planPiece(plan *notes.Note, files []string) candidate {
	texts := []string{plan.Body}
	if outside := where(files, func(file string) bool { return !isPlanned(plan.Plan, file) }); len(outside) > 0 && len(plan.Plan.Files) > 0 {
		texts = append(texts, "not among its files: "+firstOf(outside, 4))
	}
	for _, line := range plan.Lines() {
		if slices.Contains([]string{"files", "tests", "risks", "outOfScope"}, line.Key) {
			texts = append(texts, line.String())
		}
	}
	about := ContextPiece{Kind: notes.PlanKind, ID: plan.ID, Why: "it was asked for, or is active on this branch"}
	return newPiece(about, rankPlan, plan.Plan.Status+" "+noteHeading(plan), texts...)
}

func neighbourPieces(index *nav.Index, files []string) (pieces []candidate) {
	sourceFirst := slices.Concat(where(files, index.IsSource), where(files, func(file string) bool { return !index.IsSource(file) }))
	for _, file := range sourceFirst[:min(len(files), mostWithNeighbours)] {
		ties := index.Ties(file)
		var lines []string
		for _, side := range []struct {
			label string
			paths []string
		}{
			{"used by", ties.UsedBy}, {"tests", ties.Tests}, {"imports", ties.Imports},
			{"edited with", mapped(ties.EditedTogether, func(c nav.Companion) string { return c.Path })},
		} {
			if len(side.paths) > 0 {
				lines = append(lines, side.label+": "+firstOf(mapped(side.paths, func(other string) string { return beside(file, other) }), 3))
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
