package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
)

// TestPullRequestsLandWithoutAttributes has twenty branches write to the same notes, and lands them as a forge does.
// Now and then the main branch gathers its parts, while the other branches are open. Any conflict fails a git command.
func TestPullRequestsLandWithoutAttributes(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			f := newForge(t, seed)
			const branches = 20
			var open []string
			for n := range branches {
				open = append(open, f.openBranch(n))
				if n%7 == 6 {
					f.land(open[0], f.random.IntN(4))
					open = open[1:]
				}
			}
			for n, i := range f.random.Perm(len(open)) {
				f.land(open[i], n%4)
			}
			if got := records(t, f.Repo); !maps.Equal(got, f.written) || len(got) < 2*branches {
				t.Errorf("main has %d records of the %d written", len(got), len(f.written))
			}
			if status := kbJSON(t, f.Repo, "status"); status["warnings"] != 0.0 {
				t.Errorf("the notebook is damaged: %v", status)
			}
		})
	}
}

type forge struct {
	*testrepo.Repo
	t       *testing.T
	random  *rand.Rand
	written map[string]bool
}

func newForge(t *testing.T, seed uint64) *forge {
	f := &forge{testrepo.New(t), t, rand.New(rand.NewPCG(seed, 16)), map[string]bool{}}
	f.Write("auth.go", "package auth\n\nfunc Login() {}\n\nfunc Logout() {}\n")
	f.Write("token.go", "package auth\n\nfunc Issue() {}\n")
	f.Commit("start")
	f.Run("coldstart", "kb", "add", "auth.go", "Login", "-m", "The first claim.")
	f.Run("coldstart", "kb", "commit")
	f.Write(".git/info/attributes", "* merge=text\n") // It outranks the committed ones.
	f.gather()
	maps.Copy(f.written, records(t, f.Repo))
	return f
}

func (f *forge) gather() {
	f.Run("coldstart", "kb", "migrate")
	f.Commit("gather")
}

// openBranch makes two commits, each with a write to one of few claims.
func (f *forge) openBranch(n int) string {
	branch := fmt.Sprint("topic", n)
	f.Git("checkout", "-q", "-b", branch, "main")
	for commit := range 2 {
		targets := []string{"auth.go Login", "auth.go Logout", "auth.go", "token.go Issue"}
		add := strings.Fields("kb add " + targets[f.random.IntN(len(targets))] + " -m")
		f.Run("coldstart", append(add, fmt.Sprintf("Claim %d of %s.", commit, branch))...)
		f.Commit("note")
	}
	maps.Copy(f.written, records(f.t, f.Repo))
	return branch
}

func (f *forge) land(branch string, way int) {
	f.Git("checkout", "-q", "main")
	switch way {
	case 0:
		f.Git("merge", "-q", "--no-ff", branch)
	case 1:
		f.Git("merge", "--squash", branch)
		f.Commit("squash")
	case 2:
		f.Git("rebase", "-q", "main", branch)
		f.Git("checkout", "-q", "-B", "main")
	case 3:
		f.Git("cherry-pick", branch) // The later commit goes first, without the one that it had seen.
		f.Git("cherry-pick", branch+"~")
	}
	if f.random.IntN(3) == 0 {
		f.gather()
	}
}
