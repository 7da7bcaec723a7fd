package disk

// HasShared reports whether the work tree holds a record of any note.
func (s *Store) HasShared() bool {
	ids, _ := s.sharedIDs() // What cannot be listed is reported where it is read.
	return len(ids) > 0
}
