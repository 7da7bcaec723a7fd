package notes

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/notes/internal/exchange"
	"coldstart/notes/internal/record"
)

// An Export is notes as specs, without their history and stamps. Import reads its JSON and its Markdown.
type Export exchange.Export

// ExportOf gives the notes as they stand.
func ExportOf(notes []*Note) Export {
	export := Export{Format: exchange.Format, Notes: []map[string]any{}}
	for _, note := range notes {
		export.Notes = append(export.Notes, exchange.SpecOf(note))
	}
	return export
}

// Markdown gives the notes as tagged lines.
func (e Export) Markdown() string { return exchange.Markdown(exchange.Export(e)) }

// Share copies notes into another notebook, unverified and with their origin. A private note stays private.
func (nb *Notebook) Share(notes []*Note, to *Notebook) (Imported, error) {
	if nb.repo.Root == to.repo.Root || nb.store.IsPrivate() && nb.repo.CommonDir == to.repo.CommonDir {
		return Imported{}, errors.New("that is this notebook; name a folder of another repository")
	}
	project := filepath.Base(nb.repo.MainRoot())
	var entries []*exchange.Entry
	for _, note := range notes {
		spec := exchange.SpecOf(note)
		origin := strings.TrimSuffix(project+"@"+nb.judge.Head(), "@") + " " + note.ID
		if absent := to.fit(spec, note, project); len(absent) > 0 {
			origin += ", on " + strings.Join(absent, ", ")
		}
		spec["origin"] = origin
		entries = append(entries, &exchange.Entry{Spec: spec, Source: note.ID, Exported: true})
	}
	return to.importAll(exchange.Reading{Entries: entries}, ImportOptions{})
}

// fit takes out of a spec, and lists, the places that this work tree lacks: here they would be missing for ever.
// What a file note or a flow says about them stays, as prose.
func (nb *Notebook) fit(spec record.Object, note *Note, project string) (absent []string) {
	absent = slices.DeleteFunc(pathsOf(note), nb.judge.Exists)
	if anchors, ok := spec["anchors"].([]any); ok {
		spec["anchors"] = slices.DeleteFunc(anchors, func(a any) bool {
			return slices.Contains(absent, a.(map[string]any)["path"].(string))
		})
	}
	prose := []string{note.Prose()}
	switch {
	case note.Type == File && len(absent) > 0:
		for _, c := range note.Claims() {
			if c.Kind != SummaryClaim && c.Kind != InvariantClaim && c.Text != "" {
				prose = append(prose, strings.Join(c.Symbols, ", ")+": "+c.Text)
			}
		}
		for _, key := range []string{"path", "summary", "facets", "behaviors"} {
			delete(spec, key)
		}
		spec["type"], spec["kind"], spec["id"] = Lesson, "rationale", record.FileID(project+"/"+note.Path())
		spec["title"], spec["body"] = note.Path()+" in "+project, strings.TrimSpace(strings.Join(prose, "\n"))
	case slices.ContainsFunc(note.Steps, func(s Step) bool { return slices.Contains(absent, s.Path) }):
		for i, step := range note.Steps {
			prose = append(prose, fmt.Sprintf("%d. %s", i+1, step))
		}
		delete(spec, "steps")
		spec["summary"] = strings.TrimSpace(strings.Join(prose, "\n"))
	}
	if len(note.Covers) > 0 {
		matchesNothing := func(pattern string) bool { return !nb.matchesAFile(pattern) }
		spec["covers"] = record.List(slices.DeleteFunc(slices.Clone(note.Covers), matchesNothing))
	}
	return append(absent, slices.DeleteFunc(slices.Clone(note.Covers), nb.matchesAFile)...)
}
