package evidence

import (
	"fmt"
	"slices"

	"coldstart/gitint"
	"coldstart/notes/internal/fold"
)

const (
	// recentCommits is how far back the commits are read that may have brought a noted symbol to a file.
	recentCommits = 500
	// maxCompanions leaves out the commits that touch everything, as a change of licence does.
	maxCompanions = 500
)

// Arrivals gives the anchored paths from which claimed symbols have moved to a file. Only those that changed together
// with the file are looked at. What commits brought is remembered for a state of the notebook, unless that is 0.
func (j *Judge) Arrivals(path string, notebook uint64, claimsAt func(path string) []fold.Claim) (origins []string) {
	now := j.read(path)
	if !j.repo.IsGit() || now == nil {
		return nil
	}
	addOrigins := func(suspects []string) {
		for _, origin := range suspects {
			cameHere := func(m Move) bool { return m.Path == path }
			if origin != path && !slices.Contains(origins, origin) && slices.ContainsFunc(j.departures(origin, claimsAt), cameHere) {
				origins = append(origins, origin)
			}
		}
	}
	name := j.cacheName("arrivals", j.head(), fmt.Sprint(notebook), path, now.hash)
	if notebook == 0 || !j.cache().LoadJSON(name, &origins) {
		addOrigins(j.companionsOf(path))
		if notebook != 0 {
			j.remember(name, origins)
		}
	}
	// Asking git about one file is much quicker than listing all that are uncommitted.
	if !now.plain() || j.blobOf(now) != j.headBlob(now.target) {
		j.work()
		addOrigins(j.search.uncommitted)
	}
	return origins
}

// departures tells where the symbols that are claimed at a path have gone.
func (j *Judge) departures(origin string, claimsAt func(path string) []fold.Claim) []Move {
	moves, known := j.search.departed[origin]
	if known {
		return moves
	}
	for _, c := range claimsAt(origin) {
		if j.Strayed(c) {
			moves = append(moves, j.inOwnFile(c).Now...)
		}
	}
	j.search.departed[origin] = moves
	return moves
}

// companionsOf gives the files that recent commits altered while they wrote this one.
func (j *Judge) companionsOf(path string) (altered []string) {
	for _, edit := range j.recentEdits() {
		if slices.Contains(edit.Written, path) {
			altered = append(altered, edit.Altered...)
		}
	}
	return altered
}

func (j *Judge) recentEdits() []gitint.Edit {
	if j.search.edits == nil && j.head() != "" {
		name := j.cacheName("edits", j.head())
		if !j.cache().LoadJSON(name, &j.search.edits) {
			edits, err := j.repo.RecentEdits(recentCommits)
			if err != nil {
				j.warn(err)
				return nil
			}
			j.search.edits = slices.DeleteFunc(edits, func(e gitint.Edit) bool {
				return len(e.Altered) == 0 || len(e.Altered) > maxCompanions
			})
			j.remember(name, j.search.edits)
		}
	}
	return j.search.edits
}
