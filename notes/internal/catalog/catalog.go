// Package catalog finds notes by word, path and name without reading every log. It is a mapped pack, checked on each
// call against the files' versions; the few notes that differ are read again, and the pack is rebuilt once they are many.
package catalog

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
	"coldstart/gitint/parallel"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
)

// layout changes with the sections, and with what entryOf makes of a note.
const layout = "8"

// The sections of the pack. Each has one item per note, in the order of their ids, except the first and the terms.
const (
	folderSection = iota // the versions of the folders, and then one of all the files
	versionSection
	shardSection
	factSection
	nameSection // a list, which takes two
	_
	partSection // a list of the names of each note's parts, joined by NULs; see watchedParts
	_
	termSection
)

const (
	packPrefix = "notes-catalog-"
	// unusedLife is how long the packs of a notebook outlast its last rebuild, since its worktree may be gone.
	unusedLife = 30 * 24 * time.Hour
)

// A Catalog is the notebook's index at one moment. Its documents are numbered: those of the pack, then those read since.
type Catalog struct {
	store *disk.Store
	cache *cache.Folder
	terms func(text string) []string
	name  string
	check Check

	pack     *cache.Pack
	packed   int
	facts    []byte
	replaced map[int]bool
	recent   []entry
	recentBy cache.TermsBuilder
	recentAt map[string]int
	// state changes whenever a log does.
	state         version
	localVersions []version
}

// A Check says how closely the catalog is compared with the files.
type Check int

const (
	// EveryLog sees any change.
	EveryLog Check = iota
	// ChangedFolders, where logs are many, passes over those whose folder is unchanged. Our writes and git's change
	// the folder; an editor or an older program that writes a log in place does not.
	ChangedFolders
)

// Open brings the catalog up to date. terms splits text into what is searched.
func Open(s *disk.Store, folder *cache.Folder, terms func(string) []string, check Check) (*Catalog, error) {
	c := &Catalog{store: s, cache: folder, terms: terms, check: check}
	c.name = fmt.Sprintf("%s%016x", packPrefix, xxhash.Sum64String(s.Top))
	var err error
	c.pack, err = folder.Open(c.name, c.packVersion())
	if err == nil {
		current := false
		err = cache.Guard(func() (err error) {
			current, err = c.refresh()
			return err
		})
		if err == nil && current {
			return c, nil
		}
	}
	if err := c.rebuild(); err != nil {
		return nil, err
	}
	return c, nil
}

// Close unmaps the pack.
func (c *Catalog) Close() { c.pack.Close() }

// State changes whenever a note does. It is 0 while a change is too recent for the next one to show.
func (c *Catalog) State() uint64 { return uint64(c.state) }

// Discard deletes every notebook's catalog, so that no word of an erased note remains.
func Discard(folder *cache.Folder) {
	folder.Discard(packPrefix)
	folder.Discard(watchPrefix)
}

// packVersion lets a change to the splitting or stemming of words outdate the pack.
func (c *Catalog) packVersion() uint64 {
	const sample = "the HTTPServer is parsing user_names2 of café a/b.py, retried and running quickly"
	return xxhash.Sum64String(layout + strings.Join(c.terms(sample), " "))
}

func (c *Catalog) adopt() {
	c.facts = c.pack.Section(factSection).Bytes()
	c.packed = len(c.facts) / 4
	c.replaced, c.recent, c.recentBy, c.recentAt = map[int]bool{}, nil, cache.TermsBuilder{}, map[string]int{}
	// Private notes and waiting records are few, and are read on each call. So no pack holds the words of a private note.
	c.localVersions = nil
	for _, id := range append(c.store.PrivateIDs(), c.store.WaitingIDs()...) {
		log, _ := c.store.Read(id)
		c.replace(c.read(id))
		c.localVersions = append(c.localVersions, version(xxhash.Sum64(log)))
	}
}

// refresh reads the notes that differ from the pack, and gives false if a rebuild would now repay its cost.
func (c *Catalog) refresh() (current bool, err error) {
	c.adopt()
	err = withFiles(c.store, func(f *files) error {
		if c.isTrusted(f) {
			c.state, current = c.stateWith(c.packedVersion(f)), true
			return nil
		}
		found, err := c.survey(f)
		if err != nil || found.isOutdated() {
			return err
		}
		for _, id := range slices.Sorted(maps.Keys(found.changed)) {
			c.replace(c.read(id))
		}
		c.state, current = c.stateWith(combine(found.seen)), true
		return nil
	})
	return current, err
}

