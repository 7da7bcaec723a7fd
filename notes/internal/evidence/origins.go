package evidence

import (
	"slices"

	"coldstart/notes/internal/fold"
)

// Anchors gives the judge what only the notebook's catalog knows.
type Anchors struct {
	// Absent are the anchored paths that the work tree lacks, and All lists every one, in order.
	Absent   []string
	All      func() []string
	ClaimsAt func(path string) []fold.Claim
	// DigestAt changes with the notes on a path.
	DigestAt func(path string) uint64
}

// origins is where some absent paths went, listed by the place.
type origins struct {
	absent []string
	// pending are those for which no commit accounts.
	pending                []string
	committed, uncommitted map[string][]string
	// kept says that the shortcuts have been stored.
	kept bool
}

func (o *origins) at(place string) []string {
	return slices.Concat(o.committed[place], o.uncommitted[place])
}

// Origins picks the anchored paths whose files may have moved to one of the targets. It spares the work of Follow,
// and of loading their claims, for the many that went elsewhere or are gone for good.
func (j *Judge) Origins(anchors Anchors, targets []string) []string {
	if !j.repo.IsGit() {
		return nil
	}
	survey := j.openSurvey(anchors)
	defer survey.close()
	fresh := slices.DeleteFunc(slices.Clone(targets), survey.isCommitted)
	cameFrom, remembered := j.quickOrigins(anchors.Absent, targets, fresh)
	if !remembered {
		cameFrom = j.searchOrigins(anchors, targets, fresh)
	}
	survey.notice(slices.DeleteFunc(fresh, func(target string) bool { return len(cameFrom[target]) > 0 }))
	var found []string
	for _, target := range targets {
		found = append(append(found, cameFrom[target]...), survey.stubsFor(target)...)
	}
	return found
}

// searchOrigins gives by target the absent paths that may have become it. The fresh targets are those that HEAD lacks.
func (j *Judge) searchOrigins(anchors Anchors, targets, fresh []string) map[string][]string {
	known := j.originsOf(anchors)
	if len(fresh) > 0 && len(known.pending) > 0 {
		j.placePending(known, anchors, fresh)
	}
	j.keepShortcuts(known, fresh)
	cameFrom := map[string][]string{}
	for _, target := range targets {
		cameFrom[target] = known.at(target)
	}
	return cameFrom
}

func (j *Judge) originsOf(anchors Anchors) *origins {
	if known := j.tracker.origins; known != nil && slices.Equal(known.absent, anchors.Absent) {
		return known
	}
	known := &origins{absent: slices.Clone(anchors.Absent), committed: map[string][]string{}}
	lost := slices.DeleteFunc(slices.Clone(anchors.Absent), func(path string) bool { return !isPlainPath(path) || j.isSparse(path) })
	trails := j.trails(lost, anchors.ClaimsAt)
	for _, path := range lost {
		if at := trails[path].At; at != path && j.present(at) {
			known.committed[at] = append(known.committed[at], path)
		} else {
			known.pending = append(known.pending, path)
		}
	}
	j.tracker.origins = known
	return known
}

// placePending goes by what is remembered, as long as each of the new targets was searched for each lost file.
func (j *Judge) placePending(known *origins, anchors Anchors, fresh []string) {
	moves := j.rememberedMoves()
	unseen := func(target string) bool { return moves.Files[target] != j.versionOf(target) }
	unsought := func(path string) bool { _, sought := moves.Places[path]; return !sought }
	switch {
	case slices.ContainsFunc(fresh, unseen), known.uncommitted == nil && slices.ContainsFunc(known.pending, unsought):
		j.placeAmongNew(known.pending, anchors.ClaimsAt, true)
	case known.uncommitted != nil:
		return
	}
	known.uncommitted = map[string][]string{}
	for _, path := range known.pending {
		for _, place := range moves.Places[path] {
			known.uncommitted[place] = append(known.uncommitted[place], path)
		}
	}
}
