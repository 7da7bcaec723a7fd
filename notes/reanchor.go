package notes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes/internal/catalog"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/evidence"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// errCannotFollow says that a claim must be rewritten by hand at its symbol's new place.
var errCannotFollow = errors.New("cannot be moved to its new place")

// Arrived gives the active notes with a claim whose symbol has moved to a file from another.
func (nb *Notebook) Arrived(path string) []Report {
	if !nb.Exists() {
		return nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil
	}
	return nb.arrived(path, index.State())
}

func (nb *Notebook) arrived(path string, state uint64) []Report {
	var ids []string
	for _, origin := range nb.judge.Arrivals(path, state, nb.symbolClaimsAt) {
		if index, err := nb.catalog(); err == nil {
			ids = append(ids, index.At(origin)...)
		}
	}
	reports := nb.Assess(slices.DeleteFunc(nb.loadAll(distinct(ids)), func(n *Note) bool { return n.Status != Active })...)
	return slices.DeleteFunc(reports, func(r Report) bool { return len(r.On(path)) == 0 })
}

// arrivedIDs lists the notes on the symbols that are known to have moved to one of the paths, or to have been renamed there.
// To learn of new moves it reads the notes of at most that many files.
func (nb *Notebook) arrivedIDs(index *catalog.Catalog, paths []string, most int) (ids []string) {
	anchors := evidence.Anchors{All: index.Anchored, ClaimsAt: nb.symbolClaimsAt, DigestAt: index.DigestAt}
	for _, origin := range nb.judge.KnownArrivals(anchors, paths, most) {
		ids = append(ids, index.OnSymbol(origin.Path, origin.Symbol)...)
	}
	return ids
}

func (nb *Notebook) symbolClaimsAt(path string) []fold.Claim {
	return slices.DeleteFunc(nb.claimsAt(path), func(c fold.Claim) bool { return len(c.Symbols) == 0 })
}

// settleMoves re-anchors, after a write, the claims that have only moved: those of the written note, and those whose symbols
// have come to its file. A facet that the write has put in new words at the new place gives way.
func (nb *Notebook) settleMoves(w *disk.Writer, written *Note, spec record.Object) error {
	var reports []Report
	if slices.ContainsFunc(written.Claims(), nb.judge.Strayed) {
		reports = nb.Assess(written)
	}
	path := written.Path()
	if path != "" {
		reports = append(reports, nb.arrived(path, 0)...) // The notebook is changing, so nothing is remembered.
	}
	for _, report := range reports {
		for _, c := range report.Claims {
			if len(c.Now) == 0 || report.ID != written.ID && !c.On(path) {
				continue
			}
			rewritten := c.Kind == FacetClaim && c.Now[0].Path == path &&
				slices.ContainsFunc(spec.Objects("facets"), func(facet record.Object) bool {
					return nb.code.SymbolMeans(facet.String("symbol"), c.Now[0].Symbol)
				})
			var err error
			// The team keeps its facet for as long as it cannot see the one that replaces it.
			if rewritten && !(w.Shares && nb.store.HasPrivateRecordsOf(written.ID)) {
				err = nb.leave(w, c)
			} else if !rewritten && c.State == Moved && !c.OneFile {
				err = nb.followSymbols(w, report, c)
			}
			if err != nil && !errors.Is(err, errCannotFollow) {
				return err
			}
		}
	}
	return nil
}

// followSymbols anchors a claim where its symbols are now, and stamps it there.
func (nb *Notebook) followSymbols(w *disk.Writer, report Report, c Claim) error {
	places := nb.placesOf(c)
	switch {
	case report.Contest(c.Key) != nil || c.Kind == StepClaim && report.Contest("steps") != nil:
		return fmt.Errorf("%s %w, since it is contested; rewrite it", c.Key, errCannotFollow)
	case report.Type != File:
		return nb.followInConcept(w, report.ID, c, places)
	case len(places) > 1 || c.Kind == AnchorClaim:
		return fmt.Errorf("%s %w; rewrite it", c.Key, errCannotFollow)
	}
	return nb.followInFile(w, report, c, places[0])
}

// placesOf gives the claim's symbols as they are called now, by file.
func (nb *Notebook) placesOf(c Claim) (places []Anchor) {
	for _, name := range c.Symbols {
		place := Place{Path: nb.judge.Where(c.Claim), Symbol: name}
		for _, move := range c.Now {
			if move.Was == name {
				place = move.Place
			}
		}
		i := slices.IndexFunc(places, func(a Anchor) bool { return a.Path == place.Path })
		if i < 0 {
			i, places = len(places), append(places, Anchor{Path: place.Path})
		}
		places[i].Symbols = append(places[i].Symbols, place.Symbol)
	}
	return places
}

