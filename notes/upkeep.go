package notes

import "coldstart/notes/internal/disk"

// Hints counts what would make active notes easier to find or to tell apart: the lesser findings of Lint, and the gaps of Repair.
func (nb *Notebook) Hints(active []*Note) (lint, gaps int) {
	l := linter{Notebook: nb}
	l.duplicateFlows(active)
	l.orphans(active)
	l.ignoredAnchors(active)
	for _, note := range active {
		if !note.Private {
			gaps += len(nb.gapsOf(note))
		}
	}
	return len(l.findings), gaps
}

// Uncommitted counts the shared notes whose files differ from HEAD.
func (nb *Notebook) Uncommitted() (int, error) {
	if !nb.repo.IsGit() || !nb.store.Shares() {
		return 0, nil
	}
	files, err := nb.repo.UncommittedBelow(disk.LogDir)
	ids := map[string]bool{}
	for _, file := range files {
		if id, ok := disk.NoteOf(file); ok {
			ids[id] = true
		}
	}
	return len(ids), err
}

// PartsToGather counts the parts of some notes, if they are so many that searches no longer look at each.
func (nb *Notebook) PartsToGather(all []*Note) (count int) {
	for _, note := range all {
		count += len(nb.store.PartsOf(note.ID))
	}
	if count <= disk.ManyParts {
		return 0
	}
	return count
}
