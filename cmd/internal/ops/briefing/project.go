package briefing

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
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

const (
	mostHotSpots   = 5
	outlineFolders = 12
)

// projectContext is what a conversation should start with.
func projectContext(nb *ops.Notebook, request ContextRequest, rules *policy.Policy) (*draft, error) {
	b := new(draft)
	b.add(mistakePieces(rules)...)
	for _, rule := range rules.Rules {
		b.add(rulePiece(rule, "", "it is in "+policy.File))
	}
	plans, err := plan.Active(nb)
	if err != nil {
		return nil, err
	}
	for _, plan := range plans {
		b.add(planPiece(plan, nil))
	}
	if err := addProjectNotes(nb, b); err != nil {
		return nil, err
	}
	// Rules also reach the agent file by file, so here they give way to the plan and to how we work.
	for i, c := range b.candidates {
		if c.Kind == policyKind {
			b.candidates[i].rank = rankWarning
		}
	}
	b.head = text.NotesFrame + ":\n"
	if !b.recorded() {
		b.head = "No project memory, active plan, policy or incident is recorded.\n"
		if request.Quiet {
			return b, nil
		}
	}
	layout, err := ops.FromIndex(nb.Workspace, func(index *nav.Index) (*nav.Layout, error) { return index.Layout(false), nil })
	if errors.Is(err, ops.ErrIndexNotReady) {
		return b, nil
	} else if err != nil {
		return nil, err
	}
	b.add(outlinePieces(layout)...)
	return b, nil
}

func addProjectNotes(nb *ops.Notebook, b *draft) error {
	memory, err := nb.Memory()
	if err != nil {
		return err
	}
	for _, r := range nb.Assess(memory...) {
		b.add(notePieces(nb, r, text.FirstOf(text.PlacesOf(r), 2), "it is project memory")...)
	}
	guards, err := nb.OfKind(notes.Decision, notes.Invariant, notes.Incident)
	if err != nil {
		return err
	}
	isPlaced := func(note *notes.Note) bool { return len(note.Anchors)+len(note.Covers) > 0 }
	var incidents []*notes.Note
	for _, note := range guards {
		if !isPlaced(note) {
			b.add(notePieces(nb, notes.Report{Note: note}, "", "it names no file, so it concerns the whole project")...)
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
		for _, place := range text.PlacesOf(r) {
			if !slices.ContainsFunc(r.On(place), func(c notes.Claim) bool { return c.FileGone }) {
				at[place] = append(at[place], r)
				points[place] += review.IncidentPoints(r.Note)
			}
		}
	}
	if len(at) == 0 {
		return nil
	}
	places := slices.SortedFunc(maps.Keys(at), func(a, b string) int { return cmp.Or(points[b]-points[a], strings.Compare(a, b)) })
	lines := lists.Map(places[:min(len(places), mostHotSpots)], func(place string) string {
		worst := slices.MaxFunc(at[place], func(a, b notes.Report) int { return review.IncidentPoints(a.Note) - review.IncidentPoints(b.Note) })
		return fmt.Sprintf("%s: %s, the worst %s", place, text.Counted(len(at[place]), "incident"), text.Words(worst.Severity, fmt.Sprintf("%q", text.Gist(worst.Title, 80))))
	})
	about := ContextPiece{Kind: hotSpotsKind, Why: "incidents are recorded there"}
	piece := newPiece(about, rankIncident, fmt.Sprintf("incident hot spots (%d of %d)", len(lines), len(places)), lines...)
	piece.texts[headingOnly] = "incident hot spots: " + text.OneLine(text.FirstOf(places, 3)) + "\n"
	return []candidate{piece}
}

func outlinePieces(layout *nav.Layout) []candidate {
	if layout.Files == 0 {
		return nil
	}
	folders := lists.Map(layout.Folders, func(f nav.Folder) string { return fmt.Sprintf("%s/ %d", f.Path, f.Files) })
	lines := []string{"folders, with their files: " + text.FirstOf(folders, outlineFolders)}
	if len(layout.EntryPoints) > 0 {
		lines = append(lines, "entry points: "+text.FirstOf(layout.EntryPoints, 3))
	}
	about := ContextPiece{Kind: mapKind, Why: "it outlines the repository"}
	return []candidate{newPiece(about, rankIndex, "map of "+text.Counted(layout.Files, "file")+" (coldstart map has more)", lines...)}
}
