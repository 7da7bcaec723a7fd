package catalog

import (
	"encoding/binary"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"
)

// OnSymbol lists the active notes with a claim on a symbol of a file, and perhaps some on other symbols there.
func (c *Catalog) OnSymbol(path, name string) []string {
	return append(c.under(keyOfSymbol(path, name)), c.under(keyOfSymbol(path, ""))...)
}

// keyOfSymbol goes by the last word, which all spellings of a name share. An operator may have none.
func keyOfSymbol(path, name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return symbolKey + path + "\x00" + strings.Join(words[max(len(words)-1, 0):], "")
}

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
