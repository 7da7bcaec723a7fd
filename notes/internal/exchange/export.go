package exchange

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// Format names the JSON of an export.
const Format = "coldstart-notes/1"

// An Export is notes as specs, without their history and stamps.
type Export struct {
	Format string           `json:"format"`
	Notes  []map[string]any `json:"notes"`
}

// SpecOf gives the spec that would write a note as it stands, with ByKey and BecauseKey if it is superseded.
func SpecOf(note *fold.Note) record.Object {
	folded, spec := record.Plain(note), record.Object{}
	keys := []string{ByKey, BecauseKey}
	for _, field := range schema.Fields() {
		keys = append(keys, field.Name)
	}
	for key, value := range note.Extra {
		if !slices.Contains(keys, key) {
			spec[key] = value
		}
	}
	for _, key := range keys {
		if list, isList := folded[key].([]any); folded[key] != nil && (!isList || len(list) > 0) {
			spec[key] = folded[key]
		}
	}
	for _, part := range append(spec.Objects("anchors"), spec.Objects("facets")...) {
		delete(part, "hash")
		delete(part, "head")
	}
	if note.Status != fold.Superseded {
		delete(spec, ByKey)
		delete(spec, BecauseKey)
	}
	if note.Type == record.File {
		spec["type"], spec["path"] = schema.FileSingle, note.Path()
		if note.Character == fold.Hub || len(note.Facets) > 0 {
			spec["type"] = schema.FileHub
		}
		delete(spec, "character")
		if note.Title == note.Path() {
			delete(spec, "title")
		}
	}
	return spec
}

func (r *reader) readJSON(data []byte) {
	values, _, err := schema.Split(data)
	if err != nil {
		r.skip(0, err.Error(), "")
		return
	}
	var export Export
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if len(values) != 1 || decoder.Decode(&export) != nil || export.Format != Format {
		r.skip(0, fmt.Sprintf(`it is not one export with "format":%q; kb write takes specs`, Format), "")
		return
	}
	for _, spec := range export.Notes {
		r.entries = append(r.entries, &Entry{Spec: spec, Source: r.source, Exported: true})
	}
}
