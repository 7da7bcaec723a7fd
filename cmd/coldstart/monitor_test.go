package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"coldstart/fixtures/testrepo"
)

// hookText answers from a journal of changed paths. Its token is the journal's length.
const hookText = `#!/bin/sh
printf 'at%d\0' "$(wc -c <.git/journal)"
case $2 in at*) tail -c "+$((${2#at} + 1))" .git/journal ;; *) printf '/\0' ;; esac
`

func setMonitorHook(repo *testrepo.Repo, text string) {
	repo.Write(".git/monitor hook", text)
	repo.Git("config", "core.fsmonitor", "sh '.git/monitor hook'")
}

// useMonitorHook sets a hook that says as little as a real one may: of a folder that came or went, only its name.
func useMonitorHook(_ *testing.T, repo *testrepo.Repo) (notice func()) {
	setMonitorHook(repo, hookText)
	journal, before := "", entriesOf(repo.Dir)
	repo.Write(".git/journal", journal)
	return func() {
		now := entriesOf(repo.Dir)
		both := maps.Clone(before)
		maps.Copy(both, now)
		for name := range both {
			if differs(before[name], now[name]) && !differs(before[path.Dir(name)], now[path.Dir(name)]) {
				journal += name + "\x00"
			}
		}
		before = now
		repo.Write(".git/journal", journal)
	}
}

func differs(a, b fs.FileInfo) bool {
	if a == nil || b == nil || !os.SameFile(a, b) {
		return true
	}
	return !a.IsDir() && (a.ModTime() != b.ModTime() || a.Size() != b.Size())
}

func entriesOf(root string) map[string]fs.FileInfo {
	entries := map[string]fs.FileInfo{}
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, _ error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		entries[name], _ = os.Lstat(filepath.Join(root, name))
		return nil
	})
	return entries
}

func useMonitorDaemon(t *testing.T, repo *testrepo.Repo) (notice func()) {
	if said, err := repo.Try("git", "fsmonitor--daemon", "start"); err != nil {
		t.Skip("this git has no monitor of its own: ", said)
	}
	t.Cleanup(func() { _, _ = repo.Try("git", "fsmonitor--daemon", "stop") })
	repo.Git("config", "core.fsmonitor", "true")
	return func() {}
}

// settled gives a repository whose index is current, with no stamp too recent to be believed.
func settled(t *testing.T, monitor func(*testing.T, *testrepo.Repo) func()) *testrepo.Repo {
	t.Parallel()
	repo := testrepo.New(t)
	repo.Write("src/Café/cart.txt", "nothing yet\n")
	repo.Commit("begin")
	repo.Run("coldstart", "index")
	monitor(t, repo) // after the first build, as most users do
	time.Sleep(50 * time.Millisecond)
	repo.Run("coldstart", "index")
	repo.Run("coldstart", "index")
	return repo
}

func finds(repo *testrepo.Repo, word string) bool {
	answer, err := repo.Try("coldstart", "find", word)
	return err == nil && strings.Contains(answer, "cart.txt")
}

func TestAMonitorStandsInForTheSweep(t *testing.T) {
	repo := settled(t, useMonitorHook)
	repo.Write("src/Café/cart.txt", "walrus\n")
	if finds(repo, "walrus") {
		t.Error("a file that the monitor did not name was looked at")
	}
	repo.Write(".git/journal", "SRC/cafe\u0301/CART.txt\x00")
	if !finds(repo, "walrus") {
		t.Error("a file that the monitor named in another spelling was not read")
	}
}

func TestAMonitorThatFailsLeavesTheSweep(t *testing.T) {
	for name, hook := range map[string]string{
		"fails":           `printf 'at0\0'; exit 1`,
		"says nothing":    "",
		"gives no token":  `printf '\0'`,
		"has lost track":  `printf 'at0\0/\0'`,
		"names the root":  `printf 'at0\0./\0'`,
		"prints an error": "echo no watcher is running",
		"hangs":           "echo >>.git/asked; exec sleep 60",
	} {
		t.Run(name, func(t *testing.T) {
			repo := settled(t, useMonitorHook)
			repo.Write(".git/monitor hook", hook)
			for _, word := range []string{"walrus", "heron"} {
				repo.Write("src/Café/cart.txt", fmt.Sprintln(word))
				if !finds(repo, word) {
					t.Errorf("%s is not found", word)
				}
			}
			if asked, _ := os.ReadFile(filepath.Join(repo.Dir, ".git/asked")); len(asked) > 1 {
				t.Error("a hook that hung was waited for again")
			}
		})
	}
}

func TestGitsDaemonIsAskedAndMayStop(t *testing.T) {
	// A write through a link outside the work tree is one that no monitor hears of.
	outside := filepath.Join(t.TempDir(), "link")
	repo := settled(t, func(t *testing.T, repo *testrepo.Repo) func() {
		if err := os.Link(filepath.Join(repo.Dir, "src/Café/cart.txt"), outside); err != nil {
			t.Fatal(err)
		}
		return useMonitorDaemon(t, repo)
	})
	if err := os.WriteFile(outside, []byte("walrus\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if finds(repo, "walrus") {
		t.Error("the files were swept")
	}
	repo.Git("fsmonitor--daemon", "stop")
	if !finds(repo, "walrus") {
		t.Error("the files were not swept without the daemon")
	}
}

func TestNoCommittedFileNamesTheMonitor(t *testing.T) {
	t.Parallel()
	repo := testrepo.New(t)
	// git takes such a folder for a repository if it is started there.
	const config = "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = touch ran; false\n"
	for name, text := range map[string]string{
		"HEAD": "ref: refs/heads/main\n", "config": config, ".gitconfig": config, "objects/keep": "", "refs/keep": "", "cart.txt": "walrus\n",
	} {
		repo.Write(name, text)
		repo.Write("inner/"+name, text)
	}
	repo.Commit("begin")
	ask := func() {
		for _, dir := range []string{".", "inner", ".", "inner"} {
			if !finds(repo.At(filepath.Join(repo.Dir, dir)), "walrus") {
				t.Errorf("no answer in %s", dir)
			}
			if _, err := os.Stat(filepath.Join(repo.Dir, dir, "ran")); err == nil {
				t.Fatalf("the command ran in %s", dir)
			}
		}
	}
	ask()
	// An unpacked archive has no git folder.
	if err := os.RemoveAll(filepath.Join(repo.Dir, ".git")); err != nil {
		t.Fatal(err)
	}
	repo = repo.WithEnv("TMPDIR=" + t.TempDir())
	ask()
}
