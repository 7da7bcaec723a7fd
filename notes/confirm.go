package notes

import (
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/drift"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// Renew confirms a thread, or a note on folders and globs: its age starts again, and it speaks for the covered code as it is now.
func (nb *Notebook) Renew(id string) error {
	return nb.change(func(w *disk.Writer) error {
		d, err := nb.draft(id)
		if err != nil || d.note == nil || d.note.Status != Active {
			return err
		}
		put := record.Object{"op": record.Put}
		nb.stampCovers(put, d.note.Covers)
		d.add(nb.next(d, put))
		return nb.save(w, d)
	})
}

// stampCovers adds to a put the digest of the covered files.
func (nb *Notebook) stampCovers(put record.Object, covers []string) {
	if digest := nb.drifts().Digest(covers); digest != "" {
		put[fold.CoveredKey] = digest
	}
}

// confirmCovers stamps a spec that gives a note on folders its words. Nobody has compared an import with this code.
func (w *write) confirmCovers(before *Note) {
	covers, placed := w.spec.Strings("covers"), w.spec["covers"] != nil
	if !placed && before != nil {
		covers = before.Covers
	}
	if !w.imported && (placed || fold.Confirms(w.spec)) {
		w.stampCovers(w.spec, covers)
	}
}

func (nb *Notebook) drifts() *drift.Gauge {
	if nb.gauge == nil {
		nb.gauge = &drift.Gauge{
			Repo: nb.repo, Cache: nb.cache, Matches: Matches,
			Terms: func(text string) []string { return nb.distinctTerms(text) },
			Warn:  func(err error) { nb.warn(err.Error()) },
		}
	}
	return nb.gauge
}
