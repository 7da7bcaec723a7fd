package notes

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"coldstart/gitint"
	"coldstart/notes/internal/catalog"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// Lost counts, by note, the records that this clone wrote and that are now only in its journal.
func (nb *Notebook) Lost() (map[string]int, error) {
	lost, err := nb.lost()
	return counts(lost), err
}

// Recover puts the lost records back, and counts them by note.
func (nb *Notebook) Recover() (map[string]int, error) {
	lost, err := nb.lost()
	if len(lost) == 0 || err != nil {
		return counts(nil), err
	}
	return counts(lost), nb.change(func(w *disk.Writer) error {
		for id, records := range lost {
			if err := w.Restore(id, linesOf(records)); err != nil {
				return err
			}
		}
		return nb.writePages(nb.loadAll(slices.Collect(maps.Keys(lost)))...)
	})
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

// Forgotten says what Forget could not reach.
type Forgotten struct {
	ID string `json:"id"`
	// Commits are those, on any ref or in a reflog, that changed the note's files.
	Commits []string `json:"commits"`
	// Staged says that git's index holds files of the note, which are StagedPaths.
	Staged      bool     `json:"staged"`
	StagedPaths []string `json:"stagedPaths,omitempty"`
}

// Forget erases a note from the notebook, the journal, the stamped texts and all that is derived from them.
// It also takes the id of a note that is only in the journal.
func (nb *Notebook) Forget(id string) (Forgotten, error) {
	journal := nb.store.Journal()
	if log, _ := nb.store.Read(id); !record.ValidID(id) || len(log) == 0 && journal[id] == nil {
		note, err := nb.Note(id)
		lost := slices.DeleteFunc(slices.Collect(maps.Keys(journal)), func(full string) bool { return record.ShortID(full) != id })
		if err == nil {
			id = note.ID
		} else if errors.Is(err, ErrNoNote) && len(lost) == 1 {
			id = lost[0]
		} else {
			return Forgotten{}, err
		}
	}
	ids := []string{id}
	err := nb.change(func(w *disk.Writer) error {
		logs, err := nb.everyRecord(nb.store.Journal())
		if err != nil {
			return err
		}
		// A note that followed a rename has left its words in the logs of its earlier paths.
		for i := 0; i < len(ids); i++ {
			for other, records := range logs {
				if !slices.Contains(ids, other) && records[len(records)-1].Fields[fold.MovedToKey] == ids[i] {
					ids = append(ids, other)
				}
			}
		}
		own, shared := map[string]bool{}, map[string]bool{}
		for other, records := range logs {
			for _, blob := range blobsOf(records) {
				if slices.Contains(ids, other) {
					own[blob] = true
				} else {
					shared[blob] = true
				}
			}
		}
		maps.DeleteFunc(own, func(blob string, _ bool) bool { return shared[blob] })
		for _, id := range ids {
			if err := errors.Join(w.Erase(id, slices.Collect(maps.Keys(own))), nb.removeDerived(id)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Forgotten{}, err
	}
	return nb.stillInGit(ids)
}

// everyRecord adds the notebook's records to those of the journal.
func (nb *Notebook) everyRecord(journal map[string][]*record.Record) (map[string][]*record.Record, error) {
	ids, err := nb.store.IDs()
	for _, id := range ids {
		if d, err := nb.draft(id); err == nil && len(d.records) > 0 {
			journal[id] = append(journal[id], d.records...)
		}
	}
	return journal, err
}

func blobsOf(records []*record.Record) (blobs []string) {
	for _, r := range records {
		for _, anchor := range r.Fields.Objects("anchors") {
			blobs = append(blobs, fold.BlobsOf(anchor)...)
		}
	}
	return blobs
}

func (nb *Notebook) removeDerived(id string) error {
	nb.closeCatalog()
	catalog.Discard(nb.cache())
	nb.cache().Discard(VectorsPrefix)
	return nb.store.RemoveDerived(pagesDir+"/"+id+".md", pagesDir+"/"+indexPage, "index.html", "graph.html")
}

func (nb *Notebook) stillInGit(ids []string) (Forgotten, error) {
	left := Forgotten{ID: ids[0], Commits: []string{}}
	if !nb.repo.IsGit() {
		return left, nil
	}
	var paths []string
	for _, id := range ids {
		paths = append(paths, disk.Pathspecs(id)...)
	}
	staged, err := nb.repo.TrackedMatching(paths...)
	if err != nil {
		return left, err
	}
	commits, err := nb.repo.CommitsEverTouching(paths...)
	if err != nil {
		return left, fmt.Errorf("%s is erased, but git's history could not be searched: %w", left.ID, err)
	}
	left.StagedPaths = staged
	left.Staged, left.Commits = len(staged) > 0, append(left.Commits, commits...)
	return left, nil
}
