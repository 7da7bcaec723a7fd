package meaning

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
	"coldstart/notes"
)

const layout = 1

// The sections of a pack, which has a row for each note.
const (
	versionSection = iota
	hashSection
	vectorSection
	idSection // a list, which takes two
)

// A table is the vectors of one worktree's notes, from one model.
type table struct {
	// version is the notebook's when the table was complete, and otherwise 0.
	version uint64
	rows    []row
}

type row struct {
	id string
	// hash is that of the text, by which the vector is found again in any worktree.
	hash   uint64
	vector []float32
}

// textOf is what stands for a note: its names and its prose.
func textOf(note *notes.Note) string {
	names, _, prose := notes.SearchFields(note)
	var lines []string
	for _, line := range slices.Concat(names, prose) {
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// modelPrefix begins the names of a model's packs. Servers may use one name for different models.
func (e *endpoint) modelPrefix() string {
	return fmt.Sprintf("%s%016x-", notes.VectorsPrefix, xxhash.Sum64String(e.String()+" "+e.model))
}

// loadTable gives an empty table for a pack that is missing or damaged.
func loadTable(folder *cache.Folder, name string) (t table) {
	pack, err := folder.Open(name, layout)
	if err != nil {
		return t
	}
	defer pack.Close()
	err = cache.Guard(func() error {
		t.version = binary.LittleEndian.Uint64(pack.Section(versionSection).Bytes())
		vectors := slices.Clone(cache.Rows[float32](pack.Section(vectorSection)))
		hashes, ids := cache.Rows[uint64](pack.Section(hashSection)), pack.List(idSection)
		for i, hash := range hashes {
			size := len(vectors) / len(hashes)
			t.rows = append(t.rows, row{strings.Clone(ids.String(i)), hash, vectors[i*size : (i+1)*size]})
		}
		return nil
	})
	if err != nil {
		return table{}
	}
	return t
}

func (t table) save(folder *cache.Folder, name string) {
	var hashes []uint64
	var vectors []float32
	var ids cache.ListBuilder
	for _, r := range t.rows {
		hashes, vectors = append(hashes, r.hash), append(vectors, r.vector...)
		ids.AddString(r.id)
	}
	sections := [][]byte{binary.LittleEndian.AppendUint64(nil, t.version), cache.RowBytes(hashes), cache.RowBytes(vectors)}
	folder.Write(name, layout, append(sections, ids.Sections()...)...).Close()
}

// fits reports whether the table's vectors have that many dimensions. They have not, once the server's model is swapped.
func (t table) fits(dimensions int) bool {
	return len(t.rows) == 0 || len(t.rows[0].vector) == dimensions
}
