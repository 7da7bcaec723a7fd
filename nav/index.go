// Package nav answers which files matter for a task, what a file is, and who uses it, from an index that is
// checked against the disk on every call.
package nav

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/store"
	"coldstart/nav/internal/terms"
)

// ErrNotReady says that the index needs more work than Options.NoWait allows.
var ErrNotReady = store.ErrNotReady

// Options say how the index is kept.
type Options struct {
	Binary   string // the coldstart program, which parses in child processes
	CacheDir string // in place of the repository's git folder
	Progress func(done, total int)
	NoWait   bool // fail with ErrNotReady rather than wait for a first index, a large change or another writer
	Anew     bool // first discard the whole cache of the clone
}

// Index is a worktree at one moment. It is not safe for concurrent use. What its methods return stays valid.
type Index struct {
	store    *store.Store
	files    *store.Snapshot
	resolved *resolve.Resolver
}

// Read brings the index up to date, and calls use with it. If the cache proves damaged, it is rebuilt and use is called again.
func Read(repo *gitint.Repo, options Options, use func(*Index) error) error {
	return withStore(repo, options, func(s *store.Store) error {
		files, err := s.Current()
		if err != nil {
			return err
		}
		return use(&Index{store: s, files: files})
	})
}

// Ask is Read for a quick question that changes nothing and runs no git. It may first be put to an index that proves out of date.
func Ask[T any](repo *gitint.Repo, options Options, question func(*Index) (T, error)) (answer T, err error) {
	err = withStore(repo, options, func(s *store.Store) error {
		var failure error
		err := s.Ask(func(files *store.Snapshot) { answer, failure = question(&Index{files: files}) })
		return cmp.Or(err, failure)
	})
	return answer, err
}

func withStore(repo *gitint.Repo, options Options, use func(*store.Store) error) error {
	if !repo.IsGit() && isHomeOrRoot(repo.Root) {
		return fmt.Errorf("%s is a home or root folder, not a project; run coldstart in a project, or name one with --root", repo.Root)
	}
	s := &store.Store{
		Repo: repo, Folder: cache.For(repo, options.CacheDir),
		Binary: options.Binary, Progress: options.Progress, NoWait: options.NoWait,
	}
	defer s.Close()
	if options.Anew {
		s.Folder.Discard("")
	}
	attempt := func() error { return use(s) }
	err := cache.Guard(attempt)
	if !errors.Is(err, cache.ErrDamaged) {
		return err
	}
	if err := s.Repair(err); err != nil {
		return err
	}
	return cache.Guard(attempt)
}

func isHomeOrRoot(folder string) bool {
	home, _ := os.UserHomeDir()
	return filepath.Dir(folder) == folder || isSameFolder(folder, home)
}

func isSameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Fingerprint changes whenever an answer could: with any path, any file's text, or the history.
func (x *Index) Fingerprint() string { return fmt.Sprintf("%016x", x.files.Fingerprint()) }

// Terms gives the terms under which a text is indexed, in order and with repeats: the stemmed words of each
// identifier, and for a compound each pair of them and the whole.
func Terms(text string) []string { return terms.Of(text) }

// NameHolds reports whether a name has all the words of another, in any spelling: get_user_name holds UserName.
func NameHolds(name, part string) bool {
	held := terms.Of(name)
	return !slices.ContainsFunc(terms.Stems(nil).Split(part, terms.Split{}).Words, func(word string) bool { return !slices.Contains(held, word) })
}

func (x *Index) resolver() *resolve.Resolver {
	if x.resolved == nil {
		x.resolved = resolve.New(x.files)
		x.resolved.Concurrent = true
	}
	return x.resolved
}

// path copies a file's path out of the mapped cache.
func (x *Index) path(file int) string { return strings.Clone(x.files.Path(file)) }

// indexed finds a file that has text.
func (x *Index) indexed(path string) (int, bool) {
	file, ok := x.files.Lookup(path)
	return file, ok && x.files.Rows()[file].Skip == store.Indexed
}
