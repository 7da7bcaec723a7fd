package globs

import (
	"slices"
	"testing"
)

func TestMatchAndFilterFollowOneRule(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"deep", "src/deep/d.py", true},
		{"deep/", "src/deep/d.py", true},
		{"d.py", "src/deep/d.py", true},
		{"deep", "src/deeper/undeep", false},
		{"/deep", "src/deep/d.py", false},
		{"/deep", "deep/d.py", true},
		{"./deep", "src/deep/d.py", false},
		{"src/deep", "src/deep/d.py", true},
		{"src/deep", "lib/src/deep/d.py", false},
		{"src/deep", "src/deeper", false},
		{".", "src/a.py", true},
		{"/", "src/a.py", true},
		{"*.py", "src/a.py", true},
		{"/*.py", "src/a.py", false},
		{"src/*", "src/deep/d.py", true},
		{"*.{go,py}", "a.py", true},
		{"app/[id]", "app/[id]/page.tsx", true},
		{"app/[id]", "app/i/page.tsx", true},
		{"app/[id]", "app/x/page.tsx", false},
	} {
		filter, err := New(c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		if matched, accepted := Match(c.pattern, c.path), filter.Accepts(c.path); matched != c.want || accepted != c.want {
			t.Errorf("%s on %s: Match %v, Filter %v, want %v", c.pattern, c.path, matched, accepted, c.want)
		}
	}
}

func TestMatchTakesAMalformedGlobAsAName(t *testing.T) {
	if !Match("a[.py", "src/a[.py") || Match("*[.py", "a[.py") || Match("", "a") {
		t.Error("a malformed glob should match its own text and no more, and an empty one nothing")
	}
}

func TestSplit(t *testing.T) {
	if got := Split("*.{go,py}, docs,,!x"); !slices.Equal(got, []string{"*.{go,py}", "docs", "!x"}) {
		t.Errorf("got %q", got)
	}
}

func TestReaches(t *testing.T) {
	for list, want := range map[string]bool{
		"": true, "*.go": true, "vendor": true, "vendor/lib/a.go": true, "vendor/*/*.go": true, "**/x/*.go": true,
		"{src,vendor/lib}/*.go": true, "*.go,!*_test.go": true,
		"src/**": false, "/*.go": false, "vendor/*.go": false, "vendor/library/**": false, "{a,b}/**": false, "*.go,!vendor": false,
	} {
		filter, err := New(list)
		if err != nil || filter.Reaches("vendor/lib") != want {
			t.Errorf("%q reaches vendor/lib: want %v (%v)", list, want, err)
		}
	}
}
