// Package sdk is coldstart for Go programs. Each operation is a method of Workspace that takes a request and
// gives a result; the command line, MCP and the hooks call the same methods.
package sdk

import (
	"cmp"

	"coldstart/gitint"
	"coldstart/gitint/cache"
)

// Options adjust a Workspace. The zero value serves.
type Options struct {
	// Binary is the coldstart program that parses source in child processes. The default is "coldstart" on PATH.
	Binary string
	// CacheDir holds the index in place of the repository's git folder.
	CacheDir string
	// Progress is told how many files have been read while the index is built.
	Progress func(done, total int)
	// NoWait makes an operation fail with ErrIndexNotReady rather than wait for much of the index to be built.
	NoWait bool
}

// Workspace is a repository, or a plain folder. It holds nothing open, and each operation sees the files as
// they are at that moment.
type Workspace struct {
	repo    *gitint.Repo
	dir     string
	options Options
}

// Open finds the repository that holds dir.
func Open(dir string, options Options) (*Workspace, error) {
	repo, err := gitint.Open(dir)
	if err != nil {
		return nil, err
	}
	options.Binary = cmp.Or(options.Binary, "coldstart")
	return &Workspace{repo: repo, dir: dir, options: options}, nil
}

// Repo is the repository.
func (w *Workspace) Repo() *gitint.Repo { return w.repo }

func (w *Workspace) cache() *cache.Folder { return cache.For(w.repo, w.options.CacheDir) }
