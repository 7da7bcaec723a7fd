package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
)

// While git's folder cannot be written, local state waits in two places. A folder of the work tree outlasts the sandbox
// and a restart; a copy in the temporary folder outlasts git clean.
const (
	waitingName = ".local"
	// waitingDir ignores itself. Outside git it holds all local state.
	waitingDir = Dir + "/" + waitingName
	// hiddenName, below it, is the one name that git passes over even when it is forced to add.
	hiddenName = ".git"
)

func (s *Store) inWaiting() place { return place{s.Top, waitingDir} }

func (s *Store) inTemp() place {
	return place{cache.TempPath(), fmt.Sprintf("local-%016x", xxhash.Sum64String(s.repo.CommonDir))}
}

func (s *Store) inHiding() place { return s.inWaiting().below(hiddenName) }

func (s *Store) waitingPlaces() []place {
	places := []place{s.inWaiting(), s.inHiding()}
	if s.repo.IsGit() && s.inTemp().exists() && cache.MakeTemp() == nil {
		places = append(places, s.inTemp())
	}
	return places
}

// isOurs tells what waits for this clone from what came with a commit.
func (s *Store) isOurs(at place) bool { return at != s.inWaiting() || !s.waitingIsCommitted() }

func prepareWaiting(waiting *os.Root) error {
	if err := createIfAbsent(waiting, ".gitignore", "*\n"); err != nil {
		return err
	}
	return touchLock(waiting)
}

func (s *Store) writeWaiting(write func(local *os.Root) error) error {
	if err := s.inWaiting().edit(prepareWaiting); err != nil {
		return err
	}
	if !s.repo.IsGit() {
		return s.inWaiting().edit(write)
	}
	err := s.inHiding().edit(write)
	if err != nil && !s.waitingIsCommitted() { // A sandbox may guard every folder of that name.
		err = s.inWaiting().edit(write)
	}
	if err == nil && cache.MakeTemp() == nil {
		_ = s.inTemp().edit(write) // It is only the second copy.
	}
	return err
}

func (s *Store) waitingLogs() map[string][]byte {
	if s.waiting == nil {
		s.waiting = s.localLines(notebookName)
	}
	return s.waiting
}

// WaitingIDs lists in order the notes with records that wait for git's folder.
func (s *Store) WaitingIDs() []string { return slices.Sorted(maps.Keys(s.waitingLogs())) }

// withWaiting lists the places in which something waits.
func (s *Store) withWaiting() []place {
	return slices.DeleteFunc(s.waitingPlaces(), func(at place) bool {
		isThere := func(name string) bool {
			_, err := os.Lstat(filepath.Join(at.path(), name))
			return err == nil
		}
		return !at.exists() || !slices.ContainsFunc(localLogs, isThere) || !s.isOurs(at)
	})
}

// moveWaiting moves local state into git's folder.
func (w *Writer) moveWaiting(from place) error {
	if from != w.store.inTemp() {
		if err := w.store.inWaiting().edit(touchLock); err != nil {
			return err
		}
		lock, err := acquire(w.store.inWaiting().path(), 0)
		if err != nil {
			return err
		}
		defer lock.Close()
	}
	if from != w.store.inWaiting() {
		defer os.Remove(from.path()) // It stays if anything is left in it.
	}
	return from.edit(func(waiting *os.Root) error {
		return w.store.inGit().edit(func(local *os.Root) error {
			texts, _ := fs.ReadDir(waiting.FS(), textsDir)
			for _, entry := range texts {
				if text, err := waiting.ReadFile(textsDir + "/" + entry.Name()); err == nil {
					if err := writeText(local, entry.Name(), text); err != nil {
						return err
					}
				}
			}
			for _, name := range localLogs {
				if err := w.moveLines(waiting, local, name); err != nil {
					return err
				}
			}
			return errors.Join(waiting.RemoveAll(textsDir), waiting.RemoveAll(PrivateDir))
		})
	})
}

// moveLines moves one of the localLogs, without the lines that have come from its other copy.
func (w *Writer) moveLines(waiting, local *os.Root, name string) error {
	lines, err := waiting.ReadFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
	case name == notebookName:
		for id, lines := range linesByID(lines) {
			err = errors.Join(err, w.keepPrivately(id, lines))
		}
		err = errors.Join(err, w.sync())
	default:
		have, _ := local.ReadFile(name) // It may be new.
		if lines = linesLacking(have, lines); len(lines) > 0 {
			err = appendLocal(local, name, lines)
		}
	}
	if err != nil {
		return err
	}
	return waiting.Remove(name)
}
