package cache

import (
	"encoding/binary"
	"sort"
	"unsafe"
)

// ListBuilder collects byte strings, and gives the two sections that Pack.List reads.
type ListBuilder struct {
	ends, data []byte
}

// Add appends an item.
func (b *ListBuilder) Add(item []byte) { b.AddString(View(item)) }

// AddString appends an item.
func (b *ListBuilder) AddString(item string) {
	b.data = append(b.data, item...)
	b.ends = binary.LittleEndian.AppendUint32(b.ends, uint32(len(b.data)))
}

// Grow makes room for that many more bytes of items.
func (b *ListBuilder) Grow(bytes int) {
	b.data = append(make([]byte, 0, len(b.data)+bytes), b.data...)
}

// Len is the number of items.
func (b *ListBuilder) Len() int { return len(b.ends) / 4 }

// Sections gives the list's two sections.
func (b *ListBuilder) Sections() [][]byte { return [][]byte{b.ends, b.data} }

// List is an array of byte strings in a pack.
type List struct {
	ends, data Section
}

// List reads the list whose two sections begin at that one.
func (p *Pack) List(section int) List { return List{p.Section(section), p.Section(section + 1)} }

// Len is the number of items.
func (l List) Len() int { return l.ends.Len() / 4 }

// Size is the number of bytes in all items.
func (l List) Size() int { return l.data.Len() }

// At gives item i, which is valid until the pack is closed.
func (l List) At(i int) []byte {
	if i == 0 {
		return l.data.Slice(0, int(l.ends.Uint32(0)))
	}
	bounds := l.ends.Slice(4*i-4, 4*i+4)
	return l.data.Slice(int(binary.LittleEndian.Uint32(bounds)), int(binary.LittleEndian.Uint32(bounds[4:])))
}

// String is At without a copy: clone what must outlive the pack.
func (l List) String(i int) string { return View(l.At(i)) }

// Search gives the place of key in a sorted list, and whether it is there.
func (l List) Search(key string) (int, bool) {
	i := sort.Search(l.Len(), func(i int) bool { return l.String(i) >= key })
	return i, i < l.Len() && l.String(i) == key
}

// View reads bytes that will not change as a string.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Rows reads a section as an array of T, which must hold no pointer. The section must be the first of its pack,
// or follow only such arrays of 8-byte items, so that it is aligned.
func Rows[T any](s Section) []T {
	data := s.Bytes()
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(*new(T))))
}

// RowBytes is the section that Rows reads, in this machine's byte order.
func RowBytes[T any](rows []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*int(unsafe.Sizeof(*new(T))))
}
