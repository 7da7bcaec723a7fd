package kb

import (
	"errors"
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/notes"
)

// unretracted gives the notes with these ids or paths, none of which may be retracted.
func unretracted(nb *ops.Notebook, ids []string) (found []*notes.Note, err error) {
	for _, id := range ids {
		note, err := noteOrFileNote(nb, id)
		if err != nil {
			return nil, ops.UnknownNote(err)
		}
		if note.Status == notes.Retracted {
			return nil, fmt.Errorf("%s is retracted", note.ID)
		}
		found = append(found, note)
	}
	return found, nil
}

// noteOrFileNote gives the note with an id, or else the file note of a path.
func noteOrFileNote(nb *ops.Notebook, idOrPath string) (*notes.Note, error) {
	note, err := nb.Note(idOrPath)
	if path, pathErr := nb.Path(idOrPath); errors.Is(err, notes.ErrNoNote) && pathErr == nil {
		if known, _ := nb.FileNotes([]string{path}); known[path].Note != nil {
			return known[path].Note, nil
		}
		if withdrawn, err := nb.Note(notes.FileID(path)); err == nil {
			return withdrawn, nil
		}
	}
	return note, err
}
