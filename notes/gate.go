package notes

import (
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

const (
	// gateDepth is how many search hits are compared with a new note.
	gateDepth = 20
	// Two texts resemble each other when they share this many terms, and those are this share of theirs.
	minSharedTerms = 2
	minResemblance = 0.5
)

// A Candidate is a note that a stopped write might belong in.
type Candidate struct {
	ID    string `json:"id"`
	Type  string `json:"type"`
	Title string `json:"title"`
	// Summary is what the note says now on the matter.
	Summary string `json:"summary"`
}

// replacedFacets stops a write that would overwrite words which its writer may not have read.
func (w *write) replacedFacets(d *draft) (candidates []Candidate) {
	if w.Force || w.Into != "" || d.note == nil || d.note.Status != Active {
		return nil
	}
	for _, given := range w.spec.Objects("facets") {
		for _, facet := range d.note.Facets {
			if facet.Symbol != given.String("symbol") {
				continue
			}
			texts := []string{facet.Detail}
			if contest := d.note.Contest(fold.FacetKey(facet.Symbol)); contest != nil {
				texts = contest.Texts()
			}
			if !slices.Contains(texts, given.String("detail")) {
				id := d.id
				if d.former != nil {
					id = d.former.id
				}
				summary := facet.Symbol + ": " + strings.Join(texts, " | contested by: ")
				candidates = append(candidates, Candidate{id, File, d.note.Title, summary})
			}
		}
	}
	return candidates
}

// resembling lists the active notes that a new flow or lesson may repeat.
func (w *write) resembling(note *Note) (candidates []Candidate, err error) {
	offer := func(other *Note, text string) {
		if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.ID == other.ID }) {
			candidates = append(candidates, Candidate{other.ID, other.Type, other.Title, text})
		}
	}
	index, err := w.catalog()
	if err != nil {
		return nil, err
	}
	if note.Kind == Subsystem && len(note.Covers) > 0 {
		for _, other := range w.loadAll(index.Covering(note.Covers[0])) {
			if other.Kind == Subsystem {
				offer(other, other.Prose())
			}
		}
		return candidates, nil
	}
	if note.Type == Lesson && len(note.Anchors) > 0 {
		for _, anchor := range note.Anchors {
			for _, other := range w.loadAll(index.At(anchor.Path)) {
				for _, c := range other.Claims() {
					if !w.samePlace(anchor, c) {
						continue
					}
					if standsAlone(note.Kind) {
						if other.Kind == note.Kind && w.resembles(note, other) {
							offer(other, other.Prose())
						}
					} else if c.Kind == FacetClaim {
						offer(other, c.Symbols[0]+": "+c.Text)
					} else if other.Type == Lesson && (other.Kind == note.Kind || w.resembles(note, other)) {
						offer(other, other.Prose())
					}
				}
			}
		}
		return candidates, nil
	}
	ids := index.Titled(note.Title)
	for _, match := range index.Search(w.distinctTerms(append(namesOf(note), note.Prose())...), gateDepth).Best {
		ids = append(ids, match.ID)
	}
	for _, other := range w.loadAll(ids) {
		comparable := other.Kind == note.Kind || !standsAlone(note.Kind) && other.Kind != PlanKind
		if other.Type == note.Type && comparable && other.Status == Active && w.resembles(note, other) {
			offer(other, other.Prose())
		}
	}
	return candidates, nil
}

// standsAlone reports whether only a lesson of the same kind and like words can stop one of this kind:
// a place may well have several decisions, and a facet is no home for any.
func standsAlone(kind string) bool {
	return slices.Contains([]string{Decision, Invariant, Tension, Incident}, kind) || needsNoPlace(kind)
}

func (nb *Notebook) samePlace(anchor Anchor, c fold.Claim) bool {
	wholeFile := len(c.Symbols)+len(anchor.Symbols) == 0
	return c.Path == anchor.Path && (wholeFile || slices.ContainsFunc(anchor.Symbols, Claim{Claim: c, code: nb.code}.Names))
}

func namesOf(note *Note) []string { return append([]string{note.Title}, note.IdentityAliases...) }

// resembles compares what two notes are called, and then all that they say.
func (nb *Notebook) resembles(a, b *Note) bool {
	alike := func(x, y []string) bool {
		mine, theirs := nb.comparedTerms(x...), nb.comparedTerms(y...)
		shared := 0
		for _, term := range mine {
			if slices.Contains(theirs, term) {
				shared++
			}
		}
		return shared >= minSharedTerms && 2*float64(shared) >= minResemblance*float64(len(mine)+len(theirs))
	}
	return strings.EqualFold(a.Title, b.Title) || slices.Equal(nb.comparedTerms(a.Title), nb.comparedTerms(b.Title)) ||
		alike(namesOf(a), namesOf(b)) || alike(append(namesOf(a), a.Prose()), append(namesOf(b), b.Prose()))
}

// comparedTerms is distinctTerms, remembered: a batch compares each note with many.
func (nb *Notebook) comparedTerms(texts ...string) []string {
	text := strings.Join(texts, "\n")
	if _, known := nb.compared[text]; !known {
		nb.compared[text] = nb.distinctTerms(text)
	}
	return nb.compared[text]
}
