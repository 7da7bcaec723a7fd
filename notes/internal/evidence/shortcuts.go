package evidence

import (
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/notes/internal/fold"
)

// After a large move, merely decoding the trails would cost each call more than its answer. So the outcome is also kept
// as a table, in which a call looks up the few paths that it is about.

// minForShortcuts is the number of absent paths from which that pays.
const minForShortcuts = 32

// The keys of the shortcuts, beside headKey. The last three are followed by a path.
const (
	absentKey   = "absent"
	searchedKey = "searched " // the version of a new file in which every absent one was sought
	cameKey     = "came "     // the absent paths that may have become this file
	wentKey     = "went "     // the file that an absent path became, and its version
)

func digestOfPaths(paths []string) string {
	return fmt.Sprint(xxhash.Sum64String(strings.Join(paths, "\x00")))
}

func splitPaths(joined string) []string {
	return strings.FieldsFunc(joined, func(r rune) bool { return r == 0 })
}

// quickOrigins answers as Origins did before, if the same paths are absent and the new targets are as they were.
func (j *Judge) quickOrigins(absent, targets, fresh []string) (origins map[string][]string, known bool) {
	if len(absent) < minForShortcuts {
		return nil, false
	}
	t := j.openTable("shortcuts")
	defer t.close()
	if t.get(headKey) != j.head() || t.get(absentKey) != digestOfPaths(absent) {
		return nil, false
	}
	for _, target := range fresh {
		if t.get(searchedKey+target) != j.versionOf(target) {
			return nil, false
		}
	}
	origins = map[string][]string{}
	for _, target := range targets {
		origins[target] = splitPaths(t.get(cameKey + target))
	}
	return origins, true
}

// quickFollow takes from lost the paths whose new file is as it was when it was found.
func (j *Judge) quickFollow(lost map[string][]fold.Claim) {
	if len(lost) == 0 {
		return
	}
	t := j.openTable("shortcuts")
	defer t.close()
	if t.get(headKey) != j.head() {
		return
	}
	for path := range lost {
		place, version, _ := strings.Cut(t.get(wentKey+path), "\x00")
		if version != "" && version == j.versionOf(place) {
			j.moves[path] = place
			delete(lost, path)
		}
	}
}

// keepShortcuts stores what is known, once in the life of a judge.
func (j *Judge) keepShortcuts(known *origins, fresh []string) {
	if len(known.absent) < minForShortcuts || known.kept {
		return
	}
	known.kept = true
	t := j.openTable("shortcuts")
	t.close() // Nothing of the earlier ones is kept.
	t.set(headKey, j.head())
	t.set(absentKey, digestOfPaths(known.absent))
	for _, cameFrom := range []map[string][]string{known.committed, known.uncommitted} {
		for place := range cameFrom {
			t.set(cameKey+place, strings.Join(known.at(place), "\x00"))
		}
	}
	for place, paths := range known.committed {
		for _, path := range paths {
			t.set(wentKey+path, place+"\x00"+j.versionOf(place))
		}
	}
	if known.uncommitted != nil {
		moves := j.rememberedMoves()
		for file, version := range moves.Files {
			t.set(searchedKey+file, version)
		}
		for _, path := range known.pending {
			place := only(moves.Places[path])
			t.set(wentKey+path, place+"\x00"+moves.Files[place])
		}
	}
	for _, target := range fresh {
		t.set(searchedKey+target, j.versionOf(target))
	}
	t.save()
}
