package cache

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"coldstart/gitint/safefile"
)

// setAsideDir holds the removed packs that are still mapped. Windows lets such a file be renamed, but neither
// deleted nor replaced.
const setAsideDir = "removed"

// deleteFile is a variable so that tests can give it Windows' rule.
var deleteFile = os.Remove

// Remove takes a pack away, and frees its name. Readers that have it open keep it.
func (f *Folder) Remove(name string) {
	if f.writable == "" {
		return
	}
	file := filepath.Join(f.writable, name)
	// Windows may also accept the deletion, and keep the name taken until the last reader is gone.
	if runtime.GOOS != "windows" {
		if err := deleteFile(file); err == nil || errors.Is(err, fs.ErrNotExist) {
			return
		}
	}
	defer f.removeSetAside()
	// One that is left behind is tried again by the next clean-up.
	aside := filepath.Join(f.writable, setAsideDir)
	_ = os.Mkdir(aside, 0o777)
	_ = safefile.Patiently(func() error { return os.Rename(file, filepath.Join(aside, rand.Text())) })
}

// removeSetAside follows each closing of a pack, so the last reader of a removed one deletes it.
func (f *Folder) removeSetAside() {
	if f.writable == "" {
		return
	}
	aside := filepath.Join(f.writable, setAsideDir)
	entries, _ := os.ReadDir(aside) // Most systems never need the folder.
	for _, entry := range entries {
		_ = deleteFile(filepath.Join(aside, entry.Name()))
	}
}
