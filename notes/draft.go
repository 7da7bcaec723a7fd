package notes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// A draft is a note's log with the records that a write would add to it.
type draft struct {
	id      string
	records []*record.Record
	added   []*record.Record
	// note is the fold of records, and nil while there are none.
	note    *Note
	stamps  []*fold.Stamp
	private bool
	// unshared says that it builds on records of the private notebook, and so stays there until a person publishes that.
	unshared bool
	// former is the log that the note leaves if its file was renamed.
	former *draft
	// spec is what a writer put, if the draft is a write's.
	spec record.Object
	// ownTail counts the records at the end of records that this change has added.
	ownTail int
}

// change runs edit under the notebook's lock. What edit saved is durable when change returns.
func (nb *Notebook) change(edit func(w *disk.Writer) error) error {
	w, err := nb.store.Begin()
	if err != nil {
		return err
	}
	nb.closeCatalog() // Others may have written before the lock was ours.
	nb.saved = map[string]*draft{}
	defer func() { nb.saved = nil }()
	err = edit(w)
	nb.writeSavedPages()
	return errors.Join(err, w.Finish())
}

// writeSavedPages writes once the Markdown of each note that the change has saved.
func (nb *Notebook) writeSavedPages() {
	var notes []*Note
	for _, d := range nb.saved {
		notes = append(notes, d.note)
	}
	if len(notes) == 0 {
		return
	}
	if err := nb.writePages(notes...); err != nil {
		nb.warn(fmt.Sprintf("the records are written, but their Markdown is not: %v", err))
	}
}

func (nb *Notebook) draft(id string) (*draft, error) {
	if d := nb.savedDraft(id); d != nil {
		return d, nil
	}
	log, err := nb.store.Read(id)
	if err != nil {
		err = fmt.Errorf("%s cannot be read: %w", disk.LogName(id), err)
	}
	d := &draft{id: id, private: nb.store.HoldsPrivately(id), unshared: nb.store.HasPrivateRecordsOf(id)}
	d.records, _ = record.Parse(id, log)
	d.note = d.with()
	return d, err
}

// with is the note as it would be with more records, each made by next.
func (d *draft) with(more ...*record.Record) *Note {
	if len(more) == 1 && d.note != nil {
		return d.note.After(more[0])
	}
	note, _ := fold.Records(d.id, record.NewHistory(slices.Concat(d.records, more)))
	return note
}

// next makes of fields the record that follows all in the log.
func (nb *Notebook) next(d *draft, fields record.Object) *record.Record {
	fields = maps.Clone(fields)
	fields["v"], fields["id"], fields["ts"] = 1, d.id, record.NextTime(time.Now(), d.latest())
	fields[record.SeenKey] = record.NewHistory(d.latest()).Frontier()
	if d.note != nil {
		fields["type"] = d.note.Type
	}
	if head := nb.judge.Head(); head != "" {
		fields["head"] = head
	}
	return record.New(record.Plain(fields))
}

// add appends a record unless the note would say the same without it.
func (nb *Notebook) add(d *draft, fields record.Object) {
	r := nb.next(d, fields)
	note := d.with(r)
	if fold.Same(d.note, note) && (fields["aliasesVerified"] != true || d.note.AliasesVerifiedAtEdit == d.note.Edits) {
		return
	}
	d.add(r)
}

// add appends a record that next has made.
func (d *draft) add(r *record.Record) {
	d.note = d.with(r)
	d.records, d.added, d.ownTail = append(d.records, r), append(d.added, r), d.ownTail+1
}

// stamp gives the anchor entry that vouches for the claims, anchored at path, by the file that is now at where.
func (nb *Notebook) stamp(d *draft, path, where string, claims []fold.Claim) map[string]any {
	keys := []string{}
	for _, c := range claims {
		keys = append(keys, c.Key)
	}
	stamp := nb.judge.StampClaims(where, claims)
	d.stamps = append(d.stamps, stamp)
	evidence := record.Plain(stamp.Stored(keys))
	anchor := map[string]any{"path": path, "hash": stamp.Hash, fold.StampKey: evidence}
	if stamp.Head != "" {
		anchor["head"] = stamp.Head
	}
	return anchor
}

