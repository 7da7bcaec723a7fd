package nav

import (
	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/nav/internal/store"
)

// ReadLast calls use with the index as the last call left it, which may be behind the disk. It never sweeps,
// builds or repairs: with no index, the error is ErrNotReady.
func ReadLast(repo *gitint.Repo, options Options, use func(*Index) error) error {
	s := &store.Store{Repo: repo, Folder: cache.For(repo, options.CacheDir)}
	defer s.Close()
	return cache.Guard(func() error {
		files, err := s.Last()
		if err != nil {
			return err
		}
		return use(&Index{store: s, files: files})
	})
}
