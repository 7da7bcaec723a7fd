package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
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

// TestNotesWrittenInClonesConverge has three clones write and exchange notes in every way that git offers, and then all merge.
func TestNotesWrittenInClonesConverge(t *testing.T) {
	for seed := range uint64(4) {
		driver := seed%2 == 0
		t.Run(fmt.Sprintf("seed %d, driver %v", seed, driver), func(t *testing.T) {
			t.Parallel()
			clones := threeClones(t, driver)
			written := exchange(clones, rand.New(rand.NewPCG(seed, 7)))
			for _, pull := range [][2]int{{0, 1}, {0, 2}, {1, 0}, {2, 0}} {
				clones[pull[0]].Git("pull", "--no-rebase", "--no-edit", clones[pull[1]].Dir, "main")
			}
			all := logsOf(t, clones[0])
			for _, text := range written {
				if n := bytes.Count(all, []byte(text)); n == 0 || driver && n > 1 {
					t.Errorf("%s is in the logs %d times", text, n)
				}
			}
			want := kbJSON(t, clones[0], "show", "a.txt")
			for i, clone := range clones[1:] {
				if got := kbJSON(t, clone, "show", "a.txt"); !reflect.DeepEqual(got, want) || !bytes.Equal(logsOf(t, clone), all) {
					t.Errorf("clone %d has\n%v\nand not\n%v", i+1, got, want)
				}
			}
			if status := kbJSON(t, clones[0], "status"); status["warnings"] != 0.0 || status["recoverable"] != nil {
				t.Errorf("status: %v", status)
			}
		})
	}
}

func threeClones(t *testing.T, driver bool) (clones [3]*testrepo.Repo) {
	origin := testrepo.New(t)
	origin.Write("a.txt", "text\n")
	origin.Commit("start")
	origin.Run("coldstart", "kb", "add", "a.txt", "s0", "-m", "first")
	origin.Run("coldstart", "kb", "commit")
	for i := range clones {
		clones[i] = origin.At(t.TempDir())
		origin.Git("clone", "-q", ".", clones[i].Dir)
		if driver {
			clones[i].Run("coldstart", "kb", "init", "--commit-notebook")
			clones[i].Git("config", "core.hooksPath", os.DevNull) // They would index in the background.
		}
	}
	return clones
}

func exchange(clones [3]*testrepo.Repo, random *rand.Rand) (written []string) {
	for step := range 12 {
		i := random.IntN(3)
		pair := []*testrepo.Repo{clones[i], clones[(i+1+random.IntN(2))%3]}
		for side, clone := range pair {
			written = append(written, fmt.Sprintf("<step %d side %d>", step, side))
			clone.Run("coldstart", "kb", "add", "a.txt", fmt.Sprint("s", random.IntN(3)), "-m", written[len(written)-1])
			clone.Run("coldstart", "kb", "commit", "-m", written[len(written)-1])
		}
		pair[0].Git("fetch", "-q", pair[1].Dir, "main")
		switch step % 4 {
		case 0:
			pair[0].Git("merge", "--no-edit", "FETCH_HEAD")
		case 1:
			pair[0].Git("rebase", "FETCH_HEAD")
		case 2:
			pair[0].Git("cherry-pick", "FETCH_HEAD")
		case 3:
			pair[0].Git("merge", "--squash", "FETCH_HEAD")
			pair[0].Commit("squash")
		}
	}
	return written
}

func logsOf(t *testing.T, repo *testrepo.Repo) (all []byte) {
	names, _ := fs.Glob(os.DirFS(repo.Dir), notes.LogPattern)
	for _, name := range names {
		log, err := os.ReadFile(filepath.Join(repo.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, log...)
	}
	return all
}
