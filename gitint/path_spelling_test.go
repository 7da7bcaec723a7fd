package gitint

import (
	"os"
	"path/filepath"
	"testing"

	"coldstart/fixtures/testrepo"
)

func TestSpellGivesGitsSpelling(t *testing.T) {
	work := testrepo.New(t)
	for _, file := range []string{"src/Cart.go", "docs/caf\u00e9.md", "docs/Éte\u0301/plan.md", "README"} {
		work.Write(file, file)
	}
	work.Commit("begin")
	work.Write("src/New/Untracked.go", "")
	repo, err := Open(work.Dir)
	if err != nil {
		t.Fatal(err)
	}
	speller := repo.Speller()
	for typed, want := range map[string]string{
		"src/Cart.go":           "src/Cart.go",
		"SRC/cart.GO":           "src/Cart.go",
		"docs/cafe\u0301.md":    "docs/caf\u00e9.md",
		"docs/ét\u00e9/plan.md": "docs/Éte\u0301/plan.md",
		"Src/new/untracked.go":  "src/New/Untracked.go",
		"Src/NotYet/Written.go": "src/NotYet/Written.go",
		"SRC/**/*.{go,Md}":      "src/**/*.{go,Md}",
		"Docs":                  "docs",
	} {
		if got := speller.Spell(typed); got != want {
			t.Errorf("%+q gives %+q, want %+q", typed, got, want)
		}
	}

	_, err = os.Stat(filepath.Join(work.Dir, "readme"))
	if ignoresCase := err == nil; ignoresCase {
		if got := speller.SpellIfLoose("src/cart.go"); got != "src/Cart.go" {
			t.Errorf("a path that the file system takes gives %s", got)
		}
		return
	}
	work.Write("readme", "another file")
	if got := speller.Spell("readme"); got != "readme" {
		t.Errorf("a file of its own gives %s", got)
	}
	if got := speller.SpellIfLoose("src/cart.go"); got != "src/cart.go" {
		t.Errorf("a path that the file system refuses gives %s", got)
	}
}
