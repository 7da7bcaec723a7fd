package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"coldstart/fixtures/testrepo"
	"coldstart/notes"
)

const notebookFixture = "../../notes/testdata/notebook-fixture"

// kbJSON runs a verb, whatever its exit status, and decodes what it printed.
func kbJSON(t *testing.T, repo *testrepo.Repo, args ...string) (answer map[string]any) {
	t.Helper()
	out, _ := repo.Try("coldstart", append(append([]string{"kb"}, args...), "--json")...)
	if err := json.Unmarshal([]byte(out), &answer); err != nil {
		t.Fatalf("kb %s: %v\n%s", args, err, out)
	}
	return answer
}

// holds reports whether got is want, apart from keys that want lacks.
func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, ok := got.(map[string]any)
		for key, value := range want {
			ok = ok && holds(got[key], value)
		}
		return ok
	case []any:
		got, ok := got.([]any)
		return ok && slices.EqualFunc(got, want, holds)
	}
	return got == want
}

func fixtureRepo(t *testing.T) *testrepo.Repo {
	repo := testrepo.New(t)
	if err := os.CopyFS(repo.Dir, os.DirFS(notebookFixture+"/tree")); err != nil {
		t.Fatal(err)
	}
	repo.Commit("fixture")
	return repo
}

func TestReadsTheOriginalsNotebook(t *testing.T) {
	t.Parallel()
	var expected struct {
		Status, Lint, Repair any
		StatusByPath         []map[string]any
		Lookup               map[string]any
		Notes                map[string]struct {
			Folded    struct{ Title, Status string }
			Freshness struct {
				Anchors        any
				SearchTier     string
				AbsenceMatches any
			}
		}
	}
	data, _ := os.ReadFile(notebookFixture + "/expected.json")
	if err := json.Unmarshal(data, &expected); err != nil {
		t.Fatal(err)
	}
	repo := fixtureRepo(t)
	check := func(what string, got, want any) {
		if want == nil || !holds(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", what, got, want)
		}
	}
	check("status", kbJSON(t, repo, "status"), expected.Status)
	check("lint", kbJSON(t, repo, "lint")["findings"], expected.Lint)
	for _, want := range expected.StatusByPath {
		path := want["path"].(string)
		check("status of "+path, kbJSON(t, repo, "status", "--paths", path)["paths"], []any{want})
		check("lookup of "+path, kbJSON(t, repo, "lookup", path), expected.Lookup[path])
	}
	for id, want := range expected.Notes {
		hits := kbJSON(t, repo, "search", "--max", "20", want.Folded.Title)["hits"].([]any)
		i := slices.IndexFunc(hits, func(hit any) bool { return holds(hit, map[string]any{"id": id}) })
		if found := i >= 0; found == (want.Folded.Status == notes.Retracted) {
			t.Errorf("%s is %s, and found by search: %v", id, want.Folded.Status, found)
		} else if found {
			check("hit "+id, hits[i], map[string]any{"tier": want.Freshness.SearchTier, "anchors": want.Freshness.Anchors})
		}
		if want.Freshness.AbsenceMatches != nil {
			check("absence "+id, kbJSON(t, repo, "show", id)["absence"], map[string]any{"checked": true, "matches": want.Freshness.AbsenceMatches})
		}
	}
	check("repair", kbJSON(t, repo, "repair")["findings"], expected.Repair)
}

func TestTakesTheOriginalsSpecs(t *testing.T) {
	t.Parallel()
	repo := fixtureRepo(t)
	want := kbJSON(t, repo, "status")
	repo.Git("rm", "-rq", ".coldstart")
	specs, _ := filepath.Abs(notebookFixture + "/specs")
	order, _ := os.ReadFile(specs + "/order.tsv")
	for _, row := range strings.Split(strings.TrimSpace(string(order)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		out, err := repo.Try("coldstart", append([]string{"kb", "write", specs + "/" + cells[0]}, strings.Fields(cells[1])...)...)
		status := 0
		if failure, ok := err.(*exec.ExitError); ok {
			status = failure.ExitCode()
		}
		if fmt.Sprint(status) != cells[2] {
			t.Errorf("%s: exit %d\n%s", row, status, out)
		}
	}
	got := kbJSON(t, repo, "status")
	for _, key := range []string{"total", "byType", "superseded", "warnings"} {
		if !holds(got[key], want[key]) {
			t.Errorf("%s is %v, want %v", key, got[key], want[key])
		}
	}
}

func TestSimultaneousWritersLoseNothing(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t)
	repo.Write("a.txt", "text\n")
	repo.Run("coldstart", "kb", "init", "--commit-notebook")
	const writers = 12
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			if out, err := repo.Try("coldstart", "kb", "add", "a.txt", fmt.Sprint("s", i), "-m", "said"); err != nil {
				t.Error(out)
			}
		})
	}
	group.Wait()
	for _, when := range []string{"written", "recovered"} {
		note := kbJSON(t, repo, "show", "a.txt")
		if facets, _ := note["facets"].([]any); len(facets) != writers || note["contested"] != nil {
			t.Errorf("%s: %v", when, note)
		}
		repo.Git("clean", "-fdxq", ".coldstart")
		repo.Run("coldstart", "kb", "recover")
	}
}
