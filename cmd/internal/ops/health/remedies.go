package health

import (
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/gitint/globs"
	"coldstart/notes"
)

// A Remedy is one way to end a trouble. Its commands are run in order, at the top of the repository.
type Remedy struct {
	When     string   `json:"when"`
	Commands []string `json:"commands"`
}

func when(condition string, commands ...string) Remedy { return Remedy{condition, commands} }

func HeldRemedies(id string) []Remedy {
	return []Remedy{
		when("To add it to the notebook", Command("review", "", "approve", id)),
		when("To erase it", Command("review", "", "reject", id)),
	}
}

// NoteRemedies gives those that change a note as a whole. Each claim has its own, and so has each side of a contest.
func NoteRemedies(r notes.Report, states []string) (remedies []Remedy) {
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(states, func(state string) bool { return slices.Contains(wanted, state) })
	}
	if r.Type == notes.File {
		if r.Status == notes.Active && len(r.Claims) > 1 && !slices.ContainsFunc(r.Claims, isPresent) {
			return []Remedy{when("If none of it holds any more", Command("retract", "", r.ID))}
		}
		return nil
	}
	allPresent := !slices.ContainsFunc(r.Claims, isLost)
	if has(drifted, uncompared, idle) && allPresent {
		remedies = append(remedies, when("If all of it still holds", Command("verify", "", r.ID)))
	}
	if has(unchecked) && r.Scope != nil {
		scope := spec{"terms": r.Scope.Terms, "globs": []string{newPath}}
		remedies = append(remedies, when("To search other files", writeCommand(put(r, spec{"scope": scope}))))
	}
	inDoubt := has(drifted, uncompared, idle, string(notes.Changed), string(notes.Unverified))
	// New words drop the stamps by which moved code is followed.
	hasMoved := slices.ContainsFunc(r.Claims, func(c notes.Claim) bool { return c.Where() != c.Path || len(c.Now) > 0 })
	if inDoubt && allPresent && !hasMoved && r.Type == notes.Lesson && r.Kind != notes.Decision {
		rewritten := put(r, spec{"body": yourText})
		if len(r.Claims) > 0 {
			rewritten["verified"] = lists.Distinct(lists.Map(r.Claims, notes.Claim.Where))
		}
		remedies = append(remedies, when("To rewrite it", writeCommand(rewritten)))
	}
	if inDoubt || has(broken, unchecked, string(notes.Missing)) {
		remedies = append(remedies, ending(r))
	}
	return remedies
}

// isLost reports whether a claim's code is gone, or was never there.
func isLost(c notes.Claim) bool    { return c.State == notes.Missing || c.NoSymbol != "" }
func isPresent(c notes.Claim) bool { return !isLost(c) }

// ending withdraws a flow or lesson. A decision ends only by another.
func ending(r notes.Report) Remedy {
	if r.Kind != notes.Decision {
		return when("If none of it holds any more", Command("retract", "", r.ID))
	}
	return when("To decide otherwise, write the new decision, and give the id that it prints to the second command",
		newDecision(r), Command("supersede", yourReason, r.ID, newID))
}

// newDecision writes a decision on what is left of another's code.
func newDecision(r notes.Report) string {
	var anchors []notes.Anchor
	covers := slices.Clone(r.Covers)
	for _, c := range r.Claims {
		if isPresent(c) {
			anchors = append(anchors, placesNow(c)...)
		} else if c.Kind == notes.CoverClaim {
			covers = slices.DeleteFunc(covers, func(pattern string) bool { return pattern == c.Path })
		}
	}
	add := "add --kind decision"
	if r.Private {
		add += " --private"
	}
	switch {
	case len(anchors) == 0 && len(covers) == 1 && !globs.IsGlob(covers[0]):
		return Command(add, yourText, covers[0])
	case len(anchors) == 1 && len(covers) == 0 && len(anchors[0].Symbols) <= 1:
		return Command(add, yourText, append([]string{anchors[0].Path}, anchors[0].Symbols...)...)
	}
	next := spec{"type": notes.Lesson, "kind": notes.Decision, "title": yourTitle, "body": yourText, "private": r.Private}
	if len(anchors) > 0 {
		next["anchors"], next["verified"] = anchors, lists.Distinct(lists.Map(anchors, func(a notes.Anchor) string { return a.Path }))
	}
	for i, pattern := range covers {
		if !globs.IsGlob(pattern) && !strings.Contains(pattern, "/") {
			covers[i] = "./" + pattern // this folder, and no other of its name
		}
		next["covers"] = covers
	}
	return writeCommand(next)
}

// placesNow gives a claim's symbols by the names and in the files that they have now.
func placesNow(c notes.Claim) (places []notes.Anchor) {
	if len(c.Now) == 0 {
		return []notes.Anchor{{Path: c.Where(), Symbols: c.Symbols}}
	}
	for _, name := range c.Symbols {
		place := notes.Place{Path: c.Where(), Symbol: name}
		for _, move := range c.Now {
			if move.Was == name {
				place = move.Place
			}
		}
		places = append(places, anchorAt(place))
	}
	return places
}

func anchorAt(place notes.Place) notes.Anchor {
	return notes.Anchor{Path: place.Path, Symbols: []string{place.Symbol}}
}
