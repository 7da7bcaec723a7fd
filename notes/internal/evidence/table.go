package evidence

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
)

const tableVersion = 1

// A table is a map of strings in the cache, of which a reader decodes only what it asks for. What is damaged reads as absent.
type table struct {
	folder  *cache.Folder
	name    string
	pack    *cache.Pack
	changed map[string]string
}

// packName names a pack of this work tree's own.
func (j *Judge) packName(kind string) string {
	return fmt.Sprintf("notes-%s-%016x", kind, xxhash.Sum64String(j.repo.Root))
}

func (j *Judge) openTable(kind string) *table {
	t := &table{folder: j.cache(), name: j.packName(kind), changed: map[string]string{}}
	t.pack, _ = t.folder.Open(t.name, tableVersion)
	return t
}

func (t *table) close() {
	if t.pack != nil {
		t.pack.Close()
		t.pack = nil
	}
}

func (t *table) get(key string) string {
	value, changed := t.changed[key]
	if !changed {
		t.read(func(keys, values cache.List) {
			if i, found := keys.Search(key); found {
				value = strings.Clone(values.String(i))
			}
		})
	}
	return value
}

func (t *table) set(key, value string) {
	if t.get(key) != value {
		t.changed[key] = value
	}
}

func (t *table) read(use func(keys, values cache.List)) {
	if t.pack != nil && cache.Guard(func() error { use(t.pack.List(0), t.pack.List(2)); return nil }) != nil {
		t.close()
	}
}

func (t *table) save() {
	if len(t.changed) == 0 {
		return
	}
	all := map[string]string{}
	t.read(func(keys, values cache.List) {
		for i := range keys.Len() {
			all[strings.Clone(keys.String(i))] = strings.Clone(values.String(i))
		}
	})
	maps.Copy(all, t.changed)
	var keys, values cache.ListBuilder
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if all[key] != "" {
			keys.AddString(key)
			values.AddString(all[key])
		}
	}
	t.folder.Write(t.name, tableVersion, append(keys.Sections(), values.Sections()...)...).Close()
}
