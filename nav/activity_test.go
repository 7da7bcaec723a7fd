package nav

import (
	"slices"
	"testing"

	"coldstart/fixtures/testhistory"
	"coldstart/gitint"
)

func TestAFixMendsBehaviour(t *testing.T) {
	for subject, want := range map[string]bool{
		"Fix the race in Close":             true,
		"fix(css): keep the order":          true,
		"cache: Fixed a leak":               true,
		`Revert "Make the cache async"`:     true,
		"Hotfix for the login page":         true,
		"Add a prefix to fixture names":     false,
		"Run the linter with --fix":         false,
		"Bug-fix for the parser":            true,
		"Fix typo":                          false,
		"docs(api): fix the example":        false,
		"MINOR: Fix flaky ReplicaFetchTest": false,
	} {
		if isFix(subject) != want {
			t.Errorf("%q: want %v", subject, want)
		}
	}
}

func TestActivityCountsRecentCommitsThroughRenames(t *testing.T) {
	built := testhistory.New(t)
	built.Edit("Fix a rate of long ago", "rates.txt")
	fix := built.Edit("Fix the rate for books", "rates.txt")
	built.Move("rates.txt", "tax/rates.txt")
	built.Commit("Move the rates")
	for range recentCommits - 2 {
		built.Commit("Change nothing")
	}
	built.Checkout()

	repo, err := gitint.Open(built.Repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	var got Activity
	err = Read(repo, Options{}, func(index *Index) error {
		got = index.Activity("tax/rates.txt")
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if got.Commits != 2 || got.Among != recentCommits || !slices.Equal(got.Fixes, []Commit{{fix, "Fix the rate for books"}}) {
		t.Errorf("got %+v, want the move and the later fix", got)
	}
}
