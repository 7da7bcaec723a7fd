package gitint

import (
	"fmt"
	"slices"
	"strings"
)

// Branch is the name of the branch that is checked out, or "HEAD" where there is none.
func (r *Repo) Branch() string {
	if !r.IsGit() {
		return "HEAD"
	}
	out, err := r.Git("symbolic-ref", "--quiet", "HEAD")
	if err != nil {
		return "HEAD"
	}
	return strings.TrimPrefix(strings.TrimSpace(string(out)), "refs/heads/")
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
