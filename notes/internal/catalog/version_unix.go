//go:build unix

package catalog

import (
	"os"

	"golang.org/x/sys/unix"
)

// statAt asks by the open folder, which spares the kernel a walk from the root for each of many files.
func statAt(dir *os.File) func(name string) (status, bool) {
	fd := int(dir.Fd())
	return func(name string) (status, bool) {
		var s unix.Stat_t
		if unix.Fstatat(fd, name, &s, 0) != nil {
			return status{}, false
		}
		return status{size: s.Size, inode: uint64(s.Ino), modified: s.Mtim.Nano(), changed: s.Ctim.Nano()}, true
	}
}
