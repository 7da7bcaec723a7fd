package lang_test

import (
	"testing"

	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
)

func TestQueriesCompile(t *testing.T) {
	for _, language := range lang.All() {
		t.Run(language.Name, func(t *testing.T) {
			if failure := extract.Facts(language, nil).Failure; failure != "" {
				t.Error(failure)
			}
		})
	}
}

func TestNameOf(t *testing.T) {
	for path, want := range map[string]string{
		"a/b.go": "go", "b.d.ts": "typescript", "a.go/README": "", "go": "", "x.jsx": "javascript",
	} {
		if got := lang.NameOf(path); got != want {
			t.Errorf("NameOf(%q) = %q, want %q", path, got, want)
		}
	}
}
