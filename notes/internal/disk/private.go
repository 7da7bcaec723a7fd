package disk

import (
	"bytes"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// asideSuffix ends the id under which a private note is shown when a note of the notebook has come to have its own.
const asideSuffix = "-private"

// lessonLogs gives the private notes by the id under which they are shown.
func (s *Store) lessonLogs() map[string][]byte {
	if s.lessons != nil {
		return s.lessons
	}
	stored := s.localLines(privateName)
	s.lessons = map[string][]byte{}
	for id, lines := range stored {
		// Once it has been written to under the other id, it keeps that.
		if aside := id + asideSuffix; stored[aside] != nil || s.inNotebook(id) {
			records, _ := record.Parse(id, lines)
			id, lines = aside, nil
			for _, r := range record.Rename(record.NewHistory(records), aside) {
				lines = append(lines, r.Line()+"\n"...)
			}
		}
		s.lessons[id] = append(s.lessons[id], lines...)
	}
	return s.lessons
}

// storedIDs gives the ids that the lines of a private note may have.
func (s *Store) storedIDs(id string) []string {
	if !s.HoldsPrivately(id) {
		return nil
	}
	return []string{id, strings.TrimSuffix(id, asideSuffix)}
}

func (s *Store) inNotebook(id string) bool {
	folders, _ := s.LogFolders() // What cannot be read is reported by whoever reads it.
	hasLog := func(folder *os.Root) bool {
		if folder == nil {
			return false
		}
		_, err := folder.Lstat(LogName(id))
		return err == nil
	}
	return s.PartsOf(id) != nil || slices.ContainsFunc(folders[:], hasLog)
}

// PrivateIDs lists the private notes in order.
func (s *Store) PrivateIDs() []string { return slices.Sorted(maps.Keys(s.lessonLogs())) }

// HoldsPrivately reports whether an id is that of a private note.
func (s *Store) HoldsPrivately(id string) bool { return s.lessonLogs()[id] != nil }

// AppendPrivate adds whole lines to the log of a private note.
func (w *Writer) AppendPrivate(id string, lines []byte) {
	logs := w.store.lessonLogs()
	logs[id] = append(logs[id], lines...)
	w.local[privateName] = append(w.local[privateName], lines...)
}

// PrivateNoteIn gives a private note that a record of another note names, or "". An id spells its note's title.
func (s *Store) PrivateNoteIn(r *record.Record) string {
	for id := range s.namedIn(r, s.PrivateIDs()) {
		return id
	}
	return ""
}

// NamesUnshared reports whether any of the records names a note that only the private notebook has.
func (s *Store) NamesUnshared(records []*record.Record) bool {
	ids, _ := s.private.ids() // What cannot be read is reported by whoever reads it.
	ids = append(ids, s.WaitingIDs()...)
	for _, r := range records {
		for id := range s.namedIn(r, ids) {
			if shared, _ := s.sharedFiles(id); len(shared) == 0 {
				return true
			}
		}
	}
	return false
}

// namedIn yields those of the ids that a record names.
func (s *Store) namedIn(r *record.Record, ids []string) iter.Seq[string] {
	links := []string{r.Fields.String("by")}
	for _, facet := range r.Fields.Objects("facets") {
		links = append(links, facet.Strings("flows")...)
	}
	for _, feature := range r.Fields.Objects("features") {
		links = append(links, feature.String("concept_id"))
	}
	return func(yield func(string) bool) {
		for _, id := range ids {
			short := record.ShortID(id)
			// An id without random digits may be an everyday word, so in prose only a link to it counts.
			inProse := short != id && strings.Contains(r.Line(), id) || strings.Contains(r.Line(), "[["+short+"]]")
			isNamed := inProse || slices.Contains(links, id) || slices.Contains(links, short) && !s.inNotebook(short)
			if isNamed && !yield(id) {
				return
			}
		}
	}
}

// linesByID sorts the lines of one of the localLogs by note.
func linesByID(text []byte) map[string][]byte {
	lines := map[string][]byte{}
	for _, line := range record.Lines(text) {
		if r := record.Decode(line); r != nil && record.ValidID(r.Fields.String("id")) {
			lines[r.Fields.String("id")] = append(lines[r.Fields.String("id")], r.Line()+"\n"...)
		}
	}
	return lines
}

// linesLacking gives, once each, the lines of more that have lacks.
func linesLacking(have, more []byte) []byte {
	seen := map[string]bool{}
	for _, line := range record.Lines(have) {
		seen[string(line)] = true
	}
	var lacking bytes.Buffer
	for _, line := range record.Lines(more) {
		if !seen[string(line)] {
			seen[string(line)] = true
			lacking.Write(line)
			lacking.WriteByte('\n')
		}
	}
	return lacking.Bytes()
}
