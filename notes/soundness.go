package notes

import (
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// A Damage is a log that cannot be read whole, so that what it claims cannot be judged.
type Damage struct {
	ID     string
	Faults []string
}

// AllWithDamage is All, and lists the logs in which a record may have been lost.
func (nb *Notebook) AllWithDamage() (all []*Note, damage []Damage, err error) {
	ids, err := nb.store.IDs()
	for _, id := range ids {
		note, faults := nb.read(id)
		nb.warn(faults...)
		if note != nil {
			all = append(all, note)
		}
		// A conflict marker costs no record, and nor does a value that the fold ignores.
		faults = slices.DeleteFunc(faults, func(fault string) bool {
			return strings.HasSuffix(fault, record.ConflictMarker) || strings.Contains(fault, ": ignored the unknown ")
		})
		if len(faults) > 0 {
			damage = append(damage, Damage{id, faults})
		}
	}
	return all, damage, err
}

// Vanished reports whether HEAD, or the commit that a change began from, has notes while the work tree has none.
func (nb *Notebook) Vanished(change Change) bool {
	if !nb.repo.IsGit() || nb.store.HasShared() {
		return false
	}
	return slices.ContainsFunc([]string{"HEAD", change.base}, func(commit string) bool {
		if commit == "" {
			return false
		}
		committed, _ := nb.NotesAt(commit) // Before the first commit there are none.
		return len(committed) > 0
	})
}
