package catalog

import (
	"encoding/binary"
	"os"
	"time"

	"github.com/cespare/xxhash/v2"
)

type status struct {
	size, modified, changed int64
	inode                   uint64
}

// A version is a hash of a file's size, times and inode. It changes whenever the file, or the list of a folder, does.
type version uint64

const (
	// unsettled is the version of a file changed so lately that another change might not show.
	// It equals no version, not even itself.
	unsettled version = iota
	absent
)

func (v version) same(other version) bool { return v == other && v != unsettled }

// A watcher gives the versions of the files in one folder.
type watcher struct {
	stat func(name string) (status, bool)
	now  int64
}

func newWatcher(dir *os.File) watcher { return watcher{statAt(dir), time.Now().UnixNano()} }

func (w watcher) version(name string) version {
	found, ok := w.stat(name)
	if !ok {
		return absent
	}
	tick := 20 * time.Millisecond
	if found.changed%int64(time.Second) == 0 {
		tick = 2 * time.Second // The file system keeps whole seconds, or even ones.
	}
	if time.Duration(w.now-found.changed).Abs() < tick {
		return unsettled
	}
	var data [32]byte
	for i, n := range [...]uint64{uint64(found.size), found.inode, uint64(found.modified), uint64(found.changed)} {
		binary.LittleEndian.PutUint64(data[8*i:], n)
	}
	return max(version(xxhash.Sum64(data[:])), absent+1)
}

func encodeVersions(versions ...version) []byte {
	data := make([]byte, 0, 8*len(versions))
	for _, s := range versions {
		data = binary.LittleEndian.AppendUint64(data, uint64(s))
	}
	return data
}

func versionAt(data []byte, i int) version { return version(binary.LittleEndian.Uint64(data[8*i:])) }
