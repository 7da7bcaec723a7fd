package notes

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/notes/internal/store"
)

const attributesFile = ".gitattributes"

// Commit commits the logs, the notebook's own two files and AttributesLine, and gives the paths that it committed.
// Whatever else is staged stays staged.
func (nb *Notebook) Commit(message string) (paths []string, err error) {
	if !nb.repo.IsGit() {
		return nil, errors.New("this folder is not in a git repository")
	}
	if store.IsPrivate(nb.repo) || nb.Top() != nb.repo.Root {
		return nil, errors.New("the notebook is private: git ignores it; `coldstart kb init --commit-notebook` shares it")
	}
	err = nb.change(func(*store.Writer) error { return nb.addAttributesLine() })
	if err != nil {
		return nil, err
	}
	// The lock is not held here: git's hooks may well run coldstart.
	selection := gitint.Selection{Paths: []string{store.LogDir, Dir + "/okf.yaml", Dir + "/.gitignore"}, File: attributesFile, Line: AttributesLine}
	return nb.repo.CommitOnly(selection, message)
}

func (nb *Notebook) addAttributesLine() error {
	file := nb.repo.Abs(attributesFile)
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return errors.New(attributesFile + " is not a regular file, so git would not read the notebook's merge rule from it")
	}
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if extended := gitint.WithLine(text, AttributesLine); len(extended) > len(text) {
		return os.WriteFile(file, extended, 0o666)
	}
	return nil
}

// Base is the commit from which the work since a ref began: where HEAD's history parts from the ref's.
func (nb *Notebook) Base(ref string) (string, error) {
	if !nb.repo.IsGit() {
		return "", errors.New("this folder is not in a git repository")
	}
	commit, err := nb.repo.Git("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if gitint.ExitCode(err) == 1 {
		return "", errors.New(ref + " names no commit in this clone; a shallow one must fetch it first")
	} else if err != nil {
		return "", err
	}
	if base, err := nb.repo.Git("merge-base", string(bytes.TrimSpace(commit)), "HEAD"); err == nil {
		commit = base // A shallow clone may show no common history, and then the ref itself serves.
	}
	return string(bytes.TrimSpace(commit)), nil
}

// Since keeps of each report the stale claims that the work since a commit is to blame for: those whose code differs
// from the commit's, and those verified after it. It also gives the paths that differ.
func (nb *Notebook) Since(base string, reports []Report) (blamed []Report, changed []string, err error) {
	tracked, err := nb.repo.Git("diff", "-z", "--name-only", "--no-renames", "--no-ext-diff", base, "--")
	if err != nil {
		return nil, nil, err
	}
	added, err := nb.repo.NewFiles()
	changed = append(gitint.SplitNUL(tracked), added...)
	slices.Sort(changed)
	differs := func(path string) bool { _, ok := slices.BinarySearch(changed, path); return ok }
	for _, r := range reports {
		var logThen []byte
		log := store.LogPath(r.ID)
		if r.Stale() && differs(log) {
			logThen, _ = nb.repo.Git("cat-file", "blob", base+":"+log) // a new note has none
		}
		r.Claims = slices.DeleteFunc(slices.Clone(r.Claims), func(c Claim) bool {
			if !c.State.Stale() {
				return true
			}
			// A log that was never committed tells nothing of when its claims were verified.
			verifiedSince := c.Stamp != nil && differs(log) && !slices.Contains(added, log) && !strings.Contains(string(logThen), c.Stamp.Time)
			return !verifiedSince && !((differs(c.Path) || differs(c.Where())) && nb.judge.DiffersFrom(base, c.Claim))
		})
		blamed = append(blamed, r)
	}
	return blamed, changed, err
}

// Line is where the claim's first symbol begins now, or 1.
func (nb *Notebook) Line(c Claim) int { return nb.judge.Line(c.Claim) }
