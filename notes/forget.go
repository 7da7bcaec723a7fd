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
	// Reworded lists the notes from whose history the words of a claim that moved were erased.
	Reworded []string `json:"reworded,omitempty"`
	// StillSaidIn lists the notes that have the words of one of its claims as their own.
	StillSaidIn []string `json:"stillSaidIn,omitempty"`
}

// Forget erases a note from the notebook, the journal, the review queue, the stamped texts and all that is derived
// from them. It also takes the id of a note that is only in the journal.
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
	var ids []string
	var left traces
	err := nb.change(func(w *disk.Writer) error {
		logs, err := nb.everyRecord(nb.store.Journal())
		if err != nil {
			return err
		}
		ids = withEarlierPaths(id, logs)
		left = nb.tracesOf(ids, logs)
		return nb.erase(w, ids, left, logs)
	})
	if err != nil {
		return Forgotten{}, err
	}
	forgotten, err := nb.stillInGit(append(ids, left.inHistory...))
	forgotten.Reworded, forgotten.StillSaidIn = left.inHistory, left.standing
	return forgotten, err
}

// withEarlierPaths adds the logs in which a note that followed a rename has left its words.
func withEarlierPaths(id string, logs map[string][]*record.Record) []string {
	ids := []string{id}
	for i := 0; i < len(ids); i++ {
		for other, records := range logs {
			if !slices.Contains(ids, other) && records[len(records)-1].Fields[fold.MovedToKey] == ids[i] {
				ids = append(ids, other)
			}
		}
	}
	return ids
}

// erase takes the notes' own files last, so that after a kill the same command still finds the rest.
func (nb *Notebook) erase(w *disk.Writer, ids []string, left traces, logs map[string][]*record.Record) error {
	var erased, kept []*record.Record
	for id, records := range logs {
		if slices.Contains(ids, id) {
			erased = append(erased, records...)
		} else {
			kept = append(kept, records...)
		}
	}
	for _, held := range nb.store.Queue() {
		var records []*record.Record
		for _, log := range held.Logs {
			parsed, _ := record.Parse(log.ID, []byte(log.Lines))
			records = append(records, parsed...)
		}
		isTheirs := func(log disk.HeldLog) bool { return slices.Contains(ids, log.ID) }
		if !slices.ContainsFunc(held.Logs, isTheirs) && !slices.ContainsFunc(records, left.in) {
			kept = append(kept, records...)
			continue
		}
		erased = append(erased, records...)
		if err := w.Release(held.ID); err != nil {
			return err
		}
	}
	for _, id := range left.inHistory {
		if err := nb.eraseTraces(w, id, left); err != nil {
			return err
		}
	}
	var texts []string
	needed := setOf(blobsOf(kept))
	for _, blob := range distinct(blobsOf(erased)) {
		if !needed[blob] {
			texts = append(texts, nb.judge.KeptNames(blob)...)
		}
	}
	for _, id := range slices.Backward(ids) {
		if err := errors.Join(nb.markIfCommitted(w, id), w.Erase(id, texts), nb.removeDerived(id)); err != nil {
			return err
		}
	}
	return nil
}

// markIfCommitted lets a check tell a notebook whose notes were all forgotten from one that is lost.
func (nb *Notebook) markIfCommitted(w *disk.Writer, id string) error {
	if !nb.repo.IsGit() || !nb.wasCommitted(id) {
		return nil
	}
	return w.MarkForgotten(id)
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
