package cochange

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/fixtures/testhistory"
	"coldstart/gitint"
	"coldstart/gitint/cache"
)

func load(t *testing.T, built *testhistory.Builder, head string) *History {
	t.Helper()
	opened, err := gitint.Open(built.Repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	history, err := Source{Repo: opened, Folder: cache.For(opened, ""), Terms: strings.Fields}.Load(head)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(history.Close)
	return history
}

func TestPartnersFollowRenamesAndSkipBulkCommits(t *testing.T) {
	built := testhistory.New(t)
	built.Edit("one", "old.go", "b.go", "once.go")
	built.Edit("two", "old.go", "b.go")
	built.Move("old.go", "new.go")
	built.Commit("rename")
	built.Edit("reuse the name", "old.go")
	bulk := []string{"new.go", "once.go"}
	for i := range bulkFiles {
		bulk = append(bulk, fmt.Sprint("f", i))
	}
	built.Edit("reformat", bulk...)
	history := load(t, built, built.Edit("three", "new.go", "b.go"))

	want := []Partner{{Path: "b.go", Together: 3, Commits: 4}}
	if got := history.Partners("new.go"); !slices.Equal(got, want) {
		t.Errorf("partners of the renamed file: %v, want %v", got, want)
	}
	if got := history.Partners("old.go"); len(got) > 0 {
		t.Errorf("a new file under the old name inherits %v", got)
	}
}

func TestHistoryIsExtendedRatherThanWalkedAgain(t *testing.T) {
	built := testhistory.New(t)
	first := built.Edit("one", "a.go", "b.go")
	load(t, built, built.Edit("two", "a.go", "b.go"))

	// Without its tree, git could not say again what the first commit touched.
	tree := built.Repo.Git("rev-parse", first+"^{tree}")
	if err := os.Remove(filepath.Join(built.Repo.Dir, ".git", "objects", tree[:2], tree[2:])); err != nil {
		t.Fatal(err)
	}
	history := load(t, built, built.Edit("three", "a.go", "b.go"))
	want := []Partner{{Path: "b.go", Together: 3, Commits: 3}}
	if got := history.Partners("a.go"); !slices.Equal(got, want) {
		t.Errorf("partners: %v, want %v", got, want)
	}
}

func TestTheOldestCommitsLeaveTheWindow(t *testing.T) {
	built := testhistory.New(t)
	built.Edit("one", "a.go", "b.go")
	built.Edit("two", "a.go", "b.go")
	head := built.Edit("three", "a.go", "b.go")
	for range window - 3 {
		head = built.Commit("nothing")
	}
	want := []Partner{{Path: "b.go", Together: 3, Commits: 3}}
	if got := load(t, built, head).Partners("a.go"); !slices.Equal(got, want) {
		t.Errorf("in a full window: %v, want %v", got, want)
	}

	head = built.Commit("one too many")
	extended := load(t, built, head)
	if err := os.RemoveAll(filepath.Join(built.Repo.Dir, ".git", "coldstart")); err != nil {
		t.Fatal(err)
	}
	want = []Partner{{Path: "b.go", Together: 2, Commits: 2}}
	for name, history := range map[string]*History{"extended": extended, "fresh": load(t, built, head)} {
		if got := history.Partners("a.go"); history.Commits() != window || !slices.Equal(got, want) {
			t.Errorf("%s: %v in %d commits, want %v", name, got, history.Commits(), want)
		}
	}
}
