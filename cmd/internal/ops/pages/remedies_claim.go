package pages

import (
	"slices"
	"strings"

	"coldstart/notes"
)

// claimRemedies gives those that change one claim of an active note, and leave the others as they are.
func claimRemedies(r notes.Report, c notes.Claim) (remedies []remedy) {
	add := func(condition string, commands []string) {
		if len(commands) > 0 {
			remedies = append(remedies, when(condition, commands...))
		}
	}
	switch {
	case c.Rivals != nil: // its contest comes first
	case isLost(c):
		for _, place := range c.Candidates {
			add("If it is now "+place.String(), reanchoring(r, c, anchorAt(place)))
		}
		if len(c.Candidates) == 0 {
			add("If it has another name or place now", reanchoring(r, c, unknownPlace(c)))
		}
		add("To withdraw this claim alone", withdrawing(r, c))
	case c.State == notes.Moved:
		add("To record its new place", verifying(r, c))
	case c.State == notes.Changed || c.State == notes.Unverified:
		add("If it still holds", verifying(r, c))
		add("To rewrite it", rewriting(r, c, yourText))
		if r.Type == notes.File {
			add("To withdraw this claim alone", withdrawing(r, c))
		}
	}
	return remedies
}

func unknownPlace(c notes.Claim) notes.Anchor {
	place := notes.Anchor{Path: c.Where()}
	if c.FileGone {
		place.Path = newPath
	}
	if len(c.Symbols) > 0 {
		place.Symbols = []string{newSymbol}
	}
	return place
}

func othersInDoubt(r notes.Report, c notes.Claim) []notes.Claim {
	return slices.DeleteFunc(slices.Clone(r.Claims), func(other notes.Claim) bool {
		inDoubt := other.State.Stale() || other.State == notes.Unverified
		return !inDoubt || other.Key == c.Key && other.Step == c.Step
	})
}

// isAloneAt reports whether a write may list a path as verified, which vouches for every claim of a flow or lesson there.
func isAloneAt(r notes.Report, c notes.Claim, path string) bool {
	return !slices.ContainsFunc(othersInDoubt(r, c), func(other notes.Claim) bool { return other.On(path) })
}

// vouching makes a write vouch for a claim at its new places, or else gives the commands that do so after it.
func vouching(r notes.Report, c notes.Claim, fields spec, places ...notes.Anchor) (after []string) {
	var verified []string
	for _, place := range places {
		if isAloneAt(r, c, place.Path) {
			verified = append(verified, place.Path)
			fields["verified"] = verified
		} else if len(place.Symbols) > 0 {
			after = append(after, kbCommand("verify", "", r.ID, place.Symbols[0]))
		}
	}
	return after
}

// verifying finds the shortest command that vouches for no other claim in doubt.
func verifying(r notes.Report, c notes.Claim) []string {
	others := othersInDoubt(r, c)
	switch {
	case len(c.Symbols) > 0 && !slices.ContainsFunc(others, func(other notes.Claim) bool { return other.Names(c.Symbols[0]) }):
		return []string{kbCommand("verify", "", r.ID, c.Symbols[0])}
	case len(others) == 0 && !r.Drift.Changed():
		return []string{kbCommand("verify", "", r.ID)}
	case r.Type == notes.File && c.Kind == notes.SummaryClaim && r.Body != "":
		return []string{writeCommand(put(r, spec{"body": r.Body}))}
	case r.Type == notes.File:
		return rewriting(r, c, c.Text)
	case c.Where() == c.Path && len(c.Now) == 0 && isAloneAt(r, c, c.Path):
		return []string{writeCommand(put(r, spec{"verified": []string{c.Path}}))}
	}
	return nil
}

// rewriting gives a claim these words, at the place that its code has now.
func rewriting(r notes.Report, c notes.Claim, words string) []string {
	places := placesNow(c)
	switch c.Kind {
	case notes.SummaryClaim:
		return []string{kbCommand("add", words, c.Where())}
	case notes.FacetClaim:
		return []string{kbCommand("add", words, places[0].Path, places[0].Symbols[0])}
	case notes.InvariantClaim:
		written := put(r, spec{"invariants": []string{words}})
		if words == c.Text {
			return []string{writeCommand(written)}
		}
		return []string{writeCommand(written, retractPart(r, c.Kind, c.Text))}
	case notes.StepClaim:
		return replacingStep(r, c, words, places...)
	case notes.AnchorClaim:
		return nil // its words are those of the note
	}
	return []string{writeCommand(put(r, behavior(c, words, c.Symbols)))}
}

