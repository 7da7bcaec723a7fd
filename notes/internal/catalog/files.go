package catalog

import (
	"errors"
	"os"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
	"coldstart/gitint/parallel"
	"coldstart/notes/internal/disk"
)

// A note has three versions: of its log in the work tree, of its log in the private notebook, and of its parts.
// Likewise the folders are the two that hold logs, and then the shards.
const (
	logFolders   = 2
	ofParts      = logFolders
	noteVersions = logFolders + 1
)

// files watches the notebook's files. A log can grow in place, so each is looked at on every call.
// Only a person's hand changes a part, so where they are many, only those are looked at whose folder has changed.
type files struct {
	store   *disk.Store
	roots   [logFolders]*os.Root
	logs    [logFolders]watcher
	folders []version
}

// withFiles takes the versions of the folders, before use reads anything in them.
func withFiles(s *disk.Store, use func(*files) error) (err error) {
	f := &files{store: s}
	if f.roots, err = s.LogFolders(); err != nil {
		return err
	}
	for k, root := range f.roots {
		f.logs[k] = watcher{stat: func(string) (status, bool) { return status{}, false }}
		if root != nil {
			dir, err := root.Open(".")
			if err != nil {
				return err
			}
			defer dir.Close()
			f.logs[k] = newWatcher(dir)
		}
		f.folders = append(f.folders, f.logs[k].version("."))
	}
	hasParts := s.HasParts()
	for shard := range disk.Shards {
		if hasParts {
			f.folders = append(f.folders, f.logs[0].version(disk.ShardDir(shard)))
		} else {
			f.folders = append(f.folders, absent)
		}
	}
	return use(f)
}

// listVersion changes whenever a note is added. It is absent if there is no notebook.
func listVersion(s *disk.Store) (v version, err error) {
	err = withFiles(s, func(f *files) error {
		waiting := s.WaitingIDs()
		v = combine(append(f.folders, version(xxhash.Sum64String(strings.Join(waiting, " ")))))
		if f.roots == [logFolders]*os.Root{} && len(waiting) == 0 {
			v = absent
		}
		return nil
	})
	return v, err
}

func (f *files) partsVersion(shard int, names []string) version {
	if len(names) == 0 {
		return absent
	}
	versions := make([]version, len(names))
	for i, name := range names {
		versions[i] = f.logs[0].version(disk.ShardDir(shard) + "/" + name)
	}
	return combine(versions)
}

// versionsOf gives a note's versions. Its shard must have been listed since withFiles began.
func (f *files) versionsOf(id string) [noteVersions]version {
	return [...]version{
		f.logs[0].version(disk.LogName(id)), f.logs[1].version(disk.LogName(id)),
		f.partsVersion(disk.ShardOf(id), f.store.PartsOf(id)),
	}
}

// A survey compares the files with a pack.
type survey struct {
	*files
	*Catalog
	// known holds the pack's versions of the notes, and seen all that were taken now.
	known []byte
	seen  []version
	// changed holds the notes that differ, and changedShards counts the shards that had to be listed.
	changed       map[string]bool
	changedShards int
}

func (c *Catalog) survey(f *files) (*survey, error) {
	s := &survey{files: f, Catalog: c, known: c.pack.Section(versionSection).Bytes(), changed: map[string]bool{}}
	s.seen = append(s.seen, f.folders...)
	knownFolders := c.pack.Section(folderSection).Bytes()
	err := errors.Join(s.checkLogs(), s.checkParts())
	for k, v := range f.folders {
		switch {
		case v.same(versionAt(knownFolders, k)):
		case k < logFolders:
			err = errors.Join(err, s.findNewLogs(k))
		default:
			err = errors.Join(err, s.checkShard(k-logFolders))
		}
	}
	return s, err
}

func (s *survey) knownOf(doc, k int) version { return versionAt(s.known, doc*noteVersions+k) }

func (s *survey) checkLogs() error {
	var logs []int // as places in known
	for i := range s.packed * noteVersions {
		if i%noteVersions != ofParts && versionAt(s.known, i) != absent {
			logs = append(logs, i)
		}
	}
	var trusted [logFolders]bool
	for k := range trusted {
		isUnchanged := s.folders[k].same(versionAt(s.pack.Section(folderSection).Bytes(), k))
		trusted[k] = isUnchanged && s.check == ChangedFolders && len(logs) > disk.ManyParts
	}
	names, versions := s.pack.List(nameSection), make([]version, len(logs))
	err := parallel.Chunks(parallel.Workers(len(logs), 500), len(logs), 100, func(_, from, to int) error {
		for n, i := range logs[from:to] {
			versions[from+n] = versionAt(s.known, i)
			if !trusted[i%noteVersions] {
				versions[from+n] = s.logs[i%noteVersions].version(disk.LogName(names.String(i / noteVersions)))
			}
		}
		return nil
	})
	for n, i := range logs {
		if !versions[n].same(versionAt(s.known, i)) {
			s.changed[strings.Clone(names.String(i/noteVersions))] = true
		}
	}
	s.seen = append(s.seen, versions...)
	return err
}

// watchedParts names the parts of each note, or of none if they are too many to look at on every call.
func watchedParts(s *disk.Store, ids []string) (names cache.ListBuilder) {
	count := 0
	for _, id := range ids {
		count += len(s.PartsOf(id))
		names.AddString(strings.Join(s.PartsOf(id), "\x00"))
	}
	if count > disk.ManyParts {
		return cache.ListBuilder{}
	}
	return names
}

// checkParts finds the parts that were edited in place, which their folder does not show.
func (s *survey) checkParts() error {
	names, parts := s.pack.List(nameSection), s.pack.List(partSection)
	shards, versions := s.pack.Section(shardSection).Bytes(), make([]version, parts.Len())
	err := parallel.Chunks(parallel.Workers(len(versions), 500), len(versions), 100, func(_, from, to int) error {
		for doc := from; doc < to; doc++ {
			versions[doc] = s.partsVersion(int(shards[doc]), splitPaths(parts.At(doc)))
		}
		return nil
	})
	for doc, v := range versions {
		if !v.same(s.knownOf(doc, ofParts)) {
			s.changed[strings.Clone(names.String(doc))] = true
		}
	}
	s.seen = append(s.seen, versions...)
	return err
}

func (s *survey) findNewLogs(k int) error {
	if s.roots[k] == nil {
		return nil
	}
	ids, err := disk.LogsIn(s.roots[k])
	names, doc := s.pack.List(nameSection), 0
	for _, id := range ids {
		for doc < s.packed && names.String(doc) < id {
			doc++
		}
		if doc == s.packed || names.String(doc) != id || s.knownOf(doc, k) == absent {
			s.changed[id], s.seen = true, append(s.seen, s.logs[k].version(disk.LogName(id)))
		}
	}
	return err
}

func (s *survey) checkShard(shard int) error {
	s.changedShards++
	if s.isOutdated() {
		return nil
	}
	parts, err := s.files.store.ListParts(shard)
	names, known := s.pack.List(nameSection), map[string]bool{}
	for doc, home := range s.pack.Section(shardSection).Bytes() {
		if int(home) != shard {
			continue
		}
		id := names.String(doc)
		known[id] = true
		if !s.partsVersion(shard, parts[id]).same(s.knownOf(doc, ofParts)) {
			s.changed[strings.Clone(id)] = true
		}
	}
	for id := range parts {
		if !known[id] {
			s.changed[id] = true
		}
	}
	return err
}

// isOutdated reports whether a rebuild would now repay its cost.
func (s *survey) isOutdated() bool { return max(len(s.changed), 2*s.changedShards) > 8+s.packed/200 }
