package gitint

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint/internal/git"
)

// Branch is the name of the branch that is checked out or being rebased, or "HEAD" where there is none.
func (r *Repo) Branch() string {
	if !r.IsGit() {
		return "HEAD"
	}
	out, err := r.git("symbolic-ref", "--quiet", "HEAD")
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

// Rebasing reports whether a rebase is in progress in this worktree.
func (r *Repo) Rebasing() bool {
	_, inProgress := r.rebase()
	return r.IsGit() && inProgress
}

// CommitID is the one rule for a ref to a commit. It takes what git takes: a branch, a tag, the start of an id.
func (r *Repo) CommitID(ref string) (string, error) {
	if !r.IsGit() {
		return "", fmt.Errorf("%q names no commit: %s is not a git repository", ref, r.Root)
	}
	out, err := r.git("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if git.ExitCode(err) != 1 {
		return trimmed(out), err
	}
	if firstLine(filepath.Join(r.CommonDir, "shallow")) != "" {
		return "", fmt.Errorf("%q names no commit of this clone, which is shallow; fetch it first", ref)
	}
	return "", fmt.Errorf("%q names no commit of this repository", ref)
}

// Parent gives the id of a commit's first parent.
func (r *Repo) Parent(commit string) (string, error) { return r.CommitID(commit + "^") }
