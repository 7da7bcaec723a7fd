package gitint

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
)

func opened(t *testing.T, dir string) *Repo {
	t.Helper()
	repo, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

// branched is on a branch that changed "committed" and a file of ours, while main changed "theirs".
func branched(t *testing.T) (git *testrepo.Repo, base string) {
	git = testrepo.New(t)
	for _, path := range []string{"committed", "edited", "theirs", "touched"} {
		git.Write(path, "1")
	}
	base = git.Commit("base")
	git.Write("theirs", "2")
	git.Commit("on main")
	git.Git("checkout", "-q", "-b", "topic", base)
	git.Write("committed", "2")
	git.Write("coldstart.md", "2")
	git.Commit("on topic")
	return git, base
}

func TestChangedSinceBeginsWhereTheHistoriesParted(t *testing.T) {
	git, base := branched(t)
	for _, path := range []string{"edited", "staged", "dir/untracked"} {
		git.Write(path, "2")
	}
	git.Write("touched", "1")
	git.Git("add", "staged")
	repo := opened(t, git.Dir)

	change, err := repo.ChangedSince("main")
	want := Change{base, strings.Fields("coldstart.md committed edited staged"), strings.Fields("dir/untracked staged")}
	if err != nil || !reflect.DeepEqual(change, want) {
		t.Errorf("got %v, %v; want %v", change, err, want)
	}
	if got := change.Paths(); !slices.Equal(got, strings.Fields("committed dir/untracked edited staged")) {
		t.Errorf("its paths are %v", got)
	}
	if got, _ := repo.Uncommitted(); !slices.Equal(got, strings.Fields("dir/untracked edited staged")) {
		t.Errorf("uncommitted are %v", got)
	}
	if parent, _ := repo.Parent("topic"); parent != base {
		t.Errorf("the parent is %s, want %s", parent, base)
	}
	for _, ref := range []string{"nowhere", "--all", "HEAD:edited"} {
		if _, err := repo.ChangedSince(ref); err == nil || !strings.Contains(err.Error(), "names no commit") {
			t.Errorf("%s: got %v", ref, err)
		}
	}
}

func TestChangedSinceInAShallowCloneBeginsAtTheRef(t *testing.T) {
	git, _ := branched(t)
	clone := filepath.Join(t.TempDir(), "clone")
	git.Git("clone", "-q", "--depth=1", "--no-single-branch", "file://"+git.Dir, clone)
	change, err := opened(t, clone).ChangedSince("origin/main")
	if err != nil || change.Base != git.Git("rev-parse", "main") || !slices.Contains(change.Paths(), "committed") {
		t.Errorf("got %v, %v", change, err)
	}
}

func TestRebasing(t *testing.T) {
	git, _ := branched(t)
	repo := opened(t, git.Dir)
	if repo.Rebasing() {
		t.Error("rebasing before the rebase")
	}
	git.WithEnv("GIT_SEQUENCE_EDITOR=echo break >").Git("rebase", "-i", "main")
	if !repo.Rebasing() || repo.Branch() != "topic" {
		t.Errorf("during the rebase: rebasing %v, on %s", repo.Rebasing(), repo.Branch())
	}
}
