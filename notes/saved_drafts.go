package notes

import "coldstart/notes/internal/record"

// A batch may write one note thousands of times. Each write goes on from the draft that the one before it saved,
// and looks only at the end of the log.

// savedDraft gives a new draft of a note that this change has written, or nil.
func (nb *Notebook) savedDraft(id string) *draft {
	d := nb.saved[id]
	if d == nil {
		return nil
	}
	return &draft{id: id, records: d.records, note: d.note, private: d.private, unshared: d.unshared, ownTail: d.ownTail}
}

// latest gives the records that the next one must name and follow. A run of our own has seen all that precede it.
func (d *draft) latest() []*record.Record {
	if d.ownTail < record.RecentSeen {
		return d.records
	}
	return d.records[len(d.records)-record.RecentSeen:]
}
