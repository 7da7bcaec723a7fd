package fold

import (
	"bytes"
	"slices"
	"testing"

	"coldstart/notes/internal/record"
)

func FuzzLog(f *testing.F) {
	const start = `{"v":1,"type":"lesson","ts":"2026-01-01T00:00:00.00`
	for _, seed := range []string{
		"",
		"<<<<<<< ours\n[]\n{\n",
		start + `0Z","op":"put","x-kind":"plan","x-plan":{"files":["a",1],"status":7},"x-covers":"a"}`,
		start + `0Z","op":"put","body":"a","x-seen":[],"anchors":[{"path":"a","hash":"h","x-stamp":{"claims":["anchor:a"]}}]}` + "\r\n" +
			start + `1Z","op":"put","body":"b","x-seen":[],"x-reason":"r"}` + "\n" +
			start + `2Z","op":"supersede","by":"b","x-reason":"s"}` + "\n" +
			start + `3Z","op":"retract","target":{"kind":"anchor","key":"a"}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, log []byte) {
		note, _ := Log("a", log)
		reversed := bytes.Split(log, []byte("\n"))
		slices.Reverse(reversed)
		for name, other := range map[string][]byte{"reversed": bytes.Join(reversed, []byte("\n")), "merged with itself": record.Merge(log, log)} {
			if again, _ := Log("a", other); (note == nil) != (again == nil) || note != nil && !Same(note, again) {
				t.Errorf("the log %s gives another note", name)
			}
		}
	})
}
