package gitint

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"coldstart/gitint/internal/git"
)

// A Selection is what CommitOnly commits.
type Selection struct {
	// Paths are files and folders, taken as the work tree has them.
	Paths   []string
	Patches []Patch
}

// A Patch changes the text that git has of a file, so that none of the file's other uncommitted changes is taken.
type Patch struct {
	File string
	// Apply is given no text for a file that git lacks.
	Apply func(text []byte) []byte
}

// CommitOnly commits the selection on top of HEAD, and leaves whatever else is staged as it is.
// It gives the paths committed, which are none if there was nothing to do.
func (r *Repo) CommitOnly(selection Selection, message string) ([]string, error) {
	for _, pending := range []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"} {
		if _, err := os.Stat(filepath.Join(r.GitDir, pending)); err == nil {
			return nil, fmt.Errorf("git has %s: a commit now would conclude that operation; finish or abort it first", pending)
		}
	}
	if r.Rebasing() {
		return nil, errors.New("a rebase is in progress, and would take a commit made now with it if aborted; " +
			"finish or abort it first")
	}
	head, err := r.Head()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp(r.GitDir, "coldstart-commit-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	apart := index{r, filepath.Join(scratch, "index")}
	if head != "" {
		if _, err := apart.git("read-tree", head); err != nil {
			return nil, err
		}
	}
	if err := apart.stage(selection); err != nil {
		return nil, err
	}
	changed, err := apart.git("diff", "--cached", "--name-only", "--no-renames", "-z")
	if err != nil || len(changed) == 0 {
		return nil, err
	}
	if _, err := apart.git("commit", "--quiet", "--message", message); err != nil {
		return nil, err
	}
	return git.SplitNUL(changed), index{r, filepath.Join(r.GitDir, "index")}.stage(selection)
}

// An index is one of git's index files.
type index struct {
	repo *Repo
	file string
}

// git runs hooks and filters, which must find the environment that a typed git commit gives them.
func (x index) git(args ...string) ([]byte, error) {
	cmd := x.repo.runner().AsTheUser(args...)
	cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+x.file)
	return git.Output(cmd)
}

func (x index) stage(selection Selection) error {
	if _, err := x.git(append([]string{"add", "--all", "--"}, selection.Paths...)...); err != nil {
		return err
	}
	for _, patch := range selection.Patches {
		if err := x.apply(patch); err != nil {
			return err
		}
	}
	return nil
}

func (x index) apply(patch Patch) error {
	text, _ := x.git("cat-file", "blob", ":"+patch.File) // it may be new
	patched := patch.Apply(text)
	if bytes.Equal(patched, text) {
		return nil
	}
	blob, err := x.repo.runner().RunWithInput(patched, "hash-object", "-w", "--stdin")
	if err == nil {
		_, err = x.git("update-index", "--add", "--cacheinfo", "100644,"+strings.TrimSpace(string(blob))+","+patch.File)
	}
	return err
}

// HasLine reports whether text has a line, whatever blanks are around it.
func HasLine(text []byte, line string) bool {
	for have := range bytes.Lines(Text(text)) {
		if string(bytes.Trim(have, " \t\r\n")) == line {
			return true
		}
	}
	return false
}

// WithLine gives text with a line at its end, in its own line endings, unless it has that line.
func WithLine(text []byte, line string) []byte {
	if HasLine(text, line) {
		return text
	}
	end := "\n"
	if bytes.Contains(text, []byte("\r\n")) {
		end = "\r\n"
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		line = end + line
	}
	return append(bytes.Clone(text), line+end...)
}

// Worktrees lists the roots of the clone's worktrees.
func (r *Repo) Worktrees() (roots []string, err error) {
	out, err := r.git("worktree", "list", "--porcelain")
	for line := range strings.Lines(string(out)) {
		if root, ok := strings.CutPrefix(line, "worktree "); ok {
			roots = append(roots, strings.TrimSuffix(root, "\n"))
		}
	}
	return roots, err
}

// PatchesOfAllRefs gives the lines that any commit of any ref, the stash included, added or removed below a folder.
func (r *Repo) PatchesOfAllRefs(dir string) ([]byte, error) {
	return r.git("log", "--all", "--full-history", "-m", "--root", "--patch", "--unified=0", "--text", "--format=",
		"--no-renames", "--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--", dir)
}