var errTooLong = fmt.Errorf("the record would be over %d MB; a note says what the code does not, in a few sentences",
	record.MaxLine>>20)

// checkSize refuses what readers would skip.
func (d *draft) checkSize() error {
	size := 0
	for _, r := range d.records {
		size += len(r.Line()) + 1
		if len(r.Line()) > record.MaxLine {
			return errTooLong
		}
	}
	if size > disk.MaxLog {
		return fmt.Errorf("the log of %s would be over %d MB; export the note, `coldstart kb forget` it, and import it",
			d.id, disk.MaxLog>>20)
	}
	return nil
}

// save writes what the draft added.
func (nb *Notebook) save(w *disk.Writer, d *draft) error {
	if len(d.added) == 0 {
		return nil
	}
	for _, stamp := range d.stamps {
		nb.judge.Keep(stamp)
	}
	d.note.Private = d.private
	if err := nb.append(w, d); err != nil {
		return err
	}
	nb.saved[d.id] = d
	if nb.index != nil {
		nb.index.Update(d.id, d.note)
	}
	if d.former != nil {
		if err := nb.save(w, d.former); err != nil {
			return err
		}
	}
	if spec := d.spec; spec != nil {
		d.spec = nil
		return nb.settleMoves(w, d.note, spec)
	}
	return nil
}

// append puts what the draft added where it belongs.
func (nb *Notebook) append(w *disk.Writer, d *draft) error {
	d.unshared = d.unshared || w.Shares && !d.private && nb.store.NamesUnshared(d.added)
	if d.former != nil {
		d.former.unshared = d.unshared
	}
	switch lines := linesOf(d.added); {
	case d.private:
		w.AppendPrivate(d.id, lines)
		return nil
	case d.unshared && w.Shares:
		nb.warnIfKeptFromTeam()
		return w.AppendUnshared(d.id, lines)
	default:
		if !w.Shares {
			nb.warnIfKeptFromTeam()
		}
		return w.Append(d.id, lines)
	}
}

func linesOf(records []*record.Record) (lines []byte) {
	for _, r := range records {
		lines = append(append(lines, r.Line()...), '\n')
	}
	return lines
}

// fileDraft is the draft of the note on a path. If the file had a note under an earlier name, that note comes along
// with its whole history, since a file note's id follows from its path.
func (nb *Notebook) fileDraft(path string) (*draft, error) {
	d, err := nb.draft(record.FileID(path))
	if err != nil || d.note != nil && d.note.Status == Active {
		return d, err
	}
	if nb.vanished == nil {
		// Asked once: a batch must not survey the work tree for each of its notes.
		if nb.vanished, err = nb.absent(true); err != nil {
			return nil, err
		}
	}
	moved := nb.movedFrom(nb.vanished, []string{path})[path]
	if moved == nil {
		return d, nil
	}
	if d.former, err = nb.draft(moved.ID); err != nil {
		return nil, err
	}
	d.unshared = d.unshared || d.former.unshared
	for _, r := range record.Relocate(record.NewHistory(d.former.records), moved.Path(), path) {
		if !slices.ContainsFunc(d.records, func(have *record.Record) bool { return have.Line() == r.Line() }) {
			d.added = append(d.added, r)
		}
	}
	d.records, _ = record.Parse(d.id, linesOf(slices.Concat(d.records, d.added)))
	d.note, d.ownTail = d.with(), 0
	nb.add(d, record.Object{"op": record.Put}) // A file that gets an old name back finds its note there retracted.
	nb.add(d.former, record.Object{"op": record.Retract, "target": map[string]any{"kind": "note"}, fold.MovedToKey: d.id})
	return d, nil
}
