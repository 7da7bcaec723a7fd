package notes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

func (w *write) has(key string) bool { return strings.TrimSpace(w.spec.String(key)) != "" }

// makesAClaim reports whether the spec of a file note says anything about the code.
func (w *write) makesAClaim() bool {
	return w.has("summary") || w.has("body") || w.spec["facets"] != nil || w.spec["behaviors"] != nil ||
		w.spec["invariants"] != nil
}

func (w *write) putFile(named *Note) (*draft, error) {
	w.spellPaths(named)
	path := w.spec.String("path")
	if path == "" && named != nil {
		path = named.Path()
	}
	if path == "" {
		return nil, errors.New(`"path" is needed: the file that the note is about`)
	}
	delete(w.spec, "path")
	d, err := w.fileDraft(path)
	if err != nil {
		return nil, err
	}
	if id := cmp.Or(w.Into, w.spec.String("id")); id != "" && id != d.id && (d.former == nil || id != d.former.id) {
		return nil, fmt.Errorf(`"id" of the note on %s is %s, not %s; leave it out`, path, d.id, id)
	}
	if err := w.checkFileNote(d.note); err != nil {
		return nil, err
	}
	w.out.Candidates = w.replacedFacets(d)
	if len(w.out.Candidates) > 0 {
		return d, nil
	}
	var symbols []any
	for _, anchor := range w.spec.Objects("anchors") {
		if anchor.String("path") != path {
			w.advise("the anchor %s is left out: a file note is about one file; use a flow or lesson for several",
				anchor.String("path"))
		} else if given, ok := anchor["symbols"].([]any); ok {
			symbols = append(symbols, given...)
		}
	}
	for _, facet := range w.spec.Objects("facets") {
		if !slices.Contains(symbols, facet["symbol"]) {
			symbols = append(symbols, facet["symbol"])
		}
		if err := w.linkFlows(facet); err != nil {
			return nil, err
		}
	}
	anchor := map[string]any{"path": path}
	w.spec["anchors"] = []any{anchor}
	if symbols != nil {
		anchor["symbols"] = symbols
	}
	vouched := w.makesAClaim() || slices.Contains(w.spec.Strings("verified"), path)
	delete(w.spec, "verified")
	if vouched && !w.imported {
		w.spec["verified"] = []any{path}
	}
	w.addPut(d)
	w.settlesMoves(d)
	return d, nil
}

// settlesMoves makes the saving of a draft re-anchor the claims whose symbols have moved. An import has seen no code.
func (w *write) settlesMoves(d *draft) {
	if !w.imported {
		d.spec = w.spec
	}
}

func (w *write) checkFileNote(before *Note) error {
	character := w.spec.String("character")
	if before != nil {
		character = cmp.Or(character, before.Character)
	}
	switch facets := w.spec.Objects("facets"); {
	case before != nil && before.Type != File:
		return fmt.Errorf("the id of this file's note, %s, is taken by a %s", before.ID, before.Type)
	case character == "":
		return errors.New(`"type" must be file-single or file-hub for a file's first note`)
	case w.spec["facets"] != nil && len(facets) == 0:
		return errors.New(`"facets" is empty; give at least one {symbol, detail}, or leave it out`)
	case len(facets) > 0 && character != fold.Hub:
		return errors.New(`"facets" need "type":"file-hub"; a file-single note has only a summary`)
	case before == nil && !w.makesAClaim():
		w.advise(`the note says nothing yet; give it a "summary" or "facets"`)
	}
	return nil
}

// linkFlows turns the titles and short ids among a facet's flows into ids.
func (w *write) linkFlows(facet record.Object) error {
	flows, _ := facet["flows"].([]any)
	for i, name := range facet.Strings("flows") {
		index, err := w.catalog()
		if err != nil {
			return err
		}
		found := w.loadAll(index.Titled(name))
		if byID, _ := w.find(name); byID != nil {
			found = []*Note{byID}
		}
		found = slices.DeleteFunc(found, func(n *Note) bool { return n.Type != Flow })
		if len(found) == 1 {
			flows[i] = found[0].ID
		} else {
			w.advise("%d flows have the id or title %q, so the facet %s links to none", len(found), name, facet.String("symbol"))
		}
	}
	return nil
}

