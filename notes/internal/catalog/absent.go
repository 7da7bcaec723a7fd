package catalog

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/notes/internal/disk"
)

// A watch is a pack that lists the anchored files by folder, with those that were absent. A file can vanish or return
// only by a change to its folder, so the folders' versions are enough to keep that list current.
const (
	watchPrefix  = "notes-watch-"
	watchVersion = 1
	// maxRechecked is how many files of changed folders are looked at before the watch is stored anew.
	maxRechecked = 64
)

// The sections of a watch. The last three are lists with one item per folder.
const (
	basisSection      = 0 // the versions of the logs' folder and of the logs
	dirVersionSection = 1
	dirSection        = 2
	anchoredSection   = 4
	absentSection     = 6
)

var errOutdatedWatch = errors.New("the notebook has changed")

// A workTree has a file only under the path that git gives it.
type workTree struct {
	watcher
	speller *gitint.Speller
}

// Absent lists the anchored paths that are not in the work tree at top. It opens the catalog only if it must.
// With fileNotesOnly it may miss the paths of flows and lessons, and in exchange looks at no log: a file note's path
// is fixed by its id, so new ones always change a folder of the notebook.
func Absent(top string, s *disk.Store, folder *cache.Folder, open func() (*Catalog, error), fileNotesOnly bool) ([]string, error) {
	logsVersion, err := listVersion(s)
	if err != nil || logsVersion == absent {
		return nil, err
	}
	dir, err := os.Open(top)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	tree, name := workTree{newWatcher(dir), s.Speller}, fmt.Sprintf("%s%016x", watchPrefix, xxhash.Sum64String(top))

	var c *Catalog
	if !fileNotesOnly {
		if c, err = open(); err != nil {
			return nil, err
		}
	}
	if pack, err := folder.Open(name, watchVersion); err == nil {
		defer pack.Close()
		var gone []string
		if cache.Guard(func() (err error) {
			basis := pack.Section(basisSection).Bytes()
			if !logsVersion.same(versionAt(basis, 0)) || c != nil && !c.state.same(versionAt(basis, 1)) {
				return errOutdatedWatch
			}
			gone, err = recheck(pack, tree)
			return err
		}) == nil {
			return gone, nil
		}
	}
	if c, err = open(); err != nil {
		return nil, err
	}
	gone, sections := watch(c.Anchored(), tree)
	folder.Write(name, watchVersion, append([][]byte{encodeVersions(logsVersion, c.state)}, sections...)...).Close()
	return gone, nil
}

// Anchored lists the paths at which notes have claims, in order.
func (c *Catalog) Anchored() []string { return slices.Compact(slices.Sorted(slices.Values(c.paths()))) }

func recheck(pack *cache.Pack, tree workTree) (gone []string, err error) {
	dirs, versions, rechecked := pack.List(dirSection), pack.Section(dirVersionSection).Bytes(), 0
	for i := range dirs.Len() {
		if tree.version(dirs.String(i)).same(versionAt(versions, i)) {
			gone = append(gone, splitPaths(pack.List(absentSection).At(i))...)
			continue
		}
		anchored := splitPaths(pack.List(anchoredSection).At(i))
		rechecked += len(anchored)
		if rechecked > maxRechecked && tree.version(dirs.String(i)) != unsettled {
			return nil, errOutdatedWatch
		}
		gone = append(gone, absentOf(anchored, tree)...)
	}
	return gone, nil
}

func watch(paths []string, tree workTree) (gone []string, sections [][]byte) {
	byDir := map[string][]string{}
	for _, p := range paths {
		if filepath.IsLocal(p) && !strings.Contains(p, "\x00") {
			byDir[path.Dir(p)] = append(byDir[path.Dir(p)], p)
		}
	}
	var versions []version
	var dirs, anchored, missing cache.ListBuilder
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		versions = append(versions, tree.version(dir))
		absentHere := absentOf(byDir[dir], tree)
		gone = append(gone, absentHere...)
		dirs.AddString(dir)
		anchored.AddString(strings.Join(byDir[dir], "\x00"))
		missing.AddString(strings.Join(absentHere, "\x00"))
	}
	return gone, slices.Concat([][]byte{encodeVersions(versions...)}, dirs.Sections(), anchored.Sections(), missing.Sections())
}

func absentOf(paths []string, tree workTree) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { _, there := tree.stat(p); return there && !tree.speller.IsLoose(p) })
}

func splitPaths(joined []byte) []string {
	return strings.FieldsFunc(string(joined), func(r rune) bool { return r == 0 })
}
