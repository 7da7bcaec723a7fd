package hooks

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/cmd/internal/ops/briefing"
)

// A warning waits until its lines are touched. The conversation keeps those places as bookmarks, so that a touch of other
// lines opens no notebook. A bookmark is the hash of a range's first line, and its length: it survives edits above it.
const bookmarkForm = "%x+%d"

// bookmarkAnywhere matches no line, which makes every touch of the file ask again.
const bookmarkAnywhere = "0+0"

func bookmarks(source []byte, ranges [][2]int) string {
	lines := bytes.Split(source, []byte("\n"))
	var marks []string
	for _, span := range ranges {
		if span[0] < 1 || span[0] > len(lines) {
			return bookmarkAnywhere
		}
		marks = append(marks, fmt.Sprintf(bookmarkForm, xxhash.Sum64(lines[span[0]-1]), span[1]-span[0]))
	}
	return strings.Join(marks, ",")
}

// touchesBookmark reports whether the touched lines may hold a bookmarked range. One that is lost may be anywhere.
func touchesBookmark(source []byte, marks string, touched [][2]int) bool {
	var hashes []uint64
	for line := range bytes.SplitSeq(source, []byte("\n")) {
		hashes = append(hashes, xxhash.Sum64(line))
	}
	for mark := range strings.SplitSeq(marks, ",") {
		var hash uint64
		var length int
		if _, err := fmt.Sscanf(mark, bookmarkForm, &hash, &length); err != nil || !slices.Contains(hashes, hash) {
			return true
		}
		for i := range hashes {
			if hashes[i] == hash && briefing.Overlap(touched, [][2]int{{i + 1, i + 1 + length}}) {
				return true
			}
		}
	}
	return false
}
