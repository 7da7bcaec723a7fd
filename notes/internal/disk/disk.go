package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

const logSuffix = ".jsonl"

// MaxLog is the size of the largest log.
const MaxLog = 32 << 20

// A Store is the notebook that a work tree uses.
type Store struct {
	// Top is the work tree that holds it.
	Top  string
	repo *gitint.Repo
	logs *os.Root
	// private holds the logs of private notes by id, once they are read.
	private map[string][]byte
	// waitingIsCommitted asks git once.
	waitingIsCommitted func() bool
}

// Open finds the notebook of repo, which need not exist yet. A private notebook is the main worktree's.
func Open(repo *gitint.Repo) *Store {
	s := &Store{Top: repo.Root, repo: repo}
	holder := repo // the work tree at s.Top
	s.waitingIsCommitted = sync.OnceValue(func() bool {
		if !repo.IsGit() {
			return false
		}
		tracked, _ := holder.TrackedMatching(waitingDir + "/*" + logSuffix)
		return len(tracked) > 0
	})
	if main := repo.MainRoot(); main != repo.Root && !s.Exists() {
		if owner, err := gitint.Open(main); err == nil && owner.CommonDir == repo.CommonDir && IsPrivate(owner) {
			s.Top, holder = main, owner
		}
	}
	return s
}

// IsPrivate reports whether git ignores the notebook of a work tree.
func IsPrivate(repo *gitint.Repo) bool { return repo.Ignores(LogPath("any")) }

// LogPath is the path of a note's log from the top of the work tree.
func LogPath(id string) string { return LogDir + "/" + LogName(id) }

// LogName is the name of a note's log in LogDir.
func LogName(id string) string { return id + logSuffix }

// Close releases the folder.
func (s *Store) Close() {
	if s.logs != nil {
		s.logs.Close()
		s.logs = nil
	}
}

// Exists reports whether there is a notebook.
func (s *Store) Exists() bool {
	info, err := os.Stat(filepath.Join(s.Top, Dir))
	return err == nil && info.IsDir()
}

// Folder opens a folder of the work tree so that no name or link leads out of it.
func (s *Store) Folder(dir string) (*os.Root, error) { return safefile.Folder(s.Top, dir) }

// Logs is the folder of the logs, or nil if there is none. The store closes it.
func (s *Store) Logs() (*os.Root, error) {
	if s.logs != nil {
		return s.logs, nil
	}
	logs, err := s.Folder(LogDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the notebook: %w", err)
	}
	s.logs = logs
	return logs, nil
}

// IDs lists the logs in order, without those of private notes.
func (s *Store) IDs() ([]string, error) {
	logs, err := s.Logs()
	if logs == nil {
		return nil, err
	}
	dir, err := logs.Open(".")
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	ids := names[:0]
	for _, name := range names {
		if id, ok := strings.CutSuffix(name, logSuffix); ok && id != "" && !strings.ContainsFunc(id, unicode.IsControl) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids, err
}

// Read gives a note's log, which is empty if there is none.
func (s *Store) Read(id string) ([]byte, error) {
	if s.HoldsPrivately(id) {
		return s.privateLogs()[id], nil
	}
	logs, err := s.Logs()
	if logs == nil {
		return nil, err
	}
	log, err := safefile.Read(logs, LogName(id), MaxLog)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return log, err
}
