package store

import (
	"errors"
	"io/fs"

	"coldstart/cochange"
	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/gitint/worktree"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

// ErrNotReady says that the index needs more work than a caller who cannot wait will allow.
var ErrNotReady = errors.New("the index is not built yet; run coldstart index")

// Store is the cache of one worktree for the length of one operation.
type Store struct {
	Repo     *gitint.Repo
	Folder   *cache.Folder
	Binary   string // the program that parses
	Progress func(done, total int)
	NoWait   bool
	// Worked says that the operation had to reconcile.
	Worked bool

	packs   map[string]*cache.Pack // the immutable ones that are open
	closers []func()
}

// Close releases every snapshot of the store.
func (s *Store) Close() {
	for _, close := range s.closers {
		close()
	}
	s.packs, s.closers = nil, nil
}

// Current gives the worktree as it is now.
func (s *Store) Current() (*Snapshot, error) {
	last, err := s.load()
	if err != nil {
		return nil, err
	}
	return s.update(last)
}

// update gives the last snapshot itself if the worktree has not changed since, and otherwise a new one.
func (s *Store) update(last *Snapshot) (*Snapshot, error) {
	changes, err := s.check(last)
	if err != nil || changes.none() {
		return last, err
	}
	unlock, ok := s.Folder.Lock("index", !s.NoWait)
	if !ok {
		return nil, ErrNotReady
	}
	defer unlock()
	// Whoever held the lock may have done the work, or merged segments.
	if s.replaced(last) {
		last, err = s.load()
		if err != nil {
			return nil, err
		}
		changes, err = s.check(last)
		if err != nil || changes.none() {
			return last, err
		}
	}
	s.Worked = true
	return s.reconcile(last, changes)
}

func (s *Store) check(last *Snapshot) (*changes, error) {
	changes, err := s.sweep(last)
	if err == nil && changes.none() && changes.isNews {
		s.mark(last, changes.seen)
	}
	return changes, err
}

func (s *Store) replaced(last *Snapshot) bool {
	pack, err := s.Folder.Open(stateName(s.Repo), version())
	if err != nil {
		return last.pack != nil
	}
	defer pack.Close()
	return cache.Rows[header](pack.Section(sectionHeader))[0] != last.header
}

// load opens what is left of the last snapshot. With none, it gives an empty one.
func (s *Store) load() (*Snapshot, error) {
	last := &Snapshot{readBytes: s.readFile}
	pack, err := s.Folder.Open(stateName(s.Repo), version())
	if err != nil {
		return last, unlessAbsent(err)
	}
	s.closers = append(s.closers, pack.Close)
	state := readState(pack)
	tree, err := s.open(state.tree)
	if err != nil {
		return last, unlessAbsent(err)
	}
	last.pack, last.state = pack, state
	last.setTree(tree)
	last.opened = make([]*segment.Segment, len(state.segments))
	for i, name := range state.segments {
		if pack, err := s.open(name); err == nil {
			last.opened[i] = segment.From(pack)
		} else if unlessAbsent(err) != nil {
			return nil, err
		}
	}
	last.History, err = s.histories().Open(state.history)
	if err == nil {
		s.closers = append(s.closers, last.History.Close)
	}
	return last, unlessAbsent(err)
}

// unlessAbsent drops the errors that are no fault: a pack that was never made, was cleaned up, or is another version's.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, cache.ErrOutdated) {
		return nil
	}
	return err
}

// open opens a pack that is named by its content.
func (s *Store) open(name string) (*cache.Pack, error) {
	if pack := s.packs[name]; pack != nil {
		return pack, nil
	}
	pack, err := s.Folder.Open(name, version())
	if err != nil {
		return nil, err
	}
	return s.keep(pack), nil
}

func (s *Store) keep(pack *cache.Pack) *cache.Pack {
	if s.packs == nil {
		s.packs = map[string]*cache.Pack{}
	}
	s.packs[pack.Name], s.closers = pack, append(s.closers, pack.Close)
	return pack
}

func (s *Store) histories() cochange.Source {
	return cochange.Source{Repo: s.Repo, Folder: s.Folder, Terms: terms.Memo{}.Of, Version: terms.Version << 16}
}

func (s *Store) readFile(path string, buffer []byte) ([]byte, error) {
	return worktree.ReadBytes(s.Repo, path, buffer)
}
