package disk

import (
	"maps"
	"slices"
)

func (s *Store) privateLogs() map[string][]byte {
	if s.private == nil {
		s.private = map[string][]byte{}
		for id, records := range s.localRecords(privateName) {
			for _, r := range records {
				s.private[id] = append(s.private[id], r.Line()+"\n"...)
			}
		}
	}
	return s.private
}

// PrivateIDs lists the private notes in order.
func (s *Store) PrivateIDs() []string {
	ids := slices.Sorted(maps.Keys(s.privateLogs()))
	return slices.DeleteFunc(ids, func(id string) bool { return !s.HoldsPrivately(id) })
}

// HoldsPrivately reports whether an id is that of a private note. A note of the notebook with the same id hides it.
func (s *Store) HoldsPrivately(id string) bool {
	if s.privateLogs()[id] == nil {
		return false
	}
	logs, _ := s.Logs()
	if logs == nil {
		return true
	}
	_, err := logs.Lstat(LogName(id))
	return err != nil
}

// AppendPrivate adds whole lines to the log of a private note.
func (w *Writer) AppendPrivate(id string, lines []byte) {
	logs := w.store.privateLogs()
	logs[id] = append(logs[id], lines...)
	w.local[privateName] = append(w.local[privateName], lines...)
}
