package evidence

import (
	"cmp"
	"fmt"
	"strings"
)

// A State says whether the code that a claim rests on is still as it was when the claim was verified.
type State string

// The states.
const (
	Fresh      State = "fresh"      // the same bytes or blob, and what it uses elsewhere is the same
	Intact     State = "intact"     // the file changed; nothing that the claim rests on did
	Moved      State = "moved"      // fresh or intact, at another path or under another name
	Changed    State = "changed"    // something that the claim rests on changed, or we cannot tell
	Missing    State = "missing"    // the file or symbol is gone
	Unverified State = "unverified" // never stamped, or stamped on a symbol that was not there
)

// maxNamed bounds the places that a label names.
const maxNamed = 3

// Stale reports whether a reader must check the claim before relying on it because its code is no longer the same.
func (s State) Stale() bool { return s == Changed || s == Missing }

// A Verdict is a claim's state now.
type Verdict struct {
	State State `json:"state"`
	// MovedTo is the new path of the file, or of all the claim's symbols, whatever the state.
	MovedTo string `json:"movedTo,omitempty"`
	// FileGone tells a missing file from a missing symbol.
	FileGone bool `json:"-"`
	// Now gives the new place of each of the claim's symbols that was renamed, or moved to another file.
	Now []Move `json:"now,omitempty"`
	// Candidates are the places to which a missing symbol may equally have gone.
	Candidates []Place `json:"candidates,omitempty"`
	// Uses lists what the claim rests on in other files, and has changed or is gone.
	Uses []Place `json:"uses,omitempty"`
	// OnlyUses says that the claim is changed for those alone: its own file holds no change that it rests on.
	OnlyUses bool `json:"onlyUses,omitempty"`
	// OneFile says that what the claim uses in other files could not be compared.
	OneFile bool `json:"oneFile,omitempty"`
	// NoSymbol is a name of the claim that its file did not declare when it was written.
	NoSymbol string `json:"noSymbol,omitempty"`
}

// A Place is a symbol of a file.
type Place struct {
	Path   string `json:"path"`
	Symbol string `json:"symbol"`
}

func (p Place) String() string { return p.Symbol + " in " + p.Path }

// A Move is the place of the symbol that a claim calls Was.
type Move struct {
	Was string `json:"was"`
	Place
}

// Label is the verdict as readers see it, for a claim anchored at path.
func (v Verdict) Label(path string) string {
	path = cmp.Or(v.MovedTo, path)
	if len(v.Now) > 0 {
		path = listed(v.Now, ", ")
	}
	caveat := ""
	if v.OneFile {
		caveat = "; only this file checked"
	}
	switch {
	case v.State == Fresh:
		return "[fresh" + caveat + "]"
	case v.State == Intact:
		return "[code unchanged" + caveat + "]"
	case v.State == Moved:
		return "[moved → " + path + caveat + "]"
	case v.State == Changed:
		return "[evidence changed: " + v.changes(path) + "]"
	case v.State == Missing && len(v.Candidates) > 0:
		return "[anchor missing: " + path + "; now " + listed(v.Candidates, " or ") + "?]"
	case v.State == Missing:
		return "[anchor missing: " + path + "]"
	case v.NoSymbol != "":
		return "[never verified: " + path + " has no symbol " + v.NoSymbol + "]"
	}
	return "[never verified: " + path + "]"
}

func (v Verdict) changes(here string) string {
	switch {
	case len(v.Uses) == 0 && len(v.Now) == 0:
		return here
	case len(v.Uses) == 0:
		return "now " + here
	case len(v.Now) > 0:
		return listed(v.Uses, ", ") + "; now " + here
	case v.OnlyUses:
		return listed(v.Uses, ", ")
	}
	return here + ", " + listed(v.Uses, ", ")
}

func listed[T fmt.Stringer](places []T, separator string) string {
	var names []string
	for _, place := range places[:min(len(places), maxNamed)] {
		names = append(names, place.String())
	}
	if len(places) > maxNamed {
		names = append(names, fmt.Sprintf("%d more", len(places)-maxNamed))
	}
	return strings.Join(names, separator)
}
