package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/nav"
	"coldstart/notes"
)

const (
	mostHotSpots   = 5
	outlineFolders = 12
)

// projectContext is what a conversation should start with.
func (nb *notebook) projectContext(request ContextRequest, rules *policy.Policy) (*briefing, error) {
	b := new(briefing)
	b.add(mistakePieces(rules)...)
	for _, rule := range rules.Rules {
		b.add(rulePiece(rule, "", "it is in "+policy.File))
	}
	plans, err := nb.activePlans()
	if err != nil {
		return nil, err
	}
	for _, plan := range plans {
		b.add(planPiece(plan, nil))
	}
	if err := nb.addProjectNotes(b); err != nil {
		return nil, err
	}
	// Rules also reach the agent file by file, so here they give way to the plan and to how we work.
	for i, c := range b.candidates {
		if c.Kind == policyKind {
			b.candidates[i].rank = rankWarning
		}
	}
	b.head = notesFrame + ":\n"
	if !b.recorded() {
		b.head = "No project memory, active plan, policy or incident is recorded.\n"
		if request.Quiet {
			return b, nil
		}
	}
	layout, err := fromIndex(nb.workspace, func(index *nav.Index) (*nav.Layout, error) { return index.Layout(false), nil })
	if errors.Is(err, ErrIndexNotReady) {
		return b, nil
	} else if err != nil {
		return nil, err
	}
	b.add(outlinePieces(layout)...)
	return b, nil
}

func (nb *notebook) addProjectNotes(b *briefing) error {
	memory, err := nb.Memory()
	if err != nil {
		return err
	}
	for _, r := range nb.Assess(memory...) {
		b.add(nb.notePieces(r, firstOf(placesOf(r), 2), "it is project memory")...)
	}
	guards, err := nb.OfKind(notes.Decision, notes.Invariant, notes.Incident)
	if err != nil {
		return err
	}
	isPlaced := func(note *notes.Note) bool { return len(note.Anchors)+len(note.Covers) > 0 }
	var incidents []*notes.Note
	for _, note := range guards {
		if !isPlaced(note) {
			b.add(nb.notePieces(notes.Report{Note: note}, "", "it names no file, so it concerns the whole project")...)
		} else if note.Kind == notes.Incident {
			incidents = append(incidents, note)
		}
	}
	b.add(hotSpotPieces(nb.Assess(incidents...))...)
	return nil
}

// hotSpotPieces names the places with the gravest record of incidents.
func hotSpotPieces(incidents []notes.Report) []candidate {
	at, points := map[string][]notes.Report{}, map[string]int{}
	for _, r := range incidents {
		for _, place := range placesOf(r) {
			if !slices.ContainsFunc(r.On(place), func(c notes.Claim) bool { return c.FileGone }) {
				at[place] = append(at[place], r)
				points[place] += incidentPoints(r.Note)
			}
		}
	}
	if len(at) == 0 {
		return nil
	}
	places := slices.SortedFunc(maps.Keys(at), func(a, b string) int { return cmp.Or(points[b]-points[a], strings.Compare(a, b)) })
	lines := mapped(places[:min(len(places), mostHotSpots)], func(place string) string {
		worst := slices.MaxFunc(at[place], func(a, b notes.Report) int { return incidentPoints(a.Note) - incidentPoints(b.Note) })
		return fmt.Sprintf("%s: %s, the worst %s", place, counted(len(at[place]), "incident"), words(worst.Severity, fmt.Sprintf("%q", Gist(worst.Title, 80))))
	})
	about := ContextPiece{Kind: hotSpotsKind, Why: "incidents are recorded there"}
	piece := newPiece(about, rankIncident, fmt.Sprintf("incident hot spots (%d of %d)", len(lines), len(places)), lines...)
	piece.texts[headingOnly] = "incident hot spots: " + oneLine(firstOf(places, 3)) + "\n"
	return []candidate{piece}
}

func outlinePieces(layout *nav.Layout) []candidate {
	if layout.Files == 0 {
		return nil
	}
	folders := mapped(layout.Folders, func(f nav.Folder) string { return fmt.Sprintf("%s/ %d", f.Path, f.Files) })
	lines := []string{"folders, with their files: " + firstOf(folders, outlineFolders)}
	if len(layout.EntryPoints) > 0 {
		lines = append(lines, "entry points: "+firstOf(layout.EntryPoints, 3))
	}
	about := ContextPiece{Kind: mapKind, Why: "it outlines the repository"}
	return []candidate{newPiece(about, rankIndex, "map of "+counted(layout.Files, "file")+" (coldstart map has more)", lines...)}
}
