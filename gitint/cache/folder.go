package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/edsrzf/mmap-go"
	"github.com/gofrs/flock"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

const (
	lockSuffix    = ".lock"
	partialPrefix = "partial-"
)

// Folder is where a clone's packs are kept. Where a sandbox forbids writing there, a private temporary folder
// lies over it: packs are read from both, and written to the upper one. With neither, they stay in memory.
type Folder struct {
	writable string // "" if there is no such place
	readable []string
}

// For opens the cache of a repository: in its git folder, or below dir if that is given.
func For(repo *gitint.Repo, dir string) *Folder {
	owner := repo.Root
	if repo.IsGit() {
		owner = repo.CommonDir
	}
	name := fmt.Sprintf("%016x", xxhash.Sum64String(owner))
	folder := new(Folder)
	switch {
	case dir != "":
		folder.readable = []string{filepath.Join(dir, "coldstart-"+name)}
	case repo.IsGit():
		folder.readable = []string{filepath.Join(repo.CommonDir, "coldstart")}
	}
	if len(folder.readable) > 0 && canWrite(folder.readable[0]) {
		folder.writable = folder.readable[0]
	} else if temp := TempPath(); MakeTemp() == nil && canWrite(filepath.Join(temp, name)) {
		folder.writable = filepath.Join(temp, name)
		folder.readable = slices.Insert(folder.readable, 0, folder.writable)
	}
	return folder
}

// canWrite opens a file for writing, because sandboxes refuse that where the permission bits allow it.
func canWrite(dir string) bool {
	probe := filepath.Join(dir, "probe"+lockSuffix)
	file, err := os.OpenFile(probe, os.O_WRONLY|os.O_CREATE, 0o666)
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(dir, 0o777) == nil {
		file, err = os.OpenFile(probe, os.O_WRONLY|os.O_CREATE, 0o666)
	}
	return err == nil && file.Close() == nil
}

// Path is the folder that is written to, or "" if packs stay in memory.
func (f *Folder) Path() string { return f.writable }

// Open maps a pack. The error wraps fs.ErrNotExist, ErrOutdated or ErrDamaged if the pack must be made anew.
func (f *Folder) Open(name string, version uint64) (*Pack, error) {
	for _, dir := range f.readable {
		if file, err := os.Open(filepath.Join(dir, name)); err == nil {
			defer file.Close()
			return f.mapPack(file, name, version)
		}
	}
	return nil, fmt.Errorf("cache file %s: %w", name, fs.ErrNotExist)
}

func (f *Folder) mapPack(file *os.File, name string, version uint64) (*Pack, error) {
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("%w %s: %w", ErrDamaged, name, err)
	}
	pack, err := parsePack(name, data, named(version, name))
	if err != nil {
		_ = data.Unmap()
		return nil, err
	}
	pack.release = func() error {
		defer f.removeSetAside()
		return data.Unmap()
	}
	return pack, nil
}

// named ties a version to a file name, so that no pack passes for another.
func named(version uint64, name string) uint64 { return version ^ xxhash.Sum64String(name) }

// Write stores a pack under a name, in one step, and opens it. If it cannot be stored, as on a full disk,
// the pack stays in memory: a cache that is lost costs only time.
func (f *Folder) Write(name string, version uint64, sections ...[]byte) *Pack {
	if f.writable != "" {
		if pack, err := f.store(name, version, sections); err == nil {
			return pack
		}
	}
	return InMemory(name, sections...)
}

func (f *Folder) store(name string, version uint64, sections [][]byte) (*Pack, error) {
	file, err := os.CreateTemp(f.writable, partialPrefix)
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(writePack(file, named(version, name), sections), file.Close()); err != nil {
		return nil, err
	}
	// Mapped before the rename, so that it is this pack and not a later writer's.
	file, err = os.Open(file.Name())
	if err != nil {
		return nil, err
	}
	pack, err := f.mapPack(file, name, version)
	err = errors.Join(err, file.Close())
	if err == nil {
		// ext4 flushes a file that is renamed over another, which takes longer than a whole query.
		// A reader that finds no pack meanwhile waits for the writer's lock, or makes its own.
		f.Remove(name)
		err = safefile.Patiently(func() error { return os.Rename(file.Name(), filepath.Join(f.writable, name)) })
	}
	if err != nil {
		pack.Close()
		return nil, err
	}
	return pack, nil
}

// Discard gives up the packs whose names begin with prefix, those in a read-only layer too.
func (f *Folder) Discard(prefix string) {
	for _, file := range f.Files(prefix) {
		f.Remove(file.Name())
	}
	f.readable = slices.DeleteFunc(f.readable, func(dir string) bool { return dir != f.writable })
}

// Files lists the files whose names begin with prefix, the newest first.
func (f *Folder) Files(prefix string) []fs.FileInfo {
	var files []fs.FileInfo
	for _, dir := range f.readable {
		entries, _ := os.ReadDir(dir) // a folder that cannot be listed holds nothing for us
		for _, entry := range entries {
			same := func(file fs.FileInfo) bool { return file.Name() == entry.Name() }
			if !strings.HasPrefix(entry.Name(), prefix) || slices.ContainsFunc(files, same) {
				continue
			}
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
				files = append(files, info)
			}
		}
	}
	slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

// RemoveAbandoned deletes what killed writers left half written.
func (f *Folder) RemoveAbandoned() {
	for _, file := range f.Files(partialPrefix) {
		if time.Since(file.ModTime()).Abs() > 10*time.Minute {
			f.Remove(file.Name())
		}
	}
}

// Lock takes the named writers' lock, which ends with the process at the latest. Without wait, it gives false
// at once if another holds it. Locks only save work, so where they cannot be had the caller goes on without.
func (f *Folder) Lock(name string, wait bool) (unlock func(), ok bool) {
	if f.writable == "" {
		return func() {}, true
	}
	lock := flock.New(filepath.Join(f.writable, name+lockSuffix))
	if wait {
		_ = lock.Lock()
	} else if held, err := lock.TryLock(); err == nil && !held {
		return nil, false
	}
	return func() { _ = lock.Close() }, true
}
