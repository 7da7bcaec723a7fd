package notes

import (
	"maps"
	"slices"

	"coldstart/notes/internal/fold"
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
		if losses := fold.Losses(faults); len(losses) > 0 {
			damage = append(damage, Damage{id, losses})
		}
	}
	return all, damage, err
}

// Vanished reports whether HEAD, or the commit that a change began from, has notes while the work tree has none.
// A note that was forgotten does not count.
func (nb *Notebook) Vanished(change Change) bool {
	if !nb.repo.IsGit() || nb.store.HasShared() {
		return false
	}
	return slices.ContainsFunc([]string{"HEAD", change.base}, func(commit string) bool {
		if commit == "" {
			return false
		}
		committed, _ := nb.NotesAt(commit) // Before the first commit there are none.
		maps.DeleteFunc(committed, func(id string, _ *Note) bool { return nb.store.WasForgotten(id) })
		return len(committed) > 0
	})
}
