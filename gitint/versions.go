package gitint

import (
	"strings"

	"coldstart/gitint/internal/git"
)

// ReadFileAt gives the content that a file has in a commit, or in the submodule that the commit pins.
func (r *Repo) ReadFileAt(commit, path string) ([]byte, error) {
	content, err := r.git("cat-file", "blob", commit+":"+path)
	if err != nil {
		if content, inSubmodule, err := r.readInSubmodule(commit, path); inSubmodule {
			return content, err
		}
	}
	return content, err
}

// BlobIDOnCommit is the id that a file of the work tree would get if it were committed, after git's conversions.
func (r *Repo) BlobIDOnCommit(path string) (string, error) {
	out, err := r.git("hash-object", "--", path)
	return strings.TrimSpace(string(out)), err
}

// AddedBetween lists the files that a commit has and an ancestor of it lacks. It fails if that is no ancestor.
func (r *Repo) AddedBetween(ancestor, commit string) ([]string, error) {
	if _, err := r.git("merge-base", "--is-ancestor", ancestor, commit); err != nil {
		return nil, err
	}
	out, err := r.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", "--diff-filter=A", ancestor, commit)
	return git.SplitNUL(out), err
}

// CommitsEverTouching gives the short ids of the commits, on any ref or in a reflog, that changed one of the paths.
func (r *Repo) CommitsEverTouching(paths ...string) ([]string, error) {
	args := []string{"rev-list", "--all", "--reflog", "--full-history", "--abbrev-commit", "--"}
	out, err := r.git(append(args, paths...)...)
	return strings.Fields(string(out)), err
}
