package store

import (
	"slices"

	"coldstart/gitint/parallel"
)

// Last gives the worktree as the last call left it, without a look at the disk.
func (s *Store) Last() (*Snapshot, error) {
	last, err := s.load()
	if err != nil {
		return nil, err
	}
	if !last.isWhole() {
		return nil, ErrNotReady
	}
	return last, nil
}

// Ask calls ask with the worktree as it is now. Since that is usually as the last call left it, ask first runs on the last
// snapshot while the disk is swept, and only runs again if something has changed. It must not use the store.
func (s *Store) Ask(ask func(*Snapshot)) error {
	last, err := s.load()
	if err != nil {
		return err
	}
	var now *Snapshot
	parallel.Both(func() {
		if last.isWhole() {
			ask(last)
		}
	}, func() { now, err = s.update(last) })
	if err == nil && (now != last || !last.isWhole()) {
		ask(now)
	}
	return err
}

func (s *Snapshot) isWhole() bool {
	return s.pack != nil && s.History != nil && !slices.Contains(s.opened, nil)
}
