package segment

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/gitint/cache"
)

// cursor is a place in the terms of one segment.
type cursor struct {
	*Segment
	order    int
	at       int
	key      string
	renumber []int32 // each document's number in the merged segment, or -1
}

func compareCursors(a, b *cursor) int { return cmp.Or(strings.Compare(a.key, b.key), a.order-b.order) }

// Merge joins segments into one that holds, once each, the documents that keep accepts.
func Merge(segments []*Segment, keep func(Key) bool) Content {
	var docs []Doc
	var facts, keys, postings cache.ListBuilder
	var factBytes, keyBytes, postingBytes int
	for _, s := range segments {
		factBytes += s.List(sectionFacts).Size()
		keyBytes, postingBytes = keyBytes+s.Terms.Keys.Size(), postingBytes+s.Terms.Postings.Size()
	}
	facts.Grow(factBytes)
	keys.Grow(keyBytes)
	postings.Grow(postingBytes * 5 / 4)

	var queue []*cursor // sorted
	advance := func(c *cursor) {
		c.at++
		if c.at < c.Terms.Keys.Len() {
			c.key = c.Terms.Keys.String(c.at)
			place, _ := slices.BinarySearchFunc(queue, c, compareCursors)
			queue = slices.Insert(queue, place, c)
		}
	}
	taken := map[Key]bool{}
	for order, s := range segments {
		c := &cursor{Segment: s, order: order, at: -1, renumber: slices.Repeat([]int32{-1}, s.Len())}
		for i, doc := range s.Docs() {
			if keep(doc.Key) && !taken[doc.Key] {
				taken[doc.Key], c.renumber[i] = true, int32(len(docs))
				docs = append(docs, doc)
				facts.Add(s.Facts(i))
			}
		}
		advance(c)
	}

	var list cache.PostingsBuilder
	for len(queue) > 0 {
		key := queue[0].key
		list.Reset()
		for len(queue) > 0 && queue[0].key == key {
			c := queue[0]
			queue = slices.Delete(queue, 0, 1)
			for doc, count := range cache.Postings(c.Terms.Postings.At(c.at)).All() {
				if c.renumber[doc] >= 0 {
					list.Add(int(c.renumber[doc]), count)
				}
			}
			advance(c)
		}
		if len(list.Postings) > 0 {
			keys.AddString(key)
			postings.Add(list.Postings)
		}
	}
	return assemble(docs, &facts, &keys, &postings)
}
