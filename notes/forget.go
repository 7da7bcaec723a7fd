package notes

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"coldstart/notes/internal/catalog"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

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
		var texts []string
		for blob := range own {
			if !shared[blob] {
				texts = append(texts, nb.judge.KeptNames(blob)...)
			}
		}
		for _, id := range ids {
			if err := errors.Join(w.Erase(id, texts), nb.removeDerived(id)); err != nil {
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

// everyRecord adds the records of all notes, private ones too, to those of the journal.
func (nb *Notebook) everyRecord(journal map[string][]*record.Record) (map[string][]*record.Record, error) {
	ids, err := nb.store.IDs()
	for _, id := range append(ids, nb.store.PrivateIDs()...) {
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
