// Package ops has what all operations share: the workspace, its index and notebook, results, and the one rule for a
// typed path. The operations themselves are in the packages below it.
package ops

import (
	"cmp"

	"coldstart/cmd/internal/ops/text"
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
	// Spell names arguments in answers and errors. A door other than the command line sets it.
	Spell text.Spelling

	Repo    *gitint.Repo
	Dir     string
	Options Options
}

// Open finds the repository that holds dir.
func Open(dir string, options Options) (*Workspace, error) {
	repo, err := gitint.Open(dir)
	if err != nil {
		return nil, err
	}
	options.Binary = cmp.Or(options.Binary, "coldstart")
	return &Workspace{Repo: repo, Dir: dir, Options: options}, nil
}

func (w *Workspace) cache() *cache.Folder { return cache.For(w.Repo, w.Options.CacheDir) }

// Operations is the shape of each package's set of operations, so that a door can call any of them on a workspace.
type Operations interface{ ~struct{ *Workspace } }
