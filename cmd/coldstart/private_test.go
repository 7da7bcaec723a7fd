package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
	"coldstart/notes"
)

// privateWord is in all that is private, titles too.
const privateWord = "okapi"

// TestNoGitCommandReachesAPrivateNotebook plays random git commands in two worktrees, on branches from before and after
// init, beside a teammate who shares notes on the same file.
func TestNoGitCommandReachesAPrivateNotebook(t *testing.T) {
	for seed, withInit := range []bool{true, false} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := newPlayer(t, withInit)
			random := rand.New(rand.NewPCG(uint64(seed), 7))
			p.write(p.trees[0])
			for range 3 {
				moves := p.moves()
				for _, i := range random.Perm(len(moves)) {
					moves[i](p.trees[random.IntN(len(p.trees))])
				}
			}
			for _, tree := range p.trees {
				kept := tree.Run("coldstart", "kb", "export", "--private")
				for n := range p.written {
					if word := fmt.Sprint(privateWord, n, "."); !strings.Contains(kept, word) {
						t.Errorf("%s is lost", word)
					}
				}
			}
			objects := strings.ToLower(p.trees[0].Git("cat-file", "--batch-all-objects", "--batch"))
			if strings.Contains(objects, privateWord) || !strings.Contains(objects, "from the team") {
				t.Error("git holds a private word, or has not met the team's notes")
			}
		})
	}
}

type player struct {
	trees           []*testrepo.Repo
	mate            *testrepo.Repo
	written, shared int
}

func newPlayer(t *testing.T, withInit bool) *player {
	repo := testrepo.New(t)
	repo.Write("a.py", "def f():\n    return 1\n")
	repo.Commit("start")
	repo.Git("branch", "old")
	p := &player{trees: []*testrepo.Repo{repo, repo.At(filepath.Join(t.TempDir(), "linked"))}, mate: repo.At(t.TempDir())}
	p.mate.Git("clone", "-q", repo.Dir, ".")
	repo.Git("config", "core.hooksPath", os.DevNull) // A detached indexer would outlive the test.
	if withInit {
		repo.Run("coldstart", "kb", "init")
	}
	repo.Commit("init")
	repo.Git("worktree", "add", "-q", "--detach", p.trees[1].Dir, "old")
	return p
}

func (p *player) write(tree *testrepo.Repo) {
	text := fmt.Sprint(privateWord, p.written, ".")
	tree.Run("coldstart", [][]string{
		{"kb", "add", "a.py", fmt.Sprint("s", p.written), "-m", text},
		{"kb", "add", "--kind", "thread", "--private", "-m", text},
		{"plan", "new", text, "--files", "a.py"},
	}[p.written%3]...)
	p.written++
}

func (p *player) pull(tree *testrepo.Repo) {
	p.shared++
	p.mate.Run("coldstart", "kb", "add", "a.py", "f", "-m", fmt.Sprint("From the team, ", p.shared))
	p.mate.Run("coldstart", "kb", "commit")
	tree.Git("fetch", "-q", p.mate.Dir, "+main:team")
	if _, err := tree.Try("git", "merge", "team"); err != nil {
		tree.Git("reset", "--hard", "team")
	}
}

// moves gives what may happen next. A git command may refuse, as it would for a user.
func (p *player) moves() []func(*testrepo.Repo) {
	moves := []func(*testrepo.Repo){p.write, p.write, p.write, p.pull}
	for _, line := range []string{
		"coldstart kb render", "coldstart kb view --no-open --private", "coldstart graph --no-open", "coldstart kb migrate",
		"git checkout -f --detach old", "git checkout --detach main", "git checkout -f --detach team",
		"git add -A", "git add -A --force", "git commit -m work", "git stash --all", "git stash pop",
		"git clean -ffdx", "git reset --hard old", "git reset main",
	} {
		words := strings.Fields(line)
		moves = append(moves, func(tree *testrepo.Repo) { _, _ = tree.Try(words[0], words[1:]...) })
	}
	return moves
}

func TestThePrivateNotebookOfTheOriginalMovesWhole(t *testing.T) {
	t.Parallel()
	repo := fixtureRepo(t)
	want := repo.Run("coldstart", "kb", "export")
	logs := records(t, repo)
	repo.Git("rm", "-rq", "--cached", ".coldstart")
	repo.Write(".gitignore", ".coldstart/\n")
	repo.Write(notes.Dir+"/.worklist.md", "It quotes notes.\n")
	repo.Commit("private")

	for _, when := range []string{"as it moves", "after git clean"} {
		if got := repo.Run("coldstart", "kb", "export"); got != want {
			t.Errorf("%s it says\n%s\nin place of\n%s", when, got, want)
		}
		if left := repo.Git("clean", "-fdx"); left != "" {
			t.Errorf("%s: %s", when, left)
		}
	}
	moved := strings.Split(repo.Run("sh", "-c", "cat .git/coldstart-local/notebook/.raw/*"), "\n")
	for line := range logs {
		if line != "" && !slices.Contains(moved, line) {
			t.Errorf("this line is lost: %s", line)
		}
	}
}
