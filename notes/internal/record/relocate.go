package record

// WasKey holds, inside an anchor that followed its file to a new path, the path at which it was stamped.
const WasKey = "x-was"

// Relocate copies the records of the note on one path into records of the note on another. The copies depend on
// nothing else, so two branches that follow one rename write the same lines, and a rename back gives the originals.
func Relocate(history *History, from, to string) []*Record {
	return copyAs(history, FileID(to), func(fields Object) {
		for _, anchor := range fields.Objects("anchors", "path") {
			if anchor["path"] != from {
				continue
			}
			anchor["path"] = to
			if anchor[WasKey] == to {
				delete(anchor, WasKey)
			} else if anchor.HasString("hash") && !anchor.HasString(WasKey) {
				anchor[WasKey] = from
			}
		}
		replace(fields["verified"], map[string]any{from: to})
	})
}

// Rename copies the records of a flow or lesson into records of another id.
func Rename(history *History, id string) []*Record { return copyAs(history, id, func(Object) {}) }

// Reword copies a log's records with each text in them replaced. They have still seen each other as they had.
func Reword(history *History, id string, reworded func(key, text string) string) []*Record {
	return copyAs(history, id, func(fields Object) { reword("", map[string]any(fields), reworded) })
}

// reword gives each text of a value, with the key under which it or its list stands, to reworded.
func reword(key string, value any, reworded func(key, text string) string) any {
	switch value := value.(type) {
	case string:
		return reworded(key, value)
	case []any:
		for i, item := range value {
			value[i] = reword(key, item, reworded)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = reword(key, item, reworded)
		}
	}
	return value
}

func copyAs(history *History, id string, edit func(fields Object)) []*Record {
	var copies []*Record
	keys := map[string]any{}
	for _, r := range history.Records {
		fields := Plain(r.Fields)
		fields["id"] = id
		edit(fields)
		replace(fields[SeenKey], keys)
		copies = append(copies, New(fields))
		keys[r.Key()] = copies[len(copies)-1].Key()
	}
	return copies
}

func replace(list any, with map[string]any) {
	items, _ := list.([]any)
	for i, item := range items {
		if s, ok := item.(string); ok && with[s] != nil {
			items[i] = with[s]
		}
	}
}
