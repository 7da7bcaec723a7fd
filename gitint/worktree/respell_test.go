package worktree

import (
	"os"
	"testing"

	"coldstart/gitint"
)

func TestNamesFromAFolderAreSpeltAsInGit(t *testing.T) {
	repo := &gitint.Repo{Root: t.TempDir()}
	// A second link stands in for a file system that takes both spellings.
	for onDisk, other := range map[string]string{"CART.go": "Cart.go", "cafe\u0301": "caf\u00e9", "ne\u0301w": "n\u00e9w", "readme": "x"} {
		if err := os.WriteFile(repo.Abs(onDisk), nil, 0o666); err != nil {
			t.Fatal(err)
		}
		_ = os.Link(repo.Abs(onDisk), repo.Abs(other))
	}
	w := &walker{repo: repo, tracked: map[string]trackedKind{"Cart.go": trackedFile, "caf\u00e9": trackedFile, "README": trackedFile}}
	w.leniency.read("core.ignorecase\ntrue")
	w.leniency.read("core.precomposeunicode")
	want := map[string]string{"CART.go": "Cart.go", "cafe\u0301": "caf\u00e9", "ne\u0301w": "n\u00e9w", "readme": "readme"}
	if _, err := os.Stat(repo.Abs("README")); err == nil {
		want["readme"] = "README"
	}
	for onDisk, spelt := range want {
		if got := w.asGitSpells(onDisk); got != spelt {
			t.Errorf("%+q gives %+q, want %+q", onDisk, got, spelt)
		}
	}
}
