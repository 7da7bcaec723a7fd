//go:build !unix

package worktree

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const openFlags = os.O_RDONLY

// Stamper takes the stamps of one pass over a work tree. It is safe for concurrent use.
// Windows shows no change time here, so an edit that puts back both size and time goes unseen.
type Stamper struct {
	root  string
	start time.Time
}

// NewStamper begins a pass.
func NewStamper(root string) (*Stamper, error) { return &Stamper{root: root, start: time.Now()}, nil }

// Close ends the pass.
func (s *Stamper) Close() {}

// Stamp takes the stamp of a path below the root; a link stands for itself.
func (s *Stamper) Stamp(path string) Stamp { return s.at(path, os.Lstat) }

// Follow takes the stamp of what a path, absolute or below the root, leads to.
func (s *Stamper) Follow(path string) Stamp { return s.at(path, os.Stat) }

func (s *Stamper) at(path string, stat func(string) (fs.FileInfo, error)) Stamp {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.root, path)
	}
	info, err := stat(path)
	if err != nil {
		return Absent
	}
	modified := info.ModTime().UnixNano()
	return status{changed: modified, modified: modified, size: uint64(info.Size()), mode: uint64(info.Mode())}.stamp(s.start)
}
