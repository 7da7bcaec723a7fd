//go:build !unix

package catalog

import (
	"os"
	"path/filepath"
)

func statAt(dir *os.File) func(name string) (status, bool) {
	return func(name string) (status, bool) {
		info, err := os.Stat(filepath.Join(dir.Name(), name))
		if err != nil {
			return status{}, false
		}
		return status{size: info.Size(), modified: info.ModTime().UnixNano(), changed: info.ModTime().UnixNano()}, true
	}
}
