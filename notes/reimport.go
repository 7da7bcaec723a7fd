package notes

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/exchange"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/secrets"
)

// A document is imported again after it was edited, renamed or copied. This file finds the notes that it gave before,
// and ends those that it no longer stands by.

// The value of fold.ImportKey is a digest of the imported words, or noWords in a record that takes something away.
// fromOutside follows a digest if the note's origin is not a path of this repository.
const noWords, fromOutside = "-", " outside"

func isImport(r *record.Record) bool {
	if r.Fields.HasString(fold.ImportKey) {
		return true
	}
	// 3.0 did not mark its supersedes, and gave them this reason.
	successor, sees := strings.CutPrefix(r.Fields.String(fold.StoredKey("reason")), "see ")
	return r.Op() == record.Supersede && sees && exchange.IsMarkdown(successor) && !strings.Contains(successor, " ")
}

// importsOf gives the puts of a note that imports made.
func importsOf(d *draft) []*record.Record {
	return slices.DeleteFunc(slices.Clone(d.records), func(r *record.Record) bool { return r.Op() != record.Put || !isImport(r) })
}

func digestIn(r *record.Record) string {
	return strings.TrimSuffix(r.Fields.String(fold.ImportKey), fromOutside)
}

// changedByHand reports whether a note says other than its imports alone would. To verify it is no change.
func changedByHand(d *draft) bool {
	imports := slices.DeleteFunc(slices.Clone(d.records), func(r *record.Record) bool { return !isImport(r) })
	asImported := (&draft{id: d.id}).with(imports...)
	return asImported == nil || asImported.Status != d.note.Status ||
		digestOf(exchange.SpecOf(asImported)) != digestOf(exchange.SpecOf(d.note))
}

// revives reports whether an import ended the note, and its document now stands by it again.
func (im *importer) revives(d *draft, entry *exchange.Entry) bool {
	if d.note.Status == Active || entry.Exported || entry.By != "" || !isImport(d.records[len(d.records)-1]) {
		return false
	}
	if d.note.Status == Superseded {
		// Only the successor may say that it is one, so that must have been read too.
		successor, _ := im.find(d.note.SupersededBy)
		if successor == nil || im.Understood[successor.Origin].Name == "" {
			return false
		}
	}
	return true
}

func (im *importer) findEarlier() error {
	im.earlier = map[string][]*Note{}
	if len(im.Understood) == 0 || !im.Exists() {
		return nil
	}
	all, err := im.All()
	for _, note := range append(all, im.PrivateNotes()...) {
		if note.Origin != "" {
			im.earlier[note.Origin] = append(im.earlier[note.Origin], note)
		}
	}
	return err
}

// gaveBefore gives the notes that earlier imports made of a source. A name from outside the repository may be that of
// another document, so such a source must show that it is the same one by a note that it still gives.
func (im *importer) gaveBefore(source string) []*Note {
	certain := !im.Understood[source].Outside
	var found []*Note
	for _, note := range im.earlier[source] {
		d, err := im.draft(note.ID)
		if imports := importsOf(d); err == nil && len(imports) > 0 {
			cameFromOutside := strings.HasSuffix(imports[len(imports)-1].Fields.String(fold.ImportKey), fromOutside)
			if !cameFromOutside || im.Understood[source].Outside {
				found = append(found, note)
			}
		}
	}
	stillGiven := func(note *Note) bool { return im.entryFor(note.ID) != nil || im.rewording(note) != nil }
	if certain || slices.ContainsFunc(found, stillGiven) {
		return found
	}
	return nil
}

func (im *importer) entryFor(id string) *exchange.Entry {
	if i := slices.IndexFunc(im.Entries, func(e *exchange.Entry) bool { return e.Spec["id"] == id }); i >= 0 {
		return im.Entries[i]
	}
	return nil
}

// rewording gives the new line of a note's document that says nearly what the note does.
func (im *importer) rewording(note *Note) *exchange.Entry {
	for _, entry := range im.Entries {
		isNew := !slices.ContainsFunc(im.earlier[note.Origin], func(n *Note) bool { return n.ID == entry.Spec["id"] })
		if entry.Source != note.Origin || entry.Line == 0 || entry.Spec.String("kind") != note.Kind || !isNew {
			continue
		}
		if im.resembles(note, &Note{Title: entry.Spec.String("title"), Body: textOf(entry)}) {
			return entry
		}
	}
	return nil
}

func textOf(entry *exchange.Entry) string {
	return cmp.Or(entry.Spec.String("body"), entry.Spec.String("summary"))
}

// identify gives each entry the id of the note that it gave before, and keeps it from the id of another document's.
func (im *importer) identify() {
	taken := map[string]*exchange.Entry{}
	for _, entry := range im.Entries {
		if entry.Exported {
			continue
		}
		id := entry.Spec.String("id")
		switch own := im.ownNote(entry); {
		case own != nil:
			id = own.ID
		case im.isAnothers(id, entry, taken[id]):
			id = exchange.IDOf(entry.Spec, id, entry.Source)
		}
		entry.Spec["id"], taken[id] = id, entry
	}
}