// isTrusted reports whether the folders alone vouch for the pack.
func (c *Catalog) isTrusted(f *files) bool {
	known := c.pack.Section(folderSection).Bytes()
	for k, v := range f.folders {
		if !v.same(versionAt(known, k)) {
			return false
		}
	}
	return c.check == ChangedFolders && c.packed > disk.ManyParts && c.packedVersion(f) != unsettled
}

func (c *Catalog) packedVersion(f *files) version {
	return versionAt(c.pack.Section(folderSection).Bytes(), len(f.folders))
}

func (c *Catalog) stateWith(ofFiles version) version {
	return combine(append([]version{ofFiles}, c.localVersions...))
}

func combine(versions []version) version {
	for _, s := range versions {
		if s == unsettled {
			return unsettled
		}
	}
	return version(xxhash.Sum64(encodeVersions(versions...)))
}

func (c *Catalog) read(id string) entry {
	log, err := c.store.Read(id)
	note, warnings := fold.Log(id, log)
	e := entryOf(id, note, c.terms)
	if err != nil || len(fold.Losses(warnings)) > 0 {
		e.counts[damagedKey] = 1
	}
	return e
}

// Update makes the catalog know a note as it now is; nil means that there is none.
func (c *Catalog) Update(id string, note *fold.Note) {
	c.guarded(func() { c.replace(entryOf(id, note, c.terms)) })
}

func (c *Catalog) replace(e entry) {
	doc, known := c.pack.List(nameSection).Search(e.id)
	if later, ok := c.recentAt[e.id]; ok {
		doc, known = later, true
	}
	if known {
		c.replaced[doc] = true
	}
	c.recentAt[e.id] = c.packed + len(c.recent)
	for term, count := range e.counts {
		c.recentBy.Add(term, c.recentAt[e.id], count)
	}
	c.recent = append(c.recent, entry{id: e.id, facts: e.facts})
}

func (c *Catalog) rebuild() error {
	c.pack.Close()
	return withFiles(c.store, func(f *files) error {
		ids, err := c.store.IDs()
		if err != nil {
			return err
		}
		versions, entries := make([][noteVersions]version, len(ids)), make([]entry, len(ids))
		err = parallel.Chunks(parallel.Workers(len(ids), 50), len(ids), 1, func(_, i, _ int) error {
			versions[i] = f.versionsOf(ids[i])
			entries[i] = c.read(ids[i])
			return nil
		})
		if err != nil {
			return err
		}
		var encoded, shards, facts []byte
		var names cache.ListBuilder
		terms := cache.TermsBuilder{}
		for doc, e := range entries {
			encoded, shards = append(encoded, encodeVersions(versions[doc][:]...)...), append(shards, byte(disk.ShardOf(e.id)))
			facts = binary.LittleEndian.AppendUint32(facts, uint32(e.facts))
			names.AddString(e.id)
			for term, count := range e.counts {
				terms.Add(term, doc, count)
			}
		}
		parts := watchedParts(c.store, ids)
		seen := slices.Clone(f.folders)
		for _, v := range versions {
			seen = append(seen, slices.DeleteFunc(v[:logFolders], func(v version) bool { return v == absent })...)
		}
		for doc := range parts.Len() {
			seen = append(seen, versions[doc][ofParts])
		}
		sections := [][]byte{encodeVersions(append(f.folders, combine(seen))...), encoded, shards, facts}
		sections = slices.Concat(sections, names.Sections(), parts.Sections(), terms.Sections())
		c.pack = c.cache.Write(c.name, c.packVersion(), sections...)
		c.adopt()
		c.state = c.stateWith(combine(seen))
		for _, file := range c.cache.Files("notes-") {
			if time.Since(file.ModTime()) > unusedLife {
				c.cache.Remove(file.Name())
			}
		}
		return nil
	})
}

// guarded runs read, and once more on a new pack if it meets damage. read must start afresh each time.
func (c *Catalog) guarded(read func()) {
	if cache.Guard(func() error { read(); return nil }) == nil {
		return
	}
	if c.rebuild() != nil {
		c.pack = cache.InMemory(c.name, make([][]byte, termSection+4)...)
		c.adopt()
	}
	read()
}
