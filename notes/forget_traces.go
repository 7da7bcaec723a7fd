package notes

import (
	"maps"
	"slices"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// forgottenWords take the place of a forgotten claim in the history of another note.
const forgottenWords = "(forgotten)"

// traces are what some notes have left in others: a facet or behavior that follows its symbol is copied to the new
// file's note, and only retracted from the old one.
type traces struct {
	// texts are those of the claims that no other note still says.
	texts map[string]bool
	// inHistory lists the other notes whose records hold one of them, and standing those that still say one of the rest.
	inHistory, standing []string
}

// claimTexts gives by claim the texts of the facets and behaviors that a record puts.
func claimTexts(r *record.Record) map[string]string {
	texts := map[string]string{}
	for _, facet := range r.Fields.Objects("facets", "symbol", "detail") {
		texts[FacetClaim+":"+facet.String("symbol")] = facet.String("detail")
	}
	for _, behavior := range r.Fields.Objects("behaviors", "concept_id", "detail") {
		texts[fold.BehaviorClaim+":"+behavior.String("concept_id")] = behavior.String("detail")
	}
	return texts
}

// tracesOf follows the claims of the notes with the ids through all records, back to their first words.
func (nb *Notebook) tracesOf(ids []string, logs map[string][]*record.Record) traces {
	var pending []string
	holders := map[string][]string{}
	earlier := map[string][]string{} // by the text with which a claim left a note, all that it had there
	for id, records := range logs {
		versions := map[string][]string{}
		for _, r := range record.Distinct(slices.Clone(records)) {
			for key, text := range claimTexts(r) {
				versions[key] = append(versions[key], text)
				if slices.Contains(ids, id) {
					pending = append(pending, text)
				} else {
					holders[text] = append(holders[text], id)
				}
			}
			target := r.Fields.Object("target")
			key := target.String("kind") + ":" + target.String("key")
			if texts := versions[key]; len(texts) > 0 {
				last := texts[len(texts)-1]
				earlier[last] = append(earlier[last], texts...)
				delete(versions, key)
			}
		}
	}
	found, met := traces{texts: map[string]bool{}}, map[string]bool{"": true, forgottenWords: true}
	for ; len(pending) > 0; pending = pending[1:] {
		text := pending[0]
		if met[text] {
			continue
		}
		met[text] = true
		saying := slices.DeleteFunc(distinct(slices.Clone(holders[text])), func(id string) bool { return !nb.stillSays(id, text) })
		found.standing = append(found.standing, saying...)
		if len(saying) == 0 {
			found.texts[text] = true
			found.inHistory, pending = append(found.inHistory, holders[text]...), append(pending, earlier[text]...)
		}
	}
	slices.Sort(found.inHistory)
	slices.Sort(found.standing)
	found.inHistory, found.standing = slices.Compact(found.inHistory), slices.Compact(found.standing)
	return found
}

// stillSays asks also of the note as the team has it, since a move may have been private.
func (nb *Notebook) stillSays(id, text string) bool {
	lines, _ := nb.store.ReadShared(id) // What cannot be read says nothing.
	shared, _ := fold.Log(id, lines)
	return slices.ContainsFunc([]*Note{nb.load(id), shared}, func(note *Note) bool {
		return note != nil && note.Status != Retracted &&
			(slices.ContainsFunc(note.Facets, func(f Facet) bool { return f.Detail == text }) ||
				slices.ContainsFunc(note.Behaviors, func(b fold.Behavior) bool { return b.Detail == text }) ||
				slices.ContainsFunc(note.Contests, func(c Contest) bool { return slices.Contains(c.Texts(), text) }))
	})
}

func (t traces) in(r *record.Record) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(claimTexts(r))), func(text string) bool { return t.texts[text] })
}

// eraseTraces rewrites a note's history. What the note says stays as it is.
func (nb *Notebook) eraseTraces(w *disk.Writer, id string, t traces) error {
	d, err := nb.draft(id)
	if err != nil {
		return err
	}
	history, copies := record.NewHistory(d.records), map[string]*record.Record{}
	reworded := record.Reword(history, id, func(key, text string) string {
		if key == "detail" && t.texts[text] {
			return forgottenWords
		}
		return text
	})
	for i, r := range history.Records {
		copies[r.Line()] = reworded[i]
	}
	return w.Rewrite(id, func(r *record.Record) *record.Record {
		// A record without a copy is only in the journal.
		if copies[r.Line()] == nil && !t.in(r) {
			return r
		}
		return copies[r.Line()]
	})
}
