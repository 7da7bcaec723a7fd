package evidence

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"coldstart/notes/internal/fold"
)

// A strayList tells hooks and find, without git and without reading a note, that no claimed symbol has come to a file.
// It lists the anchored files that have lost one, and for each other file those of them that changed along with it.
// It is made again for each HEAD, and brought up to date when a file that was written since is asked about.
type strayList struct {
	*table
	judge   *Judge
	anchors Anchors
	most    int
}

// The keys of a strayList, beside headKey, sizeKey and noticedKey. The last two are followed by a path.
const (
	madeKey     = "made"      // the time, in nanoseconds
	unreadKey   = "unread"    // set while the notes of some anchored files have yet to be read
	straysKey   = "strays"    // a digest of the files that have lost a symbol, with their versions
	looseKey    = "loose"     // those of them whose changes are uncommitted
	suspectsKey = "suspects " // those that changed along with this file, or are it
	arrivedKey  = "arrived "  // what the answer for this file rests on, and the answer
)

// clockTick is how far the time of a file may lag behind the clock.
const clockTick = 20 * time.Millisecond

// KnownArrivals gives the places, as claims name them, of the symbols that have moved to the targets or were renamed there.
// Among more than maxResurveyed anchored files it misses, until the next commit or write to the target, a symbol that was
// copied there first and deleted later. It reads the notes of at most that many files, and leaves the rest to later calls.
func (j *Judge) KnownArrivals(anchors Anchors, targets []string, most int) (origins []Place) {
	if !j.repo.IsGit() {
		return nil
	}
	s := strayList{j.openTable("strays"), j, anchors, most}
	defer s.close()
	defer s.save()
	isNew := s.get(headKey) != "at "+j.head()
	if isNew {
		s.close()
		s.set(headKey, "at "+j.head())
		s.set(madeKey, fmt.Sprint(time.Now().Add(-clockTick).UnixNano()))
	}
	written := slices.DeleteFunc(slices.Clone(targets), func(path string) bool { return !s.wasWrittenSince(path) })
	if s.notice(written) || isNew || s.get(unreadKey) != "" {
		s.findStrays()
	}
	for _, target := range targets {
		suspects := splitPaths(s.get(suspectsKey + target))
		if slices.Contains(written, target) {
			suspects = append(suspects, splitPaths(s.get(looseKey))...)
		}
		origins = append(origins, s.confirm(suspects, target)...)
	}
	return origins
}

func (s strayList) wasWrittenSince(path string) bool {
	made, _ := strconv.ParseInt(s.get(madeKey), 10, 64)
	info, err := os.Lstat(s.judge.repo.Abs(path))
	return err == nil && info.ModTime().UnixNano() >= made
}

// notice reports whether files that were written since the list was made call for a new look at the anchored ones.
func (s strayList) notice(written []string) (due bool) {
	if size, _ := strconv.Atoi(s.get(sizeKey)); size <= maxResurveyed {
		return len(written) > 0
	}
	for _, path := range written {
		version := s.judge.versionOf(path)
		due = due || s.get(noticedKey+path) != version
		s.set(noticedKey+path, version)
	}
	return due
}

func (s strayList) findStrays() {
	j := s.judge
	anchored := slices.DeleteFunc(s.anchors.All(), func(path string) bool { return !isPlainPath(path) })
	s.set(sizeKey, strconv.Itoa(len(anchored)))
	strays := s.strayedAmong(anchored)
	var versions []string
	for _, path := range strays {
		versions = append(versions, path, j.versionWithNotes(path, s.anchors))
		s.suspect([]string{path}, []string{path})
	}
	if len(strays) == 0 || s.get(straysKey) == digestOfPaths(versions) {
		return
	}
	s.set(straysKey, digestOfPaths(versions))
	among := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			_, strayed := slices.BinarySearch(strays, path)
			return !strayed
		})
	}
	for _, edit := range j.recentEdits() {
		s.suspect(among(edit.Altered), edit.Written)
	}
	j.work()
	loose := among(j.search.uncommitted)
	s.set(looseKey, strings.Join(loose, "\x00"))
	s.suspect(loose, j.search.uncommitted)
}

func (s strayList) suspect(origins, targets []string) {
	if len(origins) == 0 {
		return
	}
	for _, target := range targets {
		all := append(splitPaths(s.get(suspectsKey+target)), origins...)
		slices.Sort(all)
		s.set(suspectsKey+target, strings.Join(slices.Compact(all), "\x00"))
	}
}

// confirm gives the claimed symbols that have gone from the suspects to the target.
func (s strayList) confirm(suspects []string, target string) (origins []Place) {
	if len(suspects) == 0 {
		return nil
	}
	basis := s.get(straysKey) + " " + s.judge.versionOf(target) + " "
	if known, ok := strings.CutPrefix(s.get(arrivedKey+target), basis); ok && json.Unmarshal([]byte(known), &origins) == nil {
		return origins
	}
	for _, suspect := range suspects {
		for _, move := range s.judge.departures(suspect, s.anchors.ClaimsAt) {
			if origin := (Place{suspect, move.Was}); move.Path == target && !slices.Contains(origins, origin) {
				origins = append(origins, origin)
			}
		}
	}
	if encoded, err := json.Marshal(origins); err == nil {
		s.set(arrivedKey+target, basis+string(encoded))
	}
	return origins
}

func (j *Judge) versionWithNotes(path string, anchors Anchors) string {
	return fmt.Sprintf("%s %x", j.versionOf(path), anchors.DigestAt(path))
}

// strayedAmong keeps the paths that have lost a claimed symbol. It reads the notes of those alone that are not as they last were.
func (s strayList) strayedAmong(anchored []string) []string {
	const whole, strayed = " whole", " strayed"
	j := s.judge
	known := j.openTable("anchored")
	defer known.close()
	defer known.save()
	versions := map[string]string{}
	for _, path := range anchored {
		if version := j.versionWithNotes(path, s.anchors); !strings.HasPrefix(known.get(path), version+" ") {
			versions[path] = version
		}
	}
	due := s.firstToRead(slices.Sorted(maps.Keys(versions)))
	s.set(unreadKey, "")
	if len(due) < len(versions) {
		s.set(unreadKey, "yes")
	}
	var claims []fold.Claim
	for _, path := range due {
		known.set(path, versions[path]+whole)
		claims = append(claims, s.anchors.ClaimsAt(path)...)
	}
	j.Follow(claims)
	for _, c := range claims {
		if j.Strayed(c) {
			known.set(c.Path, versions[c.Path]+strayed)
		}
	}
	return slices.DeleteFunc(anchored, func(path string) bool { return !strings.HasSuffix(known.get(path), strayed) })
}

// firstToRead picks, if the paths are too many, the files that were written last. Seeking many lost ones would take too long.
func (s strayList) firstToRead(paths []string) []string {
	if len(paths) <= s.most {
		return paths
	}
	written := map[string]time.Time{}
	for _, path := range paths {
		if info, err := os.Lstat(s.judge.repo.Abs(path)); err == nil {
			written[path] = info.ModTime()
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return written[path].IsZero() })
	slices.SortStableFunc(paths, func(a, b string) int { return written[b].Compare(written[a]) })
	return paths[:min(len(paths), s.most)]
}
