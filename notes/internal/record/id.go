package record

import (
	"crypto/rand"
	"crypto/sha1"
	"encoding/hex"
	"strings"
)

const (
	maxID        = 100
	maxSlug      = 60
	randomDigits = 6
)

func isSlugRune(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// ValidID reports whether id may name a new log.
func ValidID(id string) bool {
	return id != "" && len(id) <= maxID && id[0] != '-' &&
		!strings.ContainsFunc(id, func(r rune) bool { return r != '-' && !isSlugRune(r) })
}

// Slug is the readable part of an id.
func Slug(text string) string {
	// JavaScript lowers İ to two characters, and both programs must derive the same id.
	text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307"))
	slug := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isSlugRune(r) }), "-")
	return strings.TrimRight(slug[:min(len(slug), maxSlug)], "-")
}

// FileID is the id of the note on path.
func FileID(path string) string {
	sum := sha1.Sum([]byte(path))
	return strings.TrimPrefix(Slug(path)+"-"+hex.EncodeToString(sum[:4]), "-")
}

// UniqueID adds random digits to short, so that notes given one title on two branches stay two notes.
func UniqueID(short string) string {
	var digits [randomDigits / 2]byte
	rand.Read(digits[:])
	return short + "-" + hex.EncodeToString(digits[:])
}

// ShortID undoes UniqueID, and returns other ids as they are.
func ShortID(id string) string {
	dash := len(id) - randomDigits - 1
	if dash > 0 && id[dash] == '-' && strings.Trim(id[dash+1:], "0123456789abcdef") == "" {
		return id[:dash]
	}
	return id
}
