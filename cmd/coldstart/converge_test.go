package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
	"coldstart/mergedriver"
	"coldstart/notes"
)

// TestClonesConverge has three clones write logs, as older programs do, and take each other's work in
// every way that git offers. Then each merges the other two on its own, so no
// result is merely a fast-forward to another's.
func TestClonesConverge(t *testing.T) {
	for withDriver, name := range map[int]string{3: "driver", 1: "mixed", 0: "union"} {
		for seed := range uint64(2) {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Parallel()
				team := newTeam(t, withDriver)
				team.work(rand.New(rand.NewPCG(seed, uint64(withDriver))))
				team.mergeAll()

				first := team.clones[0]
				for i, clone := range team.clones {
					if got := records(t, clone); !maps.Equal(got, team.written) {
						t.Errorf("clone %d has %d records of the %d written", i, len(got), len(team.written))
					}
					if got, want := lookUp(clone), lookUp(first); got != want {
						t.Errorf("clone %d reads\n%s\nand clone 0\n%s", i, got, want)
					}
					if tree := "HEAD^{tree}"; withDriver == 3 && clone.Git("rev-parse", tree) != first.Git("rev-parse", tree) {
						t.Errorf("clone %d has other bytes than clone 0", i)
					}
				}
			})
		}
	}
}

type team struct {
	t       *testing.T
	clones  []*testrepo.Repo
	written map[string]bool
}

func newTeam(t *testing.T, withDriver int) *team {
	origin := testrepo.New(t)
	origin.Write("auth.go", "package auth\n\nfunc Login() {}\n\nfunc Logout() {}\n")
	origin.Write("token.go", "package auth\n\nfunc Issue() {}\n")
	origin.Write(".gitattributes", notes.AttributesLine+"\n")
	shared, err := gitint.Open(origin.Dir)
	if err == nil {
		err = notes.JoinTeam(shared)
	}
	if err != nil {
		t.Fatal(err)
	}
	origin.Commit("start")
	team := &team{t: t, written: map[string]bool{}}
	for i := range 3 {
		clone := origin.At(t.TempDir())
		clone.Git("clone", "-q", origin.Dir, ".")
		repo, err := gitint.Open(clone.Dir)
		if err == nil && i < withDriver {
			err = mergedriver.Register(repo)
		}
		if err != nil {
			t.Fatal(err)
		}
		team.clones = append(team.clones, clone)
	}
	return team
}

func (m *team) work(random *rand.Rand) {
	ways := slices.Repeat([]string{"merge", "rebase", "cherry-pick", "squash"}, 2)
	random.Shuffle(len(ways), func(i, j int) { ways[i], ways[j] = ways[j], ways[i] })
	for _, way := range ways {
		pair := random.Perm(3)
		ours, theirs := m.clones[pair[0]], m.clones[pair[1]]
		m.write(ours, random)
		m.write(theirs, random)
		ours.Git("fetch", "-q", theirs.Dir, "main")
		switch way {
		case "merge", "rebase":
			ours.Git(way, "-q", "FETCH_HEAD")
		case "squash":
			ours.Git("merge", "--squash", "FETCH_HEAD")
			ours.Commit("squash")
		case "cherry-pick":
			// A commit that adds to a log which this clone lacks stops git, whatever the
			// driver; the file is there, whole, and only has to be added.
			out, err := ours.Try("git", "cherry-pick", "--no-commit", "FETCH_HEAD")
			if err != nil && (!strings.Contains(out, "modify/delete") || strings.Contains(out, "CONFLICT (content)")) {
				m.t.Fatal(out)
			}
			ours.Commit("pick")
		}
	}
}

// write commits a claim on one of few symbols, so that clones often rewrite the same one.
func (m *team) write(clone *testrepo.Repo, random *rand.Rand) {
	targets := [][]string{{"auth.go", "Login"}, {"auth.go", "Logout"}, {"token.go", "Issue"}}
	before := len(m.written)
	clone.Run("coldstart", slices.Concat([]string{"kb", "add"}, targets[random.IntN(len(targets))], []string{"-m", fmt.Sprint("Claim number ", before)})...)
	clone.Run("coldstart", "kb", "migrate")
	if maps.Copy(m.written, records(m.t, clone)); len(m.written) != before+1 {
		m.t.Fatalf("one write made %d records", len(m.written)-before)
	}
	clone.Commit("note")
}

func (m *team) mergeAll() {
	for _, clone := range m.clones {
		clone.Git("branch", "last")
	}
	for i, clone := range m.clones {
		for _, other := range []int{(i + 1) % 3, (i + 2) % 3} {
			clone.Git("pull", "-q", "--no-rebase", m.clones[other].Dir, "last")
		}
	}
}

// records is the set of lines in a clone's logs and parts.
func records(t *testing.T, clone *testrepo.Repo) map[string]bool {
	lines := map[string]bool{}
	logs, _ := filepath.Glob(filepath.Join(clone.Dir, notes.LogPattern))
	parts, _ := filepath.Glob(filepath.Join(clone.Dir, notes.Dir, ".raw", "parts", "*", "*.records"))
	logs = append(logs, parts...)
	for _, log := range logs {
		data, err := os.ReadFile(log)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			lines[strings.TrimSpace(line)] = true
		}
	}
	return lines
}

func lookUp(clone *testrepo.Repo) string {
	return clone.Run("coldstart", "kb", "lookup", "auth.go", "--json") + clone.Run("coldstart", "kb", "lookup", "token.go", "--json")
}
