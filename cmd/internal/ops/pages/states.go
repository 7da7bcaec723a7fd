package pages

import (
	"slices"
	"time"

	"coldstart/notes"
)

// The states of a note that are not those of a claim. web/common/states.js has the words for all.
const (
	contested  = "contested"
	broken     = "broken"     // an absence
	unchecked  = "unchecked"  // an absence
	holds      = "holds"      // an absence
	drifted    = "drifted"    // the covered code has changed
	uncompared = "uncompared" // the covered code
	steady     = "steady"     // the covered code
	idle       = "idle"       // a thread
	unanchored = "unanchored"
	held       = "held"
)

// troubles and sound are in order, the most pressing first.
var (
	troubles = []string{
		contested, broken, string(notes.Missing), string(notes.Changed), drifted, idle, unchecked, uncompared, string(notes.Unverified),
	}
	sound = []string{string(notes.Moved), string(notes.Intact), string(notes.Fresh), holds, steady, unanchored}
)

func byUrgency(a, b string) int {
	rank := func(state string) int {
		if i := slices.Index(troubles, state); i >= 0 {
			return i
		}
		return len(troubles) + slices.Index(sound, state)
	}
	return rank(a) - rank(b)
}

// statesOf gives every trouble of a note and of its claims, the most pressing first. Only a note without any is said to be sound.
func statesOf(r notes.Report, absence *notes.Absence) []string {
	if r.Status != notes.Active {
		return []string{r.Status}
	}
	states := append(wholeStates(r, absence), unanchored)
	for _, claim := range r.Claims {
		states = append(states, string(claim.State))
	}
	slices.SortFunc(states, byUrgency)
	states = slices.Compact(states)
	firstSound := slices.IndexFunc(states, func(state string) bool { return slices.Contains(sound, state) })
	return states[:max(firstSound, 1)]
}

// wholeStates gives the states of an active note that none of its claims has.
func wholeStates(r notes.Report, absence *notes.Absence) (states []string) {
	if len(r.Contests) > 0 {
		states = append(states, contested)
	}
	switch {
	case absence == nil:
	case absence.Broken():
		states = append(states, broken)
	case !absence.Checked:
		states = append(states, unchecked)
	default:
		states = append(states, holds)
	}
	switch {
	case r.Drift == nil:
	case r.Drift.Changed():
		states = append(states, drifted)
	case r.Drift.State == "unknown":
		states = append(states, uncompared)
	default:
		states = append(states, steady)
	}
	if r.Kind == notes.Thread && r.Idle(time.Now()) > notes.ThreadLife {
		states = append(states, idle)
	}
	return states
}
