package catalog

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
)

// DigestAt changes when a note comes to a path or leaves it, and when one there gains or loses words. It reads no log.
func (c *Catalog) DigestAt(path string) (digest uint64) {
	c.guarded(func() {
		digest = 0
		for doc := range c.postings(pathKey + path) {
			digest += xxhash.Sum64(binary.LittleEndian.AppendUint32([]byte(c.id(doc)), uint32(c.factsOf(doc))))
		}
	})
	return digest
}
