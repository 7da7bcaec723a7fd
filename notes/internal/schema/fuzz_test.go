package schema

import (
	"testing"

	"coldstart/notes/internal/record"
)

func FuzzSpec(f *testing.F) {
	for _, seed := range append(Examples(), "", "[[]]", "{}{}", "\xff\xfe{\x00}\x00", `{"covers":["[","."],"plan":{"files":[1]},"x":1e999}`) {
		f.Add([]byte(seed))
	}
	asGiven := func(path string) (string, error) { return path, nil }
	f.Fuzz(func(t *testing.T, input []byte) {
		values, _, _ := Split(input)
		for _, value := range values {
			spec, _, err := Check(value, asGiven)
			if err != nil {
				continue
			}
			stored := record.Decode([]byte(record.Canonical(spec)))
			if stored == nil {
				t.Fatalf("a valid spec gives a line that cannot be read: %s", record.Canonical(spec))
			}
			if _, _, err := Check(map[string]any(stored.Fields), asGiven); err != nil {
				t.Errorf("a checked spec fails a second check: %v", err)
			}
		}
	})
}
