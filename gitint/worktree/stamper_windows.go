package worktree

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const openFlags = os.O_RDONLY

// Stamper takes the stamps of one pass over a work tree. It is safe for concurrent use.
type Stamper struct {
	root  string
	start time.Time
}

// NewStamper begins a pass.
func NewStamper(root string) (*Stamper, error) { return &Stamper{root: root, start: time.Now()}, nil }

// Close ends the pass.
func (s *Stamper) Close() {}

// Stamp takes the stamp of a path below the root; a link stands for itself.
func (s *Stamper) Stamp(path string) Stamp { return s.at(path, windows.FILE_FLAG_OPEN_REPARSE_POINT) }

// Follow takes the stamp of what a path, absolute or below the root, leads to.
func (s *Stamper) Follow(path string) Stamp { return s.at(path, 0) }

// basicInfo is FILE_BASIC_INFO, which has the change time that os.Lstat leaves out.
type basicInfo struct {
	created, accessed, modified, changed windows.Filetime
	attributes, _                        uint32
}

func (s *Stamper) at(path string, flags uint32) Stamp {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.root, path)
	}
	name, err := windows.UTF16PtrFromString(ofAnyLength(path))
	if err != nil {
		return Absent
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	file, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING,
		flags|windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	switch err {
	case nil:
	case windows.ERROR_FILE_NOT_FOUND, windows.ERROR_PATH_NOT_FOUND, windows.ERROR_ACCESS_DENIED:
		return Absent
	default:
		return Unsure
	}
	defer windows.CloseHandle(file)
	basic, identity := new(basicInfo), new(windows.ByHandleFileInformation)
	err = windows.GetFileInformationByHandleEx(file, windows.FileBasicInfo, (*byte)(unsafe.Pointer(basic)), uint32(unsafe.Sizeof(*basic)))
	if err != nil || windows.GetFileInformationByHandle(file, identity) != nil {
		return Unsure
	}
	changed := cmp.Or(basic.changed, basic.modified) // FAT keeps no change time.
	return status{
		changed: changed.Nanoseconds(), modified: basic.modified.Nanoseconds(), mode: uint64(basic.attributes),
		size:  uint64(identity.FileSizeHigh)<<32 | uint64(identity.FileSizeLow),
		inode: uint64(identity.FileIndexHigh)<<32 | uint64(identity.FileIndexLow),
	}.stamp(s.start)
}

// ofAnyLength gives an absolute path in the form that may be longer than MAX_PATH.
func ofAnyLength(path string) string {
	path = filepath.Clean(path)
	if strings.HasPrefix(path, `\\?\`) {
		return path
	} else if share, ok := strings.CutPrefix(path, `\\`); ok {
		return `\\?\UNC\` + share
	}
	return `\\?\` + path
}
