package kb

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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

// claimsNamed gives the notes that an id or a path stands for, each with the claims on that path and symbol.
func claimsNamed(nb *ops.Notebook, idOrPath, symbol string) (reports []notes.Report, pick func(notes.Claim) bool, err error) {
	onSymbol := func(c notes.Claim) bool { return symbol == "" || c.Names(symbol) }
	path, err := nb.Path(idOrPath)
	if err == nil {
		reports, err = nb.At(path)
	}
	if err != nil {
		return nil, nil, err
	}
	pick = func(c notes.Claim) bool { return c.On(path) && onSymbol(c) }
	if len(reports) == 0 {
		note, err := nb.Note(idOrPath)
		if errors.Is(err, notes.ErrNoNote) && strings.ContainsAny(idOrPath, "./") {
			return nil, nil, ops.NotFound("no note is anchored at %s", path)
		} else if err != nil {
			return nil, nil, ops.UnknownNote(err)
		}
		reports, pick = nb.Assess(note), onSymbol
	}
	for i, r := range reports {
		reports[i].Claims = slices.DeleteFunc(r.Claims, func(c notes.Claim) bool { return !pick(c) })
	}
	reports = slices.DeleteFunc(reports, func(r notes.Report) bool { return len(r.Claims) == 0 })
	if len(reports) == 0 {
		return nil, nil, ops.NotFound("%s has no claim on %s; `coldstart kb show %s` lists its claims", idOrPath, cmp.Or(symbol, "any code"), idOrPath)
	}
	return reports, pick, nil
}

// KBClaimsRequest names some claims: those of a note, or those on a file.
type KBClaimsRequest struct {
	Subject string `json:"subject" arg:"" name:"id-or-path" help:"A note's id, or a file."`
	Symbol  string `json:"symbol,omitempty" arg:"" optional:"" help:"Only the claims on this symbol."`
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
