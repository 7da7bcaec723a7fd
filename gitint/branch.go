package gitint

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Branch is the name of the branch that is checked out or being rebased, or "HEAD" where there is none.
func (r *Repo) Branch() string {
	if !r.IsGit() {
		return "HEAD"
	}
	out, err := r.Git("symbolic-ref", "--quiet", "HEAD")
	ref := strings.TrimSpace(string(out))
	if err != nil {
		ref, _ = r.rebase()
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return branch
	}
	return "HEAD"
}

// rebase gives the ref that is being rebased.
func (r *Repo) rebase() (ref string, inProgress bool) {
	for _, state := range []string{"rebase-merge", "rebase-apply"} {
		if _, err := os.Stat(filepath.Join(r.GitDir, state)); err == nil {
			return firstLine(filepath.Join(r.GitDir, state, "head-name")), true
		}
	}
	return "", false
}

// CommitID gives the id of the commit that a ref, or the start of an id, names.
func (r *Repo) CommitID(ref string) (string, error) {
	out, err := r.Git("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("%q names no commit of this repository", ref)
	}
	return strings.TrimSpace(string(out)), nil
}

// Committed lists, sorted, the paths that the commits of one ref have changed since it parted from another.
// coldstart's own files are left out.
func (r *Repo) Committed(since, until string) ([]string, error) {
	from, err := r.CommitID(since)
	if err != nil {
		return nil, err
	}
	to, err := r.CommitID(until)
	if err != nil {
		return nil, err
	}
	out, err := r.Git("diff", "--name-only", "-z", "--no-renames", from+"..."+to, "--")
	return slices.DeleteFunc(SplitNUL(out), IsOurs), err
}
