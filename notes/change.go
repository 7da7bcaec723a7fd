package notes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
)

// A Change is the work since a commit, committed or not. The zero Change stands for all that was ever done.
type Change struct {
	base string
	// tracked and added hold the paths that differ from the commit; added ones are not in HEAD either.
	tracked, added map[string]bool
	// wrote holds the notes that have a log or a part among those.
	wrote map[string]bool
}

// ChangeSince gives the work since HEAD's history parted from a ref's.
func (nb *Notebook) ChangeSince(ref string) (Change, error) {
	change, err := nb.repo.ChangedSince(ref)
	wrote := map[string]bool{}
	for _, path := range slices.Concat(change.Tracked, change.New) {
		if id, ok := disk.NoteOf(path); ok {
			wrote[id] = true
		}
	}
	return Change{change.Base, setOf(change.Tracked), setOf(change.New), wrote}, err
}

// Base is the commit that the change began from.
func (c Change) Base() string { return c.base }

func setOf(items []string) map[string]bool {
	set := make(map[string]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Touches reports whether the change may have altered a file. git names a submodule, and none of its files.
func (c Change) Touches(file string) bool {
	for !c.tracked[file] && !c.added[file] {
		slash := strings.LastIndexByte(file, '/')
		if slash < 0 {
			return c.base == ""
		}
		file = file[:slash]
	}
	return true
}

func (c Change) touchesAny(pattern string) bool {
	for path := range c.tracked {
		if Matches(pattern, path) {
			return true
		}
	}
	return false
}

// Wrote reports whether the change altered a note's files.
func (c Change) Wrote(id string) bool { return c.base == "" || c.wrote[id] }

// Affected keeps the notes that the change can have made stale, which spares judging the others.
func (nb *Notebook) Affected(change Change, notes []*Note) []*Note {
	nb.follow(notes)
	linked := map[string]bool{}
	isBelowALink := func(file string) bool {
		folder := filepath.Dir(nb.repo.Abs(file))
		if _, known := linked[folder]; !known {
			real, _ := filepath.EvalSymlinks(folder) // One that is gone counts too.
			linked[folder] = real != folder
		}
		return linked[folder]
	}
	mayBeTouched := func(c fold.Claim) bool {
		info, err := os.Lstat(nb.repo.Abs(c.Path))
		mayLeadElsewhere := err != nil || !info.Mode().IsRegular() || isBelowALink(c.Path)
		touched := change.Touches(c.Path) || change.Touches(nb.judge.Where(c))
		return touched || mayLeadElsewhere || nb.judge.Reaches(c, change.Touches)
	}
	return slices.DeleteFunc(slices.Clone(notes), func(note *Note) bool {
		affected := change.Wrote(note.ID) || slices.ContainsFunc(note.Covers, change.touchesAny) ||
			slices.ContainsFunc(note.Claims(), mayBeTouched)
		return !affected
	})
}

// Blames reports whether the change made a stale claim so: its code differs from the base's, or it was verified since.
func (nb *Notebook) Blames(change Change, id string, c Claim) bool {
	if change.base == "" {
		return true
	}
	if c.Kind == CoverClaim {
		return change.touchesAny(c.Path) || change.wrote[id] && nb.wasCommitted(id)
	}
	// A note that was never committed tells nothing of when its claims were verified.
	if c.Stamp != nil && change.wrote[id] && nb.wasCommitted(id) {
		then, _ := nb.logsAt(change.base, id) // a new note has none
		if !strings.Contains(string(then[id]), c.Stamp.Time) {
			return true
		}
	}
	useDiffers := func(used Place) bool { return nb.judge.UseDiffersFrom(change.base, used) }
	if slices.ContainsFunc(c.Uses, useDiffers) {
		return true
	}
	for _, move := range c.Now {
		if !c.OnlyUses && nb.judge.DiffersFrom(change.base, claimAt(move.Place)) {
			return true
		}
	}
	return !c.OnlyUses && nb.judge.DiffersFrom(change.base, c.Claim)
}

// Line is where the claim's first symbol begins now, or 1.
func (nb *Notebook) Line(c Claim) int {
	if len(c.Now) > 0 && c.Now[0].Path == c.Where() {
		return nb.judge.Line(claimAt(c.Now[0].Place))
	}
	return nb.judge.Line(c.Claim)
}

func claimAt(place Place) fold.Claim {
	return fold.Claim{Path: place.Path, Symbols: []string{place.Symbol}}
}
