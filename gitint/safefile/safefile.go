// Package safefile reads and writes in a work tree whose links and sizes were chosen by whoever made the repository.
// It serves the packages of this module.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// partialMark lies between a file's name and the random end of the name under which it is being written.
const partialMark = ".coldstart-partial-"

// Folder opens a folder of ours below top. No part of its path may be a link, not even one that stays below top:
// that could turn our writes and deletions on the user's source, or on git's folder.
func Folder(top, dir string) (*os.Root, error) {
	if err := refuseLinks(top, dir); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.OpenRoot(dir)
}

// MakeFolder is Folder for one that may not exist yet.
func MakeFolder(top, dir string) (*os.Root, error) {
	if err := refuseLinks(top, dir); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Join(top, dir), 0o777); err != nil {
		return nil, err
	}
	return Folder(top, dir)
}

func refuseLinks(top, dir string) error {
	for ; dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(filepath.Join(top, dir)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link; coldstart keeps its files only in real folders", dir)
		}
	}
	return nil
}

// Read gives a regular file of at most that many bytes, through no link that leaves the folder.
func Read(folder *os.Root, name string, most int64) ([]byte, error) {
	info, err := folder.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > most:
		return nil, fmt.Errorf("it is over %d MB", most>>20)
	}
	return folder.ReadFile(name)
}

// ReadBelow is Read for a path from the top of a work tree.
func ReadBelow(top, name string, most int64) ([]byte, error) {
	root, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return Read(root, name, most)
}

// Replace gives a file of the folder its content in one step, so that neither a kill nor a full disk leaves it half
// written. A file that exists keeps its mode; a link is replaced, not followed.
func Replace(folder *os.Root, name string, content []byte, mode fs.FileMode) error {
	for {
		partial := name + partialMark + rand.Text()
		err := writeLike(folder, partial, name, content, mode)
		if err == nil {
			err = Patiently(func() error { return folder.Rename(partial, name) })
			if errors.Is(err, fs.ErrNotExist) {
				continue // Another writer of this file has finished, and has cleared up.
			}
		}
		if err != nil {
			_ = folder.Remove(partial)
			return &fs.PathError{Op: "write", Path: filepath.Join(folder.Name(), name), Err: cause(err)}
		}
		removePartials(folder, name)
		return nil
	}
}

// ReplaceAt is Replace for a path whose links are known to be harmless.
func ReplaceAt(file string, content []byte, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	folder, err := os.OpenRoot(filepath.Dir(file))
	if err != nil {
		return err
	}
	defer folder.Close()
	return Replace(folder, filepath.Base(file), content, mode)
}

func writeLike(folder *os.Root, name, model string, content []byte, mode fs.FileMode) error {
	file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if info, statErr := folder.Lstat(model); statErr == nil && info.Mode().IsRegular() {
		err = file.Chmod(info.Mode())
	}
	if err == nil {
		_, err = file.Write(content)
	}
	if err == nil {
		err = file.Sync()
	}
	return cmp.Or(err, file.Close())
}

// removePartials deletes what killed writers of a file left behind.
func removePartials(folder *os.Root, name string) {
	entries, _ := fs.ReadDir(folder.FS(), ".") // The file itself is written, whatever happens here.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+partialMark) {
			_ = folder.Remove(entry.Name())
		}
	}
}

// cause drops the partial file's name from an error.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }
