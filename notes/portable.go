package notes

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// spellPaths gives the spec's paths git's case and Unicode form, without which a note that is written on a Mac
// is missing on Linux. A path that the note has already stays, so that its claims can be named.
func (w *write) spellPaths(before *Note) {
	respell(w.spec, schema.Fields(), func(path string) string {
		if before != nil && slices.ContainsFunc(before.Claims(), func(c fold.Claim) bool { return c.Path == path }) {
			return path
		}
		return w.store.Speller.Spell(path)
	})
}

func respell(object record.Object, fields []schema.Field, spell func(string) string) {
	for _, f := range fields {
		switch value := object[f.Name]; {
		case value == nil:
		case f.Shape == schema.Path || f.Shape == schema.Pattern:
			object[f.Name] = spell(object.String(f.Name))
		case f.Shape == schema.Paths || f.Shape == schema.Patterns:
			paths := object.Strings(f.Name)
			for i, path := range paths {
				paths[i] = spell(path)
			}
			object[f.Name] = record.List(paths)
		case f.Shape == schema.Object:
			respell(object.Object(f.Name), f.Of, spell)
		case f.Shape == schema.Objects:
			for _, item := range object.Objects(f.Name) {
				respell(item, f.Of, spell)
			}
		}
	}
}

// checkFileName refuses an id that Windows keeps for a device: git there cannot check out a commit with its file.
func checkFileName(id string) error {
	isPort := len(id) == 4 && (strings.HasPrefix(id, "com") || strings.HasPrefix(id, "lpt")) && id[3] >= '0' && id[3] <= '9'
	if isPort || slices.Contains([]string{"aux", "con", "nul", "prn"}, id) {
		return fmt.Errorf(`"id" cannot be %s, which is no file name on Windows; use one such as %s-note`, id, id)
	}
	return nil
}
