//go:build unix

package worktree

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// openFlags keep a read from following a link, and from waiting on a pipe.
const openFlags = os.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK

// Stamper takes the stamps of one pass over a work tree. It is safe for concurrent use.
type Stamper struct {
	root  int
	start time.Time
}

// NewStamper begins a pass. Paths are taken from an open root, which spares the kernel the way there.
func NewStamper(root string) (*Stamper, error) {
	fd, err := unix.Open(root, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: root, Err: err}
	}
	return &Stamper{root: fd, start: time.Now()}, nil
}

// Close ends the pass.
func (s *Stamper) Close() { _ = unix.Close(s.root) }

// Stamp takes the stamp of a path below the root; a link stands for itself.
func (s *Stamper) Stamp(path string) Stamp { return s.at(path, unix.AT_SYMLINK_NOFOLLOW) }

// Follow takes the stamp of what a path, absolute or below the root, leads to.
func (s *Stamper) Follow(path string) Stamp { return s.at(path, 0) }

func (s *Stamper) at(path string, flags int) Stamp {
	var st unix.Stat_t
	switch err := fstatat(s.root, path, &st, flags); err {
	case nil:
		return status{st.Ctim.Nano(), st.Mtim.Nano(), uint64(st.Size), st.Ino, uint64(st.Mode)}.stamp(s.start)
	case unix.ENOENT, unix.ENOTDIR, unix.EACCES:
		return Absent
	}
	return Unsure
}
