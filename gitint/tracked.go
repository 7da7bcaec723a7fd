package gitint

import (
	"regexp"
	"slices"
	"strings"

	"coldstart/gitint/internal/git"
)

// TrackedMatching lists the files in git's index that match any of the patterns, where * also crosses folders.
func (r *Repo) TrackedMatching(patterns ...string) ([]string, error) {
	out, err := r.git(append([]string{"ls-files", "-z", "--"}, patterns...)...)
	return git.SplitNUL(out), err
}

// UnignoredFiles lists the tracked files, deleted ones too, and the untracked files that git does not ignore.
func (r *Repo) UnignoredFiles() ([]string, error) {
	out, err := r.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return git.SplitNUL(out), err
}

// UncommittedBelow lists the paths below a folder that differ from HEAD, staged or not: edited, new and deleted.
func (r *Repo) UncommittedBelow(dir string) ([]string, error) { return r.UncommittedIn([]string{dir}) }

// UncommittedIn is UncommittedBelow for several folders or, with none, for the whole work tree.
func (r *Repo) UncommittedIn(dirs []string) ([]string, error) {
	args := []string{"--literal-pathspecs", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--"}
	out, err := r.git(append(args, dirs...)...)
	paths := git.SplitNUL(out)
	for i, entry := range paths {
		paths[i] = entry[len("XY "):]
	}
	return paths, err
}

// ABranchIgnores reports whether the .gitignore at the top of any local branch has a rule for just this folder.
func (r *Repo) ABranchIgnores(dir string) bool {
	out, _ := r.git("for-each-ref", "--format=%(objectname)", "refs/heads") // Without an answer there is no such branch.
	rule := "^/?" + regexp.QuoteMeta(dir) + `(/\*?)?[[:space:]]*$`
	for tips := range slices.Chunk(strings.Fields(string(out)), pathsPerCommand) {
		grep := slices.Concat([]string{"grep", "-q", "-E", "-e", rule}, tips, []string{"--", ".gitignore"})
		if _, err := r.git(grep...); err == nil {
			return true
		}
	}
	return false
}
