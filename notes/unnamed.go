package notes

import (
	"bytes"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// unnamed stands for a private note in what is made for others.
const unnamed = "a-private-note"

// ForOthers makes the notes that are read from now on name no private one. An id spells its note's title,
// and 3.0 let any note link to it.
func (nb *Notebook) ForOthers() { nb.forOthers = true }

// shown gives a note's records as their reader may see them.
func (nb *Notebook) shown(id string, records []*record.Record) *record.History {
	history := record.NewHistory(records)
	namesOne := func(r *record.Record) bool { return nb.store.PrivateNoteIn(r) != "" }
	if !nb.forOthers || nb.store.HoldsPrivately(id) || !slices.ContainsFunc(records, namesOne) {
		return history
	}
	return record.NewHistory(record.Reword(history, id, func(key, text string) string {
		if key == "id" {
			return text
		}
		isLink := key == "by" || key == "flows" || key == "concept_id"
		return nb.withoutPrivateIDs(text, isLink)
	}))
}

func (nb *Notebook) withoutPrivateIDs(text string, isLink bool) string {
	for _, id := range nb.store.PrivateIDs() {
		short := record.ShortID(id)
		if isLink && (text == id || text == short) {
			return unnamed
		}
		if short != id { // An id without random digits may be an everyday word.
			text = strings.ReplaceAll(text, id, unnamed)
		}
		text = strings.ReplaceAll(text, "[["+short+"]]", "[["+unnamed+"]]")
	}
	return text
}

// newlyNamesPrivate reports whether a file has a record that names a private note, and that HEAD lacks.
func (nb *Notebook) newlyNamesPrivate(file string, text []byte) bool {
	if len(nb.store.PrivateIDs()) == 0 {
		return false
	}
	for _, line := range record.Lines(text) {
		if r := record.Decode(line); r == nil || nb.store.PrivateNoteIn(r) == "" {
			continue
		}
		committed, _ := nb.repo.ReadFileAt("HEAD", file) // A new log has no blob.
		if !bytes.Contains(committed, line) {
			return true
		}
	}
	return false
}
