package store

import "slices"

// Last gives the worktree as the last call left it, without a look at the disk.
func (s *Store) Last() (*Snapshot, error) {
	last, err := s.load()
	if err != nil {
		return nil, err
	}
	if last.pack == nil || last.History == nil || slices.Contains(last.opened, nil) {
		return nil, ErrNotReady
	}
	return last, nil
}
