package conversation

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
)

// The library departs from git on many forms of pattern, so each of ours is tried on paths that come near it.
func TestTheBuiltInListIsReadAsGitReadsIt(t *testing.T) {
	git := testrepo.New(t)
	git.Write(".git/info/exclude", notWorthANote)
	var paths []string
	for _, pattern := range strings.Fields(notWorthANote) {
		for _, wild := range []string{"", "a", "a.b", "c++ (x)"} {
			name := strings.ReplaceAll(strings.Trim(pattern, "/"), "*", wild)
			for _, near := range []string{name, "x" + name, name + "x", strings.ReplaceAll(name, ".", "x")} {
				paths = append(paths, near, "src/"+near, near+"/f.go", "src/"+near+"/deep/f.go")
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	ignored := strings.Split(git.Git(append([]string{"check-ignore", "--no-index", "--"}, paths...)...), "\n")
	for _, path := range paths {
		if got, want := builtInList().MatchesPath(path), slices.Contains(ignored, path); got != want {
			t.Errorf("%s: listed %v, but git says %v", path, got, want)
		}
	}
}

func TestUsersRulesComeAfterTheBuiltInList(t *testing.T) {
	for name, c := range map[string]struct {
		rules string
		want  map[string]Interest
	}{
		"none":     {"", map[string]Interest{"a.go": Noteworthy, "a.json": ClaimsOnly, "hidden.go": ClaimsOnly}},
		"excluded": {"\ufeffc++/\r\n", map[string]Interest{"a.go": Noteworthy, "a.json": ClaimsOnly, "c++/a.h": Excluded}},
		"taken back": {"!a.json\n!vendor/a.go\n", map[string]Interest{
			"a.json": Noteworthy, "b.json": ClaimsOnly, "vendor/a.go": ClaimsOnly, // as in git, its folder decides
		}},
	} {
		for _, inGit := range []bool{true, false} {
			git := testrepo.New(t)
			git.Write(".gitignore", "hidden.go\n")
			git.Write(".coldstartignore", c.rules)
			var paths []string
			for path := range c.want {
				git.Write(path, "text\n")
				paths = append(paths, path)
			}
			if !inGit {
				if err := os.RemoveAll(filepath.Join(git.Dir, ".git")); err != nil {
					t.Fatal(err)
				}
			}
			repo, err := gitint.Open(git.Dir)
			if err != nil {
				t.Fatal(err)
			}
			got, err := Interests(repo, paths)
			for path, want := range c.want {
				if err != nil || got[path] != want {
					t.Errorf("%s, in git %v: %s has %v, %v; want %v", name, inGit, path, got[path], err, want)
				}
			}
		}
	}
}

func TestTheBuiltInListNeedsNeitherGitNorAFolder(t *testing.T) {
	repo := &gitint.Repo{Root: t.TempDir()}
	if err := os.WriteFile(repo.Abs("a.json"), []byte("{}"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	t.Setenv("TMPDIR", repo.Abs("absent"))
	if got, err := Interests(repo, []string{"a.json"}); err != nil || got["a.json"] != ClaimsOnly {
		t.Errorf("got %v, %v", got, err)
	}
}
