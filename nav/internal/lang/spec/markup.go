package spec

import (
	"slices"
	"strings"
)

// Lines holds the offsets of the newlines of a source.
type Lines []int

// NewLines finds the newlines of a source.
func NewLines(source string) (lines Lines) {
	for i := range len(source) {
		if source[i] == '\n' {
			lines = append(lines, i)
		}
	}
	return lines
}

// At is the number of the line that holds an offset.
func (l Lines) At(offset int) int {
	before, _ := slices.BinarySearch(l, offset)
	return before + 1
}

// Pascal turns the tag "song-list" into the name "SongList".
func Pascal(tag string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(tag, func(c rune) bool { return c == '-' || c == '_' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}
