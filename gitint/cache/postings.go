package cache

import (
	"encoding/binary"
	"iter"
	"maps"
	"slices"
)

// Postings is an encoded list of documents in rising order, each with a count of at least one.
type Postings []byte

// All yields each document and its count.
func (p Postings) All() iter.Seq2[int, int] {
	return func(yield func(doc, count int) bool) {
		doc := 0
		for at := 0; at < len(p); {
			head, count := uint64(p[at]), uint64(1)
			at++
			if head >= 0x80 {
				rest, n := binary.Uvarint(p[at:])
				head, at = head&0x7f|rest<<7, at+max(n, 1)
			}
			if head&1 != 0 {
				var n int
				count, n = binary.Uvarint(p[at:])
				at += max(n, 1)
			}
			doc += int(head >> 1)
			if !yield(doc, int(count)) {
				return
			}
		}
	}
}

// PostingsBuilder encodes one list.
type PostingsBuilder struct {
	Postings Postings
	last     int
}

// Add appends a document that follows all before it.
func (b *PostingsBuilder) Add(doc, count int) {
	gap := uint64(doc-b.last) << 1
	b.last = doc
	if count == 1 {
		b.Postings = binary.AppendUvarint(b.Postings, gap)
	} else {
		b.Postings = binary.AppendUvarint(binary.AppendUvarint(b.Postings, gap|1), uint64(count))
	}
}

// Reset empties the list and keeps its memory.
func (b *PostingsBuilder) Reset() { b.Postings, b.last = b.Postings[:0], 0 }

// TermsBuilder collects postings by term, and gives the four sections that Pack.Terms reads.
type TermsBuilder map[string]*PostingsBuilder

// Add posts a document under a term. A term's documents must come in rising order, each once.
func (b TermsBuilder) Add(term string, doc, count int) {
	list := b[term]
	if list == nil {
		list = new(PostingsBuilder)
		b[term] = list
	}
	list.Add(doc, count)
}

// Sections gives the sorted terms and their postings.
func (b TermsBuilder) Sections() [][]byte {
	var terms, postings ListBuilder
	for _, term := range slices.Sorted(maps.Keys(b)) {
		terms.AddString(term)
		postings.Add(b[term].Postings)
	}
	return append(terms.Sections(), postings.Sections()...)
}

// Terms is an inverted index in a pack: sorted terms, and the postings of each.
type Terms struct {
	Keys, Postings List
}

// Terms reads the inverted index whose four sections begin at that one.
func (p *Pack) Terms(section int) Terms { return Terms{p.List(section), p.List(section + 2)} }

// Get gives the postings of a term, or none.
func (t Terms) Get(term string) Postings {
	if i, ok := t.Keys.Search(term); ok {
		return t.Postings.At(i)
	}
	return nil
}
