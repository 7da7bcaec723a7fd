package notes

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"coldstart/gitint"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/record"
)

// Lost counts, by note, the records that this clone wrote and that are now only in its journal.
func (nb *Notebook) Lost() (map[string]int, error) {
	lost, err := nb.lost()
	return counts(lost), err
}

// Recover puts the lost records back, and counts them by note. What may have been private goes to the private notebook.
func (nb *Notebook) Recover() (map[string]int, error) {
	lost, err := nb.lost()
	if len(lost) == 0 || err != nil {
		return counts(nil), err
	}
	shared, private, mayBePrivate := map[string][]byte{}, map[string][]byte{}, nb.store.MayBePrivate()
	for id, records := range lost {
		if slices.ContainsFunc(records, mayBePrivate) {
			private[id] = linesOf(records)
		} else {
			shared[id] = linesOf(records)
		}
	}
	if len(shared) > 0 {
		err = nb.change(func(w *disk.Writer) (err error) {
			for id, lines := range shared {
				err = errors.Join(err, w.Restore(id, lines))
			}
			return err
		})
	}
	if len(private) > 0 && err == nil {
		err = nb.store.RestorePrivately(private)
		nb.warnIfKeptFromTeam()
	}
	if err != nil {
		return counts(lost), err
	}
	return counts(lost), nb.writePages(nb.loadAll(slices.Collect(maps.Keys(lost)))...)
}

func counts(byNote map[string][]*record.Record) map[string]int {
	counted := map[string]int{}
	for id, records := range byNote {
		counted[id] = len(records)
	}
	return counted
}

// lost leaves out what is still somewhere: in this notebook, in another worktree's, or in a commit that a ref reaches.
func (nb *Notebook) lost() (map[string][]*record.Record, error) {
	lost := nb.store.Journal()
	found := func(lines []byte) {
		for line := range bytes.Lines(lines) {
			r := record.Decode(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("+"))))
			if r == nil {
				continue
			}
			id := r.Fields.String("id")
			lost[id] = slices.DeleteFunc(lost[id], func(l *record.Record) bool { return l.Line() == r.Line() })
			if len(lost[id]) == 0 {
				delete(lost, id)
			}
		}
	}
	for id := range lost {
		log, err := nb.store.Read(id)
		if err != nil {
			return nil, err
		}
		found(log)
	}
	// A private notebook serves every branch, so a commit that has caught some of it is no home for them.
	if len(lost) == 0 || !nb.repo.IsGit() || nb.store.Choice() == disk.Private {
		return lost, nil
	}
	worktrees, err := nb.repo.Worktrees()
	if err != nil {
		return nil, err
	}
	for _, top := range worktrees {
		other := disk.Open(&gitint.Repo{Root: top}) // Only its work tree is read.
		for id := range lost {
			log, _ := other.Read(id) // What cannot be read there is as good as lost.
			found(log)
		}
		other.Close()
	}
	if len(lost) == 0 {
		return lost, nil
	}
	committed, err := nb.repo.PatchesOfAllRefs(disk.LogDir)
	found(committed)
	return lost, err
}
