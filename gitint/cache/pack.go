// Package cache stores derived data in packs: immutable, mapped files that are read without being decoded.
// It serves the packages of this module.
package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

// A pack is a header, the sections one after another, and a checksum for each page of the sections.
// The header is the magic, the count of sections, the version, each section's length, and its own checksum.
const (
	magic       = "cspk"
	fixedHeader = 16
	pageSize    = 4096
)

var (
	// ErrDamaged says that a pack is truncated, altered, or not a pack at all.
	ErrDamaged = errors.New("damaged cache file")
	// ErrOutdated says that another version of the program wrote a pack.
	ErrOutdated = errors.New("cache file of another version")
)

// Pack is an open pack, safe for concurrent use. Each page is checked when it is first read; a bad one
// panics, and Guard turns that into an error.
type Pack struct {
	Name     string
	body     []byte
	sums     []byte
	starts   []int
	verified []atomic.Uint32
	release  func() error
}

// Guard runs read, and gives an error that wraps ErrDamaged if it met a bad page or a file cut short under it.
// It covers the calling goroutine alone.
func Guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case damage:
			err = fmt.Errorf("%w %s", ErrDamaged, string(cause))
		case interface{ Addr() uintptr }:
			err = fmt.Errorf("%w, cut short while in use", ErrDamaged)
		default:
			panic(cause)
		}
	}()
	return read()
}

type damage string

// InMemory makes a pack that is stored nowhere.
func InMemory(name string, sections ...[]byte) *Pack {
	var data bytes.Buffer
	_ = writePack(&data, 0, sections) // a buffer takes every write
	pack, _ := parsePack(name, data.Bytes(), 0)
	return pack
}

func writePack(w io.Writer, version uint64, sections [][]byte) error {
	header := binary.LittleEndian.AppendUint32([]byte(magic), uint32(len(sections)))
	header = binary.LittleEndian.AppendUint64(header, version)
	for _, section := range sections {
		header = binary.LittleEndian.AppendUint64(header, uint64(len(section)))
	}
	header = binary.LittleEndian.AppendUint64(header, xxhash.Sum64(header))
	for _, part := range append(append([][]byte{header}, sections...), pageSums(sections)) {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func pageSums(sections [][]byte) []byte {
	var sums []byte
	page, filled := xxhash.New(), 0
	for _, section := range sections {
		for len(section) > 0 {
			n := min(len(section), pageSize-filled)
			_, _ = page.Write(section[:n])
			section, filled = section[n:], filled+n
			if filled == pageSize {
				sums, filled = binary.LittleEndian.AppendUint32(sums, uint32(page.Sum64())), 0
				page.Reset()
			}
		}
	}
	if filled > 0 {
		sums = binary.LittleEndian.AppendUint32(sums, uint32(page.Sum64()))
	}
	return sums
}

func parsePack(name string, data []byte, version uint64) (*Pack, error) {
	damaged := func() (*Pack, error) { return nil, fmt.Errorf("%w %s", ErrDamaged, name) }
	if len(data) < fixedHeader || string(data[:len(magic)]) != magic {
		return damaged()
	}
	count := int(binary.LittleEndian.Uint32(data[len(magic):]))
	end := fixedHeader + 8*count
	if end+8 > len(data) || binary.LittleEndian.Uint64(data[end:]) != xxhash.Sum64(data[:end]) {
		return damaged()
	}
	if binary.LittleEndian.Uint64(data[8:]) != version {
		return nil, ErrOutdated
	}
	starts := make([]int, count+1)
	for i := range count {
		starts[i+1] = starts[i] + int(binary.LittleEndian.Uint64(data[fixedHeader+8*i:]))
	}
	size, rest := starts[count], data[end+8:]
	pages := (size + pageSize - 1) / pageSize
	if len(rest) != size+4*pages {
		return damaged()
	}
	verified := make([]atomic.Uint32, pages/32+1)
	return &Pack{Name: name, body: rest[:size], sums: rest[size:], starts: starts, verified: verified}, nil
}

// Size is the number of bytes in the sections.
func (p *Pack) Size() int { return len(p.body) }

// Close unmaps the pack. Whatever was read from it without a copy is then invalid.
func (p *Pack) Close() {
	if p != nil && p.release != nil {
		_ = p.release() // nothing was written, so nothing can be lost
		p.release = nil
	}
}

// Section is section i, in the order of writing.
func (p *Pack) Section(i int) Section {
	if i+1 >= len(p.starts) {
		panic(damage(p.Name))
	}
	return Section{p, p.starts[i], p.starts[i+1] - p.starts[i]}
}

// Section is a run of bytes in a pack.
type Section struct {
	pack        *Pack
	start, size int
}

// Len is the number of bytes.
func (s Section) Len() int { return s.size }

// Bytes gives the whole section, which must not be changed.
func (s Section) Bytes() []byte { return s.Slice(0, s.size) }

// Slice gives a part of the section, which must not be changed.
func (s Section) Slice(from, to int) []byte {
	if from < 0 || from > to || to > s.size {
		panic(damage(s.pack.Name))
	}
	from, to = from+s.start, to+s.start
	for page := from / pageSize; page*pageSize < to; page++ {
		if s.pack.verified[page/32].Load()&(1<<(page%32)) == 0 {
			s.pack.verify(page)
		}
	}
	return s.pack.body[from:to:to]
}

// Uint32 reads the section as an array of little-endian numbers.
func (s Section) Uint32(i int) uint32 { return binary.LittleEndian.Uint32(s.Slice(4*i, 4*i+4)) }

func (p *Pack) verify(page int) {
	data := p.body[page*pageSize : min((page+1)*pageSize, len(p.body))]
	if uint32(xxhash.Sum64(data)) != binary.LittleEndian.Uint32(p.sums[4*page:]) {
		panic(damage(p.Name))
	}
	p.verified[page/32].Or(1 << (page % 32))
}
