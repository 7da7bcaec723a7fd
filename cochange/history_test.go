package cochange_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/cochange"
	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
	"coldstart/gitint/cache"
)

// edit commits one more line in each file. The lines name their file, so that git tells the files apart.
func edit(repo *testrepo.Repo, subject string, paths ...string) string {
	for _, path := range paths {
		text, _ := os.ReadFile(filepath.Join(repo.Dir, path))
		repo.Write(path, string(text)+path+subject+"\n")
	}
	return repo.Commit(subject)
}

func load(t *testing.T, repo *testrepo.Repo, head string) *cochange.History {
	t.Helper()
	opened, err := gitint.Open(repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	history, err := cochange.Source{Repo: opened, Folder: cache.For(opened, ""), Terms: strings.Fields}.Load(head)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(history.Close)
	return history
}

func TestPartnersFollowRenamesAndSkipBulkCommits(t *testing.T) {
	repo := testrepo.New(t)
	edit(repo, "one", "old.go", "b.go", "once.go")
	edit(repo, "two", "old.go", "b.go")
	repo.Git("mv", "old.go", "new.go")
	repo.Commit("rename")
	edit(repo, "reuse the name", "old.go")
	bulk := []string{"new.go", "once.go"}
	for i := range cochange.Bulk {
		bulk = append(bulk, fmt.Sprint("f", i))
	}
	edit(repo, "reformat", bulk...)
	history := load(t, repo, edit(repo, "three", "new.go", "b.go"))

	want := []cochange.Partner{{Path: "b.go", Together: 3, Commits: 4}}
	if got := history.Partners("new.go"); !slices.Equal(got, want) {
		t.Errorf("partners of the renamed file: %v, want %v", got, want)
	}
	if got := history.Partners("old.go"); len(got) > 0 {
		t.Errorf("a new file under the old name inherits %v", got)
	}
}

func TestHistoryIsExtendedRatherThanWalkedAgain(t *testing.T) {
	repo := testrepo.New(t)
	first := edit(repo, "one", "a.go", "b.go")
	load(t, repo, edit(repo, "two", "a.go", "b.go"))

	// Without its tree, git could not say again what the first commit touched.
	tree := repo.Git("rev-parse", first+"^{tree}")
	if err := os.Remove(filepath.Join(repo.Dir, ".git", "objects", tree[:2], tree[2:])); err != nil {
		t.Fatal(err)
	}
	history := load(t, repo, edit(repo, "three", "a.go", "b.go"))
	want := []cochange.Partner{{Path: "b.go", Together: 3, Commits: 3}}
	if got := history.Partners("a.go"); !slices.Equal(got, want) {
		t.Errorf("partners: %v, want %v", got, want)
	}
}
