package record

import (
	"testing"
	"time"
)

func TestIDs(t *testing.T) {
	for _, c := range [][2]string{
		{FileID("src/models.py"), "src-models-py-d963cfa4"},
		{FileID("docs/Read Me_é.md"), "docs-read-me-md-bc75e26a"},
		{Slug("İz -- Ω"), "i-z"},
		{ShortID(UniqueID("login-2")), "login-2"},
		{ShortID("src-models-py-d963cfa4"), "src-models-py-d963cfa4"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
	for id, valid := range map[string]bool{FileID("文档"): true, "": false, "-a": false, "../a": false, "A": false} {
		if ValidID(id) != valid {
			t.Errorf("ValidID(%q) is %v", id, !valid)
		}
	}
}

func TestCanonicalIsJavaScripts(t *testing.T) {
	got := Decode([]byte(`{"～":1, "😀":[true,null], "a":"<\u2028é\u001b\b\"\n"}`)).Line()
	if want := "{\"a\":\"<\u2028é\\u001b\\b\\\"\\n\",\"😀\":[true,null],\"～\":1}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNextTimeSortsLast(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for seen, want := range map[string]string{
		"2025-01-01T00:00:00.000Z": "2026-01-01T00:00:00.000Z",
		"2026-01-01T00:00:00.000Z": "2026-01-01T00:00:00.001Z",
		"2030-01-01T00:00:00.999Z": "2030-01-01T00:00:01.000Z",
		"2030-01-01T00:00:00Z":     "2030-01-01T00:00:01.000Z",
	} {
		if got := NextTime(now, []*Record{{TS: seen}}); got != want {
			t.Errorf("after %s: got %s, want %s", seen, got, want)
		}
	}
}
