// Package segment stores what is known about blobs: their facts, and the postings of their terms.
// A segment knows no path, so every branch and worktree of a clone shares it.
package segment

import (
	"bytes"
	"crypto/sha1"
	"fmt"
	"slices"
	"sort"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint/cache"
)

// Prefix begins the name of every segment in the cache.
const Prefix = "segment-"

// Field is the first byte of a posted term.
type Field string

const (
	Text     Field = "t" // a term of the text
	Symbol   Field = "s" // a term of a declared name
	Defines  Field = "d" // a declared name as a whole
	TopLevel Field = "h" // the name of a type or function that is no member
	Resolver Field = "k" // a key of the facts
)

const (
	sectionDocs  = 0
	sectionByKey = 1
	sectionFacts = 2
	sectionTerms = 4
)

// Key names a text read in one language.
type Key [16]byte

// KeyOf gives the key of a text.
func KeyOf(language string, text []byte) Key {
	digest := sha1.New()
	digest.Write(append([]byte(language), 0))
	digest.Write(text)
	return Key(digest.Sum(nil))
}

// Doc is one blob of a segment.
type Doc struct {
	Key          Key
	TextLength   uint32 // in words
	SymbolLength uint32
}

// Segment is an open segment.
type Segment struct {
	*cache.Pack
	Terms cache.Terms
}

// From reads a pack as a segment.
func From(pack *cache.Pack) *Segment { return &Segment{pack, pack.Terms(sectionTerms)} }

// Len is the number of documents.
func (s *Segment) Len() int { return s.Section(sectionByKey).Len() / 4 }

// Docs gives all documents.
func (s *Segment) Docs() []Doc { return cache.Rows[Doc](s.Section(sectionDocs)) }

// Facts gives the encoded facts of a document; plain text has none.
func (s *Segment) Facts(doc int) []byte { return s.List(sectionFacts).At(doc) }

// Find gives the number of the document with a key.
func (s *Segment) Find(key Key) (int, bool) {
	docs, byKey := s.Docs(), s.Section(sectionByKey)
	i, found := sort.Find(len(docs), func(i int) int { return bytes.Compare(key[:], docs[byKey.Uint32(i)].Key[:]) })
	if !found {
		return 0, false
	}
	return int(byKey.Uint32(i)), true
}

// Content is a segment that is not stored yet.
type Content struct {
	Name     string
	Sections [][]byte
}

func assemble(docs []Doc, facts, terms, postings *cache.ListBuilder) Content {
	byKey := make([]uint32, len(docs))
	for i := range byKey {
		byKey[i] = uint32(i)
	}
	slices.SortFunc(byKey, func(a, b uint32) int { return bytes.Compare(docs[a].Key[:], docs[b].Key[:]) })
	return Content{
		Name: fmt.Sprintf("%s%016x", Prefix, xxhash.Sum64(cache.RowBytes(docs))),
		Sections: slices.Concat(
			[][]byte{cache.RowBytes(docs), cache.RowBytes(byKey)}, facts.Sections(), terms.Sections(), postings.Sections(),
		),
	}
}
