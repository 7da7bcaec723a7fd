package notes

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/notes/internal/record"
)

// minFlowOverlap is the share of their files from which two flows look like one.
const minFlowOverlap = 0.6

// A Finding is something in the notebook that wants attention.
type Finding struct {
	Check  string `json:"check"`
	Note   string `json:"note"`
	Detail string `json:"detail"`
}

type linter struct {
	*Notebook
	findings []Finding
}

func (l *linter) report(check, id, format string, args ...any) {
	l.findings = append(l.findings, Finding{check, id, fmt.Sprintf(format, args...)})
}

// Lint checks the notebook's health. It changes nothing.
func (nb *Notebook) Lint() ([]Finding, error) {
	ids, err := nb.store.IDs()
	if err != nil {
		return nil, err
	}
	l := linter{nb, []Finding{}}
	var active []*Note
	for _, id := range append(ids, nb.store.PrivateIDs()...) {
		note, faults := nb.read(id)
		for _, fault := range faults {
			l.report("malformed", id, "%s", fault)
		}
		if note == nil {
			continue
		}
		for _, contest := range note.Contests {
			l.report("contested", id, "%s was written apart as %q; the next write of it settles this", contest.Field, contest.Texts())
		}
		if note.Status == Active {
			active = append(active, note)
		}
	}
	reports := nb.AssessClaims(active...)
	l.deadAnchors(reports)
	l.duplicateFlows(active)
	l.orphans(active)
	l.ignoredAnchors(active)
	for _, note := range active {
		if note.Kind == Thread && note.Idle(time.Now()) > ThreadLife {
			l.report("old-thread", note.ID, "%s; `coldstart kb prune` retracts it, `kb verify` keeps it",
				strings.Trim(note.AgeLabel(time.Now()), "[]"))
		}
		if absence := nb.Absence(note); absence.Broken() {
			l.report("absence-stale", note.ID, "%s; rewrite or retract the lesson", strings.Trim(absence.Label(), "[]"))
		}
	}
	return l.findings, nil
}

func (l *linter) deadAnchors(reports []Report) {
	for _, r := range reports {
		var gone []string
		for _, c := range r.Claims {
			what := c.Where()
			if !c.FileGone {
				what = strings.Join(c.Symbols, ", ") + " in " + what
			}
			if c.State == Missing && !slices.Contains(gone, what) {
				gone = append(gone, what)
				l.report("dead-anchor", r.ID, "%s is gone", what)
			}
		}
	}
}

func pathsOf(note *Note) (paths []string) {
	for _, c := range note.Claims() {
		if !slices.Contains(paths, c.Path) {
			paths = append(paths, c.Path)
		}
	}
	return paths
}

func (l *linter) duplicateFlows(active []*Note) {
	flowsAt, sizes := map[string][]string{}, map[string]int{}
	for _, flow := range active {
		var paths []string
		for _, a := range flow.Anchors {
			paths = append(paths, a.Path)
		}
		if flow.Type != Flow || len(paths) < 2 {
			continue
		}
		var others []string
		shared := map[string]int{}
		for _, path := range paths {
			for _, other := range flowsAt[path] {
				shared[other]++
				if shared[other] == 1 {
					others = append(others, other)
				}
			}
			flowsAt[path] = append(flowsAt[path], flow.ID)
		}
		sizes[flow.ID] = len(paths)
		for _, other := range others {
			if all := len(paths) + sizes[other] - shared[other]; float64(shared[other]) >= minFlowOverlap*float64(all) {
				l.report("duplicate-flows", other, "shares %d of %d files with %s; if they tell one story, supersede one",
					shared[other], all, flow.ID)
			}
		}
	}
}

// Links lists the ids that a note names: in features, in its facets' flows, and as [[id]] in its text.
func Links(note *Note) (ids []string) {
	for _, feature := range note.Features {
		ids = append(ids, feature.ConceptID)
	}
	for _, facet := range note.Facets {
		ids = append(ids, facet.Flows...)
	}
	_, _, prose := SearchFields(note)
	for _, after := range strings.Split(strings.Join(prose, "\n"), "[[")[1:] {
		if id, _, closed := strings.Cut(after, "]]"); closed && record.ValidID(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// orphans reports flows, and absences, that nothing links to. Another lesson is met through its anchors, and is one only without them.
func (l *linter) orphans(active []*Note) {
	linked := map[string]bool{}
	for _, note := range active {
		for _, id := range Links(note) {
			linked[id] = linked[id] || id != note.ID
		}
	}
	for _, note := range active {
		placed := len(note.Anchors)+len(note.Covers) > 0 || needsNoPlace(note.Kind)
		reached := note.Type == File || note.Type == Lesson && note.Scope == nil && placed
		if !reached && !linked[note.ID] && !linked[record.ShortID(note.ID)] {
			l.report("orphan", note.ID, "no note links to this %s; name it in a facet's flows, in features, or as [[%s]]",
				note.Type, note.ID)
		}
	}
}

func (l *linter) ignoredAnchors(active []*Note) {
	for _, note := range active {
		for _, path := range pathsOf(note) {
			if l.judge.Ignored(path) {
				l.report("ignored-anchor", note.ID, "git ignores %s, so other clones will not have it", path)
			}
		}
	}
}