// putConcept writes a flow or a lesson.
func (w *write) putConcept(named *Note) (*draft, error) {
	w.spellPaths(named)
	w.storeCovers(named)
	w.sortPlaces(named)
	if err := w.checkConcept(named); err != nil {
		return nil, err
	}
	storeDetails(w.spec)
	if kind := w.spec.String("kind"); kind != "" && kind != fold.Absence {
		w.spec[fold.KindKey] = kind
		delete(w.spec, "kind")
	}
	id := w.spec.String("id")
	if named != nil {
		id = named.ID
	} else if err := checkFileName(id); err != nil {
		return nil, err
	}
	if id == "" {
		return w.putNewConcept()
	}
	d, err := w.draft(id)
	if err == nil {
		d.private = d.private || w.Private
		w.addPut(d)
		w.settlesMoves(d)
	}
	return d, err
}

func (w *write) checkConcept(before *Note) error {
	isNew, kind, scoped := before == nil, w.spec.String("kind"), w.spec["scope"] != nil
	if !isNew {
		kind, scoped = cmp.Or(kind, before.Kind), scoped || before.Scope != nil
	}
	var faults []string
	need := func(unmet bool, fault string) {
		if unmet {
			faults = append(faults, fault)
		}
	}
	need(isNew && !w.has("title") && !w.has("id"), `"title" is needed for a new `+w.spec.String("type"))
	if w.spec["type"] == Flow {
		need(isNew && len(w.spec.Objects("steps")) == 0 && !w.has("summary"), `"steps" or "summary" is needed for a new flow`)
	} else {
		need(isNew && kind == "" && !w.imported, `"kind" is needed: `+strings.Join(LessonKinds(), ", "))
		duties := slices.Concat(w.spec.Strings("owns"), w.spec.Strings("readsFrom"), w.spec.Strings("writesTo"))
		described := kind == Subsystem && len(duties) > 0
		need(isNew && !w.has("body") && !described && kind != PlanKind, `"body" is needed for a new lesson`)
		need(isNew && kind == Subsystem && !w.has("title") && len(w.spec.Strings("covers")) == 0,
			`"covers" is needed for a subsystem: its folder`)
		need(kind != PlanKind && w.spec["plan"] != nil, `"plan" is for the kind plan`)
		need(!isNew && before.Kind == Decision && kind != Decision, `"kind" cannot change: `+decisionEnding)
		need(kind == fold.Absence && !scoped, `"scope" is needed for an absence: {"terms":[the words that no file has]}`)
		need(kind != fold.Absence && kind != "" && w.spec["scope"] != nil,
			`"scope" is for the kind absence; use "anchors" to tie a lesson to code`)
	}
	if len(faults) > 0 {
		return errors.New(strings.Join(faults, "; "))
	}
	return nil
}

func (w *write) putNewConcept() (*draft, error) {
	index, err := w.catalog()
	if err != nil {
		return nil, err
	}
	// The same words again are the same note, whatever the flags: at most its stamps are renewed.
	for _, twin := range w.loadAll(index.Titled(w.spec.String("title"))) {
		d, err := w.draft(twin.ID)
		if err == nil && twin.Type == w.spec["type"] && twin.Private == w.Private && fold.SameWords(twin, d.with(w.next(d, w.spec))) {
			w.addPut(d)
			return d, nil
		}
	}
	slug := cmp.Or(record.Slug(w.spec.String("title")), "note")
	short := slug
	for n := 2; len(index.Short(short)) > 0; n++ {
		short = fmt.Sprintf("%s-%d", slug, n)
	}
	d := &draft{id: record.UniqueID(short), private: w.Private}
	w.addPut(d)
	if !w.New && !w.Force {
		w.out.Candidates, err = w.resembling(d.note)
	}
	return d, err
}
