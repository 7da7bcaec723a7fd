package briefing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/cmd/internal/ops/review"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

func fileContext(nb *ops.Notebook, request ContextRequest, rules *policy.Policy) (*draft, error) {
	var chosen review.Selected
	var fromIndex []candidate
	err := nb.Workspace.ReadIndex(func(index *nav.Index) (err error) {
		chosen, err = review.SelectFiles(nb, index, request.Selection)
		if err == nil && request.IsEmpty() {
			chosen.Files, err = filesOfTask(index, request.Task)
		}
		fromIndex = indexPieces(index, chosen.Files)
		return err
	})
	if err != nil {
		return nil, err
	}
	b := &draft{files: chosen.Files}
	if err := addCovering(nb, b, rules); err != nil {
		return nil, err
	}
	if err := addMatching(nb, b, request.Task); err != nil {
		return nil, err
	}
	misses := slices.Sorted(maps.Values(chosen.Unknown))
	if len(misses) > 0 && len(misses) == len(b.files) && !b.recorded() {
		return nil, ops.NotFound("%s", strings.Join(misses, "\n"))
	}
	plans := []*notes.Note{chosen.Plan}
	if chosen.Plan == nil {
		if plans, err = plan.Active(nb); err != nil {
			return nil, err
		}
	}
	for _, note := range plans {
		b.add(planPiece(note, b.files))
	}
	b.add(mistakePieces(rules)...)
	b.add(fromIndex...)
	b.head = fileContextHead(request, b) + strings.Join(lists.Map(misses, func(miss string) string { return text.OneLine(miss) + "\n" }), "")
	return b, nil
}

func fileContextHead(request ContextRequest, b *draft) string {
	files := text.OneLine(text.FirstOf(b.files, 3))
	switch {
	case len(b.files) > 0 && b.recorded():
		return files + "\n" + text.NotesFrame + ":\n"
	case len(b.files) > 0:
		return files + ": no note, plan or policy applies.\n"
	case b.recorded():
		return text.NotesFrame + ":\n"
	case request.IsChange():
		return "No file has changed.\n"
	}
	return "No file and no note matches the task; try the names that the code uses.\n"
}

func filesOfTask(index *nav.Index, task string) ([]string, error) {
	found, err := index.Find(nav.Query{Text: task, Limit: taskFiles})
	if err != nil {
		return nil, err
	}
	return lists.Map(found.Ranked, func(match nav.Match) string { return match.Path }), nil
}

// addCovering adds the rules and the notes that cover the briefing's files.
func addCovering(nb *ops.Notebook, b *draft, rules *policy.Policy) error {
	for _, rule := range rules.Rules {
		if covered := lists.Filter(b.files, rule.Covers); len(covered) > 0 {
			b.add(rulePiece(rule, b.naming(covered), "its pattern matches "+text.FirstOf(covered, 3)))
		}
	}
	reports, err := nb.Covering(b.files)
	for _, r := range nb.WithArrived(reports, b.files...) {
		concerned := lists.Filter(b.files, r.Concerns)
		r, isAnchored := narrowedTo(r, concerned)
		why := "it is anchored at " + text.FirstOf(concerned, 3)
		if !isAnchored {
			why = fmt.Sprintf("it covers %s, and so %s", text.FirstOf(r.Covers, 3), text.FirstOf(concerned, 3))
		}
		b.add(notePieces(nb, r, b.naming(concerned), why)...)
	}
	return err
}

// narrowedTo keeps a note's claims on some files, if it has any there. A flow holds only if all its steps do, and keeps them.
func narrowedTo(r notes.Report, files []string) (_ notes.Report, isAnchored bool) {
	claims := lists.Filter(r.Claims, func(c notes.Claim) bool { return slices.ContainsFunc(files, c.On) })
	if len(claims) > 0 && r.Type != notes.Flow {
		r.Claims = claims
	}
	return r, len(claims) > 0
}

// addMatching adds the notes that have a word of the task in their names, or two anywhere, or its meaning.
func addMatching(nb *ops.Notebook, b *draft, task string) error {
	if strings.TrimSpace(task) == "" {
		return nil
	}
	found, err := meaning.Search(nb, task, taskNotes)
	for _, hit := range found.Hits {
		if hit.Status != notes.Active || hit.Kind == notes.PlanKind || b.has(hit.ID) {
			continue
		}
		termsIn := func(texts ...[]string) []string {
			own := nb.Code.Terms(strings.Join(slices.Concat(texts...), "\n"))
			return lists.Filter(found.Terms, func(term string) bool { return slices.Contains(own, term) })
		}
		names, code, prose := notes.SearchFields(hit.Note)
		if shared := termsIn(names, code, prose); len(shared) >= min(2, len(found.Terms)) || len(termsIn(names)) > 0 {
			r := nb.Assess(hit.Note)[0]
			b.add(notePieces(nb, r, text.FirstOf(text.PlacesOf(r), 2), "it shares with the task: "+text.FirstOf(shared, 5))...)
		} else if found.IsNear(hit.ID) {
			r := nb.Assess(hit.Note)[0]
			b.add(notePieces(nb, r, text.FirstOf(text.PlacesOf(r), 2), "it is near in meaning to the task")...)
		}
	}
	return err
}
