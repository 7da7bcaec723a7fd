package notes

import (
	"maps"
	"slices"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// NotesAt gives by id the notes as a commit has them, in logs or in parts: those with the ids, or with none all.
func (nb *Notebook) NotesAt(commit string, ids ...string) (map[string]*Note, error) {
	logs, err := nb.logsAt(commit, ids...)
	found := map[string]*Note{}
	for id, log := range logs {
		records, _ := record.Parse(id, log)
		if note, _ := fold.Records(id, nb.shown(id, records)); note != nil {
			found[id] = note
		}
	}
	return found, err
}

// logsAt is NotesAt for the notes' lines.
func (nb *Notebook) logsAt(commit string, ids ...string) (map[string][]byte, error) {
	homes, wanted := []string{}, setOf(ids)
	for _, id := range ids {
		homes = append(homes, disk.Homes(id)...)
	}
	if len(ids) == 0 {
		homes = []string{disk.LogDir}
	}
	blobs, err := nb.repo.BlobsAt(commit, homes...)
	maps.DeleteFunc(blobs, func(path, _ string) bool {
		id, isNotes := disk.NoteOf(path)
		return !isNotes || len(ids) > 0 && !wanted[id]
	})
	texts, logs := nb.repo.ReadBlobs(slices.Collect(maps.Values(blobs))), map[string][]byte{}
	for path, blob := range blobs {
		id, _ := disk.NoteOf(path)
		logs[id] = append(append(logs[id], texts[blob]...), '\n')
	}
	return logs, err
}

// wasCommitted reports whether HEAD has any record of a note.
func (nb *Notebook) wasCommitted(id string) bool {
	logs, _ := nb.logsAt("HEAD", id) // Before the first commit it has none.
	return logs[id] != nil
}

// PathOf gives a file of the work tree that holds records of a note, or else the path that its log would have.
func (nb *Notebook) PathOf(id string) string { return nb.store.PathOf(id) }
