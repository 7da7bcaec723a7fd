package gitint

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"coldstart/gitint/internal/git"
)

// ErrNoMergeBase says that the clone cannot tell what a branch has changed from what its base has.
var ErrNoMergeBase = errors.New("no common commit")

// CheckMergeBase fails unless the clone shows where HEAD's history parted from a ref's.
func (r *Repo) CheckMergeBase(ref string) error {
	base, err := r.CommitID(ref)
	if err != nil {
		return err
	}
	head, err := r.Head()
	if head == "" {
		return err
	}
	if _, err := r.git("merge-base", base, head); git.ExitCode(err) != 1 {
		return err
	}
	// A shallow clone hides the parents of its last commit, as of the merge that a forge makes to test a pull request.
	commit, _ := r.git("cat-file", "commit", head)
	if header, _, _ := strings.Cut(string(commit), "\n\n"); strings.Contains(header, "\nparent "+base) {
		return nil
	}
	if firstLine(filepath.Join(r.CommonDir, "shallow")) == "" {
		return fmt.Errorf("%s and HEAD have %w", ref, ErrNoMergeBase)
	}
	return fmt.Errorf("%s and HEAD have %w in this shallow clone; fetch the history with `git fetch --unshallow` "+
		"(fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)", ref, ErrNoMergeBase)
}
