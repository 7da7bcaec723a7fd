package exchange

import (
	"encoding/json"
	"strings"
	"testing"

	"coldstart/notes/internal/record"
)

var documents = []string{
	"# src/cache\n\nOWNS: carts\n- **Reads from:** `src/db.py`\n\nINVARIANTS:\n- never blocks\n  - even when full\n```\nOWNS: not this\n```\n",
	"Memory\n======\n\nLandmarks\n---------\n\n* The docs are generated.\n",
	"---\nstatus: superseded by 1\nsupersedes: 1\n---\n# 1. Use it\n## Considered Options\n* a\n* b\n## Decision\nChosen option: \"a\"\n",
	"---\ntitle: Nulls\nfiles: [src/db.py]\n---\nThey sort last.\n",
	"## Totals <!-- id: totals -->\n\n- DECIDED: In cents.\n  Always.\n- ANCHOR: `src/db.py` `total`\n<!-- {\"team\":\"core\"} -->\n",
	`{"format":"coldstart-notes/1","notes":[{"type":"flow","id":"a","title":"A"}]}`,
}

func read(text string) ([]*Entry, []Skip) {
	reading := Read([]Source{{Name: "adr/0001-doc.md", Text: []byte(text)}}, []string{"src/cache/store.py", "src/db.py"})
	return reading.Entries, reading.Skips
}

func specsOf(text string) string {
	entries, skips := read(text)
	encoded, _ := json.Marshal([]any{entries, skips})
	return string(encoded)
}

func TestTheWayOfSavingMakesNoDifference(t *testing.T) {
	for _, clean := range documents {
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		utf16 := "\xff\xfe" + strings.Join(strings.Split(crlf, ""), "\x00") + "\x00"
		for _, saved := range []string{crlf, "\ufeff" + clean, strings.TrimSpace(clean), utf16} {
			if got, want := specsOf(saved), specsOf(clean); got != want {
				t.Errorf("%q gives\n%s\nnot\n%s", saved, got, want)
			}
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, seed := range append(documents, "", "---\n[\n---\n", "a\n===", "#\n```", "OWNS:", "\xff", `{"format":"coldstart-notes/1","notes":[null]}`) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := read(text)
		for _, entry := range entries {
			if entry.Spec["origin"] == entry.Source && !record.ValidID(entry.Spec.String("id")) {
				t.Errorf("the id %q is not valid", entry.Spec["id"])
			}
		}
		if first := specsOf(text); first != specsOf(text) {
			t.Error("a second reading differs, so a second import would add notes")
		}
	})
}
