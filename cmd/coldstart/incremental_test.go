package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
)

// variants are the texts that each file of the game may have. Manifests and barrels decide where the imports lead.
var variants = []struct {
	path  string
	texts []string
}{
	{"go.mod", []string{"module shop\n", "module mall\n"}},
	{"main.go", []string{
		"package main\n\nimport \"shop/cart\"\n\nfunc main() { cart.New().Save() }\n",
		"package main\n\nimport \"mall/cart\"\n\nfunc main() { cart.New().Load() }\n"}},
	{"cart/cart.go", []string{
		"package cart\n\ntype Cart struct{}\n\nfunc New() *Cart { return nil }\nfunc (c *Cart) Save() {}\n",
		"package cart\n\ntype Cart struct{}\n\nfunc New() *Cart { return nil }\nfunc (c *Cart) Load() {}\n"}},
	{"tsconfig.json", []string{`{"compilerOptions":{"paths":{"#lib":["./web/index.ts"]}}}`, `{"compilerOptions":{"paths":{"#lib":["./web/disk.ts"]}}}`}},
	{"web/app.ts", []string{"import { save } from '#lib'\nsave()\n", "import { save } from './index'\nsave()\n"}},
	{"web/index.ts", []string{"export * from './disk'\n", "export { save } from './cloud'\n"}},
	{"web/disk.ts", []string{"export function save() {}\n", "export function load() {}\n"}},
	{"web/cloud.ts", []string{"export function save() {}\n", "// the cart is saved remotely\nexport const save = () => 1\n"}},
	{"tool/run.py", []string{"from tool.cart import save\nsave()\n", "import tool.cart\ntool.cart.load()\n"}},
	{"tool/cart.py", []string{"def save(): pass\n", "def load(): pass\n", "\x00binary"}},
	{"notes/todo.txt", []string{"save the cart\n", "load the cart\n"}},
	{".gitignore", []string{"", "notes/\n", "*.py\n"}},
}

var gitMoves = [][]string{
	{"stash", "-u"}, {"stash", "pop"}, {"reset", "--hard"}, {"reset", "--hard", "HEAD~1"}, {"reset", "HEAD~1"}, {"clean", "-fd"},
	{"commit", "-a", "--amend", "-m", "load faster"}, {"switch", "-f", "main"}, {"switch", "-f", "side"},
	{"merge", "-X", "theirs", "side"}, {"rebase", "-X", "theirs", "main"}, {"rebase", "--abort"},
	{"mv", "web/disk.ts", "web/drive.ts"}, {"mv", "tool", "tools"}, {"rm", "--cached", "tool/cart.py"},
}

func TestIncrementalEqualsFull(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playAgainstFreshBuilds(t, seed, nil) })
	}
	t.Run("monitor hook", func(t *testing.T) { playAgainstFreshBuilds(t, 3, useMonitorHook) })
	t.Run("monitor daemon", func(t *testing.T) { playAgainstFreshBuilds(t, 4, useMonitorDaemon) })
}

// playAgainstFreshBuilds calls the function that monitor gives after each move.
func playAgainstFreshBuilds(t *testing.T, seed uint64, monitor func(*testing.T, *testrepo.Repo) func()) {
	t.Parallel()
	random, repo := rand.New(rand.NewPCG(seed, 1)), testrepo.New(t)
	for _, file := range variants {
		repo.Write(file.path, file.texts[0])
	}
	repo.Commit("save the cart")
	repo.Git("branch", "side")
	notice := func() {}
	if monitor != nil {
		notice = monitor(t, repo)
	}
	unmonitored := repo.WithEnv("GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=core.fsmonitor", "GIT_CONFIG_VALUE_0=")
	var played []string
	for range 20 {
		for range 2 {
			played = append(played, playMove(random, repo))
			notice()
		}
		fresh := t.TempDir()
		for _, question := range [][]string{
			{"find", "save", "load", "cart", "--via", "--explain"},
			{"gs", variants[random.IntN(len(variants))].path}, {"gs", "web/disk.ts"}, {"gs", "cart/cart.go"},
		} {
			got, _ := repo.Try("coldstart", append(question, "--json")...)
			want, _ := unmonitored.Try("coldstart", append(question, "--json", "--cache-dir", fresh)...)
			if got != want || !strings.HasPrefix(got, "{") {
				t.Fatalf("%v after\n%s\ngot  %s\nwant %s", question, strings.Join(played, "\n"), got, want)
			}
		}
		if built, _ := os.ReadDir(fresh); len(built) == 0 {
			t.Fatal("the fresh build did not use a cache of its own")
		}
	}
}

// playMove changes the repository, and says how. A git command that does not apply is a move too.
func playMove(random *rand.Rand, repo *testrepo.Repo) string {
	file := variants[random.IntN(len(variants))]
	switch roll := random.IntN(11); {
	case roll < 4:
		text := file.texts[random.IntN(len(file.texts))]
		repo.Write(file.path, text)
		return fmt.Sprintf("write %s %q", file.path, text)
	case roll < 5:
		_ = os.Remove(filepath.Join(repo.Dir, file.path))
		return "remove " + file.path
	case roll < 7:
		repo.Commit("save " + file.path)
		return "commit"
	case roll < 8:
		// Two folders change places, and no file in them is touched.
		for _, move := range [][2]string{{"web", "aside"}, {"cart", "web"}, {"aside", "cart"}} {
			_ = os.Rename(filepath.Join(repo.Dir, move[0]), filepath.Join(repo.Dir, move[1]))
		}
		return "swap web and cart"
	}
	move := gitMoves[random.IntN(len(gitMoves))]
	_, err := repo.Try("git", move...)
	return fmt.Sprint("git ", move, " ", err)
}
