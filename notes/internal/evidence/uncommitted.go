package evidence

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// uncommittedMoves remembers where lost files were found among those that HEAD lacks.
type uncommittedMoves struct {
	Head string
	// Files holds the version of each new file that was searched.
	Files map[string]string
	// Places holds, for each lost path, the one file that it became, the files that tie, or none.
	Places map[string][]string
}

// versionOf changes whenever a file does, and is "" for what is not there.
func (j *Judge) versionOf(path string) string {
	info, err := os.Lstat(j.repo.Abs(path))
	if err != nil {
		return ""
	}
	return versionFrom(info)
}

func versionFrom(info os.FileInfo) string {
	return fmt.Sprintf("%x.%x", info.Size(), info.ModTime().UnixNano())
}

func (j *Judge) rememberedMoves() *uncommittedMoves {
	t := &j.tracker
	if t.uncommitted == nil {
		t.uncommitted = new(uncommittedMoves)
		if !j.cache().LoadJSON(j.packName("moves"), t.uncommitted) || t.uncommitted.Head != j.head() {
			t.uncommitted = &uncommittedMoves{Head: j.head(), Places: map[string][]string{}}
		}
	}
	return t.uncommitted
}

// newFiles gives the version of each file that HEAD lacks.
func (j *Judge) newFiles() map[string]string {
	t := &j.tracker
	if t.newFiles != nil {
		return t.newFiles
	}
	files, err := j.repo.NewFiles()
	if err != nil {
		j.warn(err)
	}
	t.newFiles = map[string]string{}
	for _, file := range files {
		if !strings.HasPrefix(file, ".coldstart/") {
			t.newFiles[file] = j.versionOf(file)
		}
	}
	return t.newFiles
}

// placeAmongNew seeks lost files among those that HEAD lacks. A miss is remembered only if claimsAt gives all claims on a path.
func (j *Judge) placeAmongNew(paths []string, claimsAt func(path string) []fold.Claim, allClaims bool) {
	known := j.rememberedMoves()
	stands := func(path string) bool {
		place := only(known.Places[path])
		return place != "" && known.Files[place] == j.versionOf(place)
	}
	open := slices.DeleteFunc(slices.Clone(paths), stands)
	if len(open) == 0 && !allClaims {
		return
	}
	changed := !maps.Equal(known.Files, j.newFiles())
	if changed {
		maps.DeleteFunc(known.Places, func(path string, _ []string) bool { return !stands(path) })
		known.Files = j.newFiles()
	}
	var lost []lostFile
	trails := j.trails(open, claimsAt)
	for _, path := range open {
		if _, sought := known.Places[path]; sought {
			continue
		}
		l := lostFile{path: path, claims: claimsAt(path)}
		if at := trails[path].At; at != "" {
			l.blob = j.headBlob(at)
		}
		lost = append(lost, l)
	}
	if len(lost) > 0 && j.tracker.newPool == nil {
		j.tracker.newPool = j.newPool(slices.Collect(maps.Keys(known.Files)))
	}
	for path, places := range j.seek(lost, j.tracker.newPool) {
		if len(places) > 0 || allClaims {
			known.Places[path], changed = places, true
		}
	}
	if changed {
		j.cache().SaveJSON(j.packName("moves"), known)
	}
}