func behavior(c notes.Claim, words string, symbols []string) spec {
	fields := spec{"concept_id": partKey(c), "detail": words}
	if len(symbols) > 0 {
		fields["symbols"] = symbols
	}
	return spec{"behaviors": []spec{fields}}
}

// partKey is the name under which a claim is retracted.
func partKey(c notes.Claim) string {
	if c.Kind == notes.InvariantClaim {
		return c.Text
	}
	return strings.TrimPrefix(c.Key, c.Kind+":")
}

// reanchoring puts a claim whose code is lost, in the same words, at another place.
func reanchoring(r notes.Report, c notes.Claim, to notes.Anchor) []string {
	switch {
	case c.Kind == notes.CoverClaim:
		return []string{writeCommand(put(r, spec{"covers": append(otherCovers(r, c), newPath)}))}
	case c.Kind == notes.StepClaim:
		return replacingStep(r, c, c.Text, to)
	case r.Type != notes.File:
		anchored := put(r, spec{"anchors": []notes.Anchor{to}})
		after := vouching(r, c, anchored, to)
		return append([]string{writeCommand(retractPart(r, c.Kind, c.Path), anchored)}, after...)
	case c.Kind == notes.FacetClaim && to.Path == c.Where():
		return []string{kbCommand("add", c.Text, to.Path, to.Symbols[0]), kbCommand("retract", "", r.ID, c.Symbols[0])}
	case c.Kind == notes.FacetClaim:
		return append([]string{kbCommand("add", c.Text, to.Path, to.Symbols[0])}, withdrawing(r, c)...)
	case c.Kind == notes.SummaryClaim:
		return append([]string{kbCommand("add", c.Text, to.Path)}, withdrawing(r, c)...)
	case !c.FileGone && c.Kind != notes.AnchorClaim && to.Path == c.Where():
		return []string{writeCommand(put(r, behavior(c, c.Text, to.Symbols)))}
	}
	return nil
}

// withdrawing gives nothing for a claim that its note cannot do without.
func withdrawing(r notes.Report, c notes.Claim) []string {
	switch {
	case c.Kind == notes.CoverClaim && len(r.Covers) > 1:
		return []string{writeCommand(put(r, spec{"covers": otherCovers(r, c)}))}
	case r.Type == notes.File && len(r.Claims) == 1: // it says nothing else
		return []string{kbCommand("retract", "", r.ID)}
	case c.Kind == notes.FacetClaim:
		return []string{kbCommand("retract", "", r.ID, c.Symbols[0])}
	case c.Kind == notes.CoverClaim || c.Kind == notes.SummaryClaim || len(r.Claims) == 1 && len(r.Covers) == 0:
		return nil
	case c.Kind == notes.StepClaim:
		return replacingStep(r, c, "")
	}
	return []string{writeCommand(retractPart(r, c.Kind, partKey(c)))}
}

func otherCovers(r notes.Report, c notes.Claim) []string {
	return slices.DeleteFunc(slices.Clone(r.Covers), func(pattern string) bool { return pattern == c.Path })
}

// replacingStep writes all steps again, as a flow must, with a step at each of some places instead of one.
func replacingStep(r notes.Report, c notes.Claim, role string, places ...notes.Anchor) []string {
	steps := slices.Clone(r.Steps[:c.Step-1])
	for _, place := range places {
		steps = append(steps, notes.Step{Path: place.Path, Symbols: place.Symbols, Role: role})
	}
	steps = append(steps, r.Steps[c.Step:]...)
	specs := []spec{put(r, spec{"steps": steps})}
	after := vouching(r, c, specs[0], places...)
	// An anchor that no step speaks for would be a claim of its own.
	if !slices.ContainsFunc(steps, func(step notes.Step) bool { return step.Path == c.Path }) {
		specs = append(specs, retractPart(r, notes.AnchorClaim, c.Path))
	}
	return append([]string{writeCommand(specs...)}, after...)
}