func (nb *Notebook) followInFile(w *disk.Writer, report Report, c Claim, to Anchor) error {
	d, err := nb.fileDraft(to.Path)
	if err != nil {
		return err
	}
	if w.Shares && d.unshared != nb.store.HasPrivateRecordsOf(report.ID) {
		return fmt.Errorf("%s %w, since one of the two notes has private records; a person shares them with `%s`",
			c.Key, errCannotFollow, HowToShare)
	}
	put, key := record.Object{"op": record.Put, "type": File, "character": fold.Hub, "anchors": []Anchor{to}}, c.Key
	if c.Kind == FacetClaim {
		i := slices.IndexFunc(report.Facets, func(f Facet) bool { return fold.FacetKey(f.Symbol) == c.Key })
		put["facets"] = []Facet{{Symbol: to.Symbols[0], Detail: c.Text, Flows: report.Facets[i].Flows}}
		key = fold.FacetKey(to.Symbols[0])
	} else {
		put["behaviors"] = []fold.Behavior{{ConceptID: partKey(c), Detail: c.Text, Symbols: to.Symbols}}
	}
	saysOtherwise := func(there fold.Claim) bool { return there.Key == key && there.Text != c.Text }
	if d.note != nil && slices.ContainsFunc(d.note.Claims(), saysOtherwise) {
		return fmt.Errorf("%s %w, since %s has its own %s; retract one of them", c.Key, errCannotFollow, to.Path, key)
	}
	anchor := nb.stamp(d, to.Path, to.Path, []fold.Claim{{Key: key, Symbols: to.Symbols, Text: c.Text}})
	anchor["symbols"] = to.Symbols
	put["anchors"], put["verified"] = []any{anchor}, []string{to.Path}
	nb.add(d, put)
	if err := nb.save(w, d); err != nil || key == c.Key && to.Path == nb.judge.Where(c.Claim) {
		return err
	}
	return nb.leave(w, c)
}

// partKey is the name under which a facet or a behavior is retracted.
func partKey(c Claim) string { return strings.TrimPrefix(c.Key, c.Kind+":") }

// leave retracts a claim of a file note that now stands elsewhere, and the note if it says nothing more.
func (nb *Notebook) leave(w *disk.Writer, c Claim) error {
	d, err := nb.fileDraft(nb.judge.Where(c.Claim))
	if err != nil || d.note == nil {
		return err
	}
	nb.add(d, retraction(c.Kind, partKey(c)))
	saysMore := slices.ContainsFunc(d.note.Claims(), func(left fold.Claim) bool { return left.Kind != AnchorClaim })
	if !saysMore && len(d.note.Features) == 0 {
		nb.add(d, record.Object{"op": record.Retract, "target": map[string]any{"kind": "note"}})
	}
	return nb.save(w, d)
}

func retraction(kind, key string) record.Object {
	return record.Object{"op": record.Retract, "target": map[string]any{"kind": kind, "key": key}}
}

// followInConcept rewrites a step or an anchor of a flow or lesson. One whose symbols have parted becomes several.
func (nb *Notebook) followInConcept(w *disk.Writer, id string, c Claim, places []Anchor) error {
	d, err := nb.draft(id)
	if err != nil {
		return err
	}
	// An anchor that comes to cover more symbols vouches for those that it had, too.
	for _, other := range nb.Assess(d.note)[0].Claims {
		joined := slices.ContainsFunc(places, func(a Anchor) bool { return a.Path == other.Path })
		doubtful := other.State.Stale() || other.State == Unverified || other.OneFile
		if c.Kind == AnchorClaim && other.Kind == AnchorClaim && other.Key != c.Key && joined && doubtful {
			return fmt.Errorf("%s %w before %s is verified", c.Key, errCannotFollow, other.Key)
		}
	}
	put := record.Object{"op": record.Put}
	if c.Kind == StepClaim {
		put = movingSteps(d.note, movedSteps(d.note.Steps, c, places))
	} else {
		put["anchors"] = places
	}
	nb.add(d, put)
	nb.dropOldNames(d, c)
	var anchors, verified []any
	for _, place := range places {
		claims := slices.DeleteFunc(d.note.Claims(), func(moved fold.Claim) bool {
			sameSymbols := c.Kind == AnchorClaim || slices.Equal(moved.Symbols, place.Symbols)
			return moved.Path != place.Path || moved.Kind != c.Kind || !sameSymbols
		})
		anchors, verified = append(anchors, nb.stamp(d, place.Path, place.Path, claims)), append(verified, place.Path)
	}
	nb.add(d, record.Object{"op": record.Put, "anchors": anchors, "verified": verified})
	return nb.save(w, d)
}

// movingSteps is a put that gives the steps their new places. Nobody has looked at the folders that the flow covers.
func movingSteps(flow *Note, steps []Step) record.Object {
	put := record.Object{"op": record.Put, "steps": steps}
	if len(flow.Covers) > 0 {
		put[fold.CoveredKey] = false
	}
	return put
}

func movedSteps(steps []Step, c Claim, places []Anchor) (moved []Step) {
	for _, step := range steps {
		if step.Path != c.Path || !slices.Equal(step.Symbols, c.Symbols) {
			moved = append(moved, step)
			continue
		}
		for _, place := range places {
			moved = append(moved, Step{Path: place.Path, Role: step.Role, Symbols: place.Symbols})
		}
	}
	return moved
}

// dropOldNames takes the symbols that have gone from the claim's old anchor, and the anchor if it was there only for them.
func (nb *Notebook) dropOldNames(d *draft, c Claim) {
	i := slices.IndexFunc(d.note.Anchors, func(a Anchor) bool { return a.Path == c.Path })
	if i < 0 {
		return
	}
	listed, home := d.note.Anchors[i].Symbols, nb.judge.Where(c.Claim)
	left := slices.DeleteFunc(slices.Clone(listed), func(name string) bool {
		return slices.ContainsFunc(c.Now, func(m Move) bool { return m.Was == name }) || home != c.Path && slices.Contains(c.Symbols, name)
	})
	hasStep := slices.ContainsFunc(d.note.Steps, func(s Step) bool { return s.Path == c.Path })
	if len(left) == len(listed) && (hasStep || len(left) > 0) {
		return
	}
	nb.add(d, retraction("anchor", c.Path))
	if hasStep || len(left) > 0 {
		nb.add(d, record.Object{"op": record.Put, "anchors": []Anchor{{Path: c.Path, Symbols: left}}})
	}
}
