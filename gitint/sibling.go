package gitint

import (
	"os"
	"path/filepath"
)

// HasSiblings reports whether the clone may have more than one work tree. It starts no process.
func (r *Repo) HasSiblings() bool {
	if !r.IsGit() {
		return false
	}
	_, err := os.Lstat(filepath.Join(r.CommonDir, "worktrees"))
	return err == nil
}

// WorktreeOf gives the work tree of this clone that holds an absolute path, which need not exist, or nil if none does.
// A work tree may lie inside another, and then its files are its own.
func (r *Repo) WorktreeOf(abs string) *Repo {
	for dir := abs; r.IsGit() && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if dir == r.Root {
			return r
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil {
			continue
		}
		if other, err := Open(dir); err == nil && other.CommonDir == r.CommonDir {
			return other
		}
	}
	return nil
}
