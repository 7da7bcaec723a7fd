package notes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// An Event is one record of a note's log.
type Event struct {
	Time string `json:"ts"`
	Op   string `json:"op"`
	// Head is the commit that was checked out.
	Head string `json:"head,omitempty"`
	// Concurrent says that the writer had not seen the event before this one.
	Concurrent bool `json:"concurrent,omitempty"`
	// Changes say in words what the record did.
	Changes []string       `json:"changes"`
	Record  map[string]any `json:"record"`
}

// History gives the records of a note in the order in which they are folded.
func (nb *Notebook) History(note *Note) ([]Event, error) {
	d, err := nb.draft(note.ID)
	history := nb.shown(note.ID, d.records)
	events := make([]Event, len(history.Records))
	for i, r := range history.Records {
		events[i] = Event{Time: r.TS, Op: r.Op(), Head: r.Fields.String("head"), Record: r.Fields,
			Changes: changes(r.Fields, record.Canonical), Concurrent: i > 0 && !history.Saw(r, history.Records[i-1])}
	}
	return events, err
}

// InWords is Changes for a person: the values of details are words rather than JSON.
func (e Event) InWords() []string { return changes(e.Record, plainly) }

func plainly(value any) string {
	var parts []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			parts = append(parts, plainly(item))
		}
		return cmp.Or(strings.Join(parts, "; "), "none")
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, key+" "+plainly(value[key]))
		}
		return strings.Join(parts, ", ")
	}
	return fmt.Sprint(value)
}

// changes says what a record did. show gives the value of a detail.
func changes(r record.Object, show func(value any) string) []string {
	switch target := r.Object("target"); {
	case r.HasString(fold.MovedToKey):
		return []string{"moved with its file to " + r.String(fold.MovedToKey)}
	case r["op"] == record.Retract:
		return []string{strings.TrimSpace("retracted " + target.String("kind") + " " + target.String("key"))}
	case r["op"] == record.Supersede:
		return []string{strings.TrimSuffix("superseded by "+r.String("by")+": "+r.String(fold.StoredKey("reason")), ": ")}
	}
	said := []string{}
	for _, key := range []string{"title", "summary", "body"} {
		if r.HasString(key) {
			said = append(said, key+": "+r.String(key))
		}
	}
	for _, key := range fold.DetailKeys {
		if value := r[fold.StoredKey(key)]; value != nil {
			said = append(said, key+": "+show(value))
		}
	}
	for _, facet := range r.Objects("facets", "symbol", "detail") {
		said = append(said, facet.String("symbol")+": "+facet.String("detail"))
	}
	for _, behavior := range r.Objects("behaviors", "concept_id", "detail") {
		said = append(said, behavior.String("concept_id")+": "+behavior.String("detail"))
	}
	for i, given := range r.Objects("steps", "path", "role") {
		step := Step{Path: given.String("path"), Role: given.String("role"), Symbols: given.Strings("symbols")}
		said = append(said, fmt.Sprintf("step %d: %s", i+1, step))
	}
	for _, key := range []string{"invariants", "identityAliases", "aliases", "incidentAliases"} {
		if list := r.Strings(key); list != nil {
			said = append(said, key+": "+strings.Join(list, "; "))
		}
	}
	for _, anchor := range r.Objects("anchors", "path") {
		if anchor.HasString("hash") {
			repeatsPath := func(key string) bool { return strings.Contains(key, anchor.String("path")) }
			claims := slices.DeleteFunc(anchor.Object(fold.StampKey).Strings("claims"), repeatsPath)
			said = append(said, strings.TrimSpace("verified "+anchor.String("path")+" "+strings.Join(claims, " ")))
		}
	}
	return said
}