// ownNote finds an entry's note where the id may not: after a change of title, or in a file with another name.
func (im *importer) ownNote(entry *exchange.Entry) *Note {
	id := entry.Spec.String("id")
	before := im.earlier[entry.Source]
	for _, known := range []string{id, exchange.IDOf(entry.Spec, id, entry.Source)} {
		if i := slices.IndexFunc(before, func(n *Note) bool { return n.ID == known }); i >= 0 {
			return before[i]
		}
	}
	fits := func(note *Note) bool {
		sameClass := note.Type == entry.Spec["type"] && (note.Kind == Decision) == (entry.Spec["kind"] == Decision)
		return sameClass && im.entryFor(note.ID) == nil
	}
	sameText := func(note *Note) bool { return textOf(entry) != "" && cmp.Or(note.Body, note.Summary) == textOf(entry) }
	before = im.gaveBefore(entry.Source)
	for _, note := range before {
		if fits(note) && (entry.Line == 0 && len(before) == 1 || sameText(note)) {
			return note
		}
	}
	for _, origin := range slices.Sorted(maps.Keys(im.earlier)) {
		for _, note := range im.earlier[origin] {
			if entry.Line == 0 && sameText(note) && note.Title == entry.Spec["title"] && fits(note) && im.mayShare(note, entry) {
				return note
			}
		}
	}
	return nil
}

// mayShare reports whether a note with an entry's words is that entry's too: its document has moved, or is a copy
// that speaks of the same places.
func (im *importer) mayShare(note *Note, entry *exchange.Entry) bool {
	if im.Understood[note.Origin].Name != "" {
		return false
	}
	samePlaces := slices.Equal(exchange.PlacesOf(exchange.SpecOf(note)), exchange.PlacesOf(entry.Spec))
	return !im.isDocumentHere(note.Origin) || samePlaces && note.Kind != Decision
}

func (im *importer) isDocumentHere(origin string) bool {
	info, err := os.Lstat(im.repo.Abs(path.Clean("/" + origin)[1:]))
	return err == nil && info.Mode().IsRegular()
}

// isAnothers reports whether an id, which knows a document's name and not its folder, is that of another document's note.
// The id of a tagged line stands for all its words, so two files that have the line share the note.
func (im *importer) isAnothers(id string, entry, other *exchange.Entry) bool {
	if entry.Line > 0 && entry.Spec["kind"] != Subsystem {
		return false
	}
	if other != nil {
		return other.Source != entry.Source
	}
	note, _ := im.find(id)
	switch {
	case note == nil || note.Origin == "":
		return false
	case im.isDocumentHere(note.Origin) || im.Understood[note.Origin].Name != "":
		return true
	case digestOf(exchange.SpecOf(note)) == digestOf(entry.Spec),
		note.Body != "" && strings.HasSuffix(textOf(entry), note.Body):
		return false
	}
	moved, _ := im.repo.CommitsEverTouching(note.Origin) // Without history, to add a note is safer than to replace one.
	return len(moved) == 0
}

// endSuperseded ends the decisions whose records are no longer in force, also those that were changed by hand.
func (im *importer) endSuperseded() {
	for _, entry := range im.Entries {
		id := entry.Spec.String("id")
		if i := slices.IndexFunc(im.Entries, func(e *exchange.Entry) bool { return e.Source == entry.By }); i >= 0 {
			im.end(id, im.Entries[i].Spec.String("id"), "see "+entry.By, entry.Source)
		} else if entry.Ended {
			im.end(id, "", "", entry.Source)
		}
		for _, source := range entry.Replaces {
			for _, note := range im.gaveBefore(source) {
				im.end(note.ID, id, "see "+entry.Source, entry.Source)
			}
		}
	}
}

// endUnsaid ends the notes whose lines have left their documents.
func (im *importer) endUnsaid() {
	for _, source := range slices.Sorted(maps.Keys(im.Understood)) {
		for _, note := range im.gaveBefore(source) {
			if note.Status != Active || im.entryFor(note.ID) != nil {
				continue
			}
			d, err := im.draft(note.ID)
			if err != nil || changedByHand(d) {
				const reason = "it no longer says this, but the note was changed here and is left as it is"
				im.Skipped = append(im.Skipped, Skip{Source: source, Reason: reason, Text: note.ID})
			} else if entry := im.rewording(note); entry != nil && note.Kind == Decision {
				im.end(note.ID, entry.Spec.String("id"), "reworded in "+source, source)
			} else {
				im.end(note.ID, "", "", source)
			}
		}
	}
}

// end supersedes a note that is active, or with no successor retracts it.
// The successor may be held for review, or left out; this note has ended all the same.
func (im *importer) end(id, by, reason, source string) {
	d, err := im.draft(id)
	_, wouldBeWritten := im.ReadAs[id]
	if d.note == nil && !wouldBeWritten || d.note != nil && d.note.Status != Active {
		return
	}
	fields := record.Object{"op": record.Retract, "target": map[string]any{"kind": "note"}, fold.ImportKey: noWords}
	if by != "" {
		reason = secrets.Redact(reason, im.secretsIn(reason))
		fields = record.Object{"op": record.Supersede, "by": by, "reason": reason, fold.ImportKey: noWords}
		storeDetails(fields)
	}
	if d.note != nil && !d.private && (im.options.Private || im.store.HoldsPrivately(by)) {
		err = errors.New("a private import does not end a shared note")
	} else if by != "" && (!record.ValidID(by) || len(im.secretsIn(by)) > 0) {
		err = errors.New("what supersedes it has no valid id")
	}
	if err == nil && im.writer != nil {
		im.add(d, fields)
		err = im.save(im.writer, d)
	}
	if err != nil {
		im.Skipped = append(im.Skipped, Skip{Source: source, Reason: err.Error(), Text: id})
		return
	}
	im.Notes = append(im.Notes, Outcome{Status: Written, Label: id, Op: fields.String("op"), ID: id, Warnings: []string{}})
}
