package review

import (
	"errors"
	"fmt"
	"os"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/plan"
	"coldstart/gitint"
	"coldstart/gitint/globs"
	"coldstart/nav"
	"coldstart/notes"
)

// Selection names files in one of four ways.
type Selection struct {
	Paths []string `arg:"" optional:"" name:"path" json:"paths,omitempty" paths:"" help:"Files, folders or globs; a file need not exist yet."`
	Git   bool     `json:"git,omitempty" help:"Take the files that differ from HEAD."`
	Since string   `json:"since,omitempty" placeholder:"REF" help:"As --git, with the commits since this ref."`
	Plan  string   `json:"plan,omitempty" placeholder:"ID" help:"Take this plan's files."`
}

// IsEmpty reports whether no file is named in any way.
func (s Selection) IsEmpty() bool { return len(s.Paths) == 0 && !s.IsChange() && s.Plan == "" }

// IsChange reports whether the files are those of a change.
func (s Selection) IsChange() bool { return s.Git || s.Since != "" }

// isMixed reports whether files are named in more than one way.
func (s Selection) isMixed() bool {
	if len(s.Paths) > 0 {
		return s.IsChange() || s.Plan != ""
	}
	return s.IsChange() && s.Plan != ""
}

// Selected is what a Selection names.
type Selected struct {
	Files []string
	Plan  *notes.Note
	// Unknown says of each typed path that is no file what it may have meant.
	Unknown map[string]string

	change *gitint.Change // if the files are those of one
}

// SelectFiles gives the files that a selection names.
func SelectFiles(nb *ops.Notebook, index *nav.Index, s Selection) (chosen Selected, err error) {
	switch {
	case s.isMixed():
		spell := nb.Workspace.Spell
		return chosen, fmt.Errorf("give only one of PATH..., %s, %s and %s", spell.Arg("git"), spell.Arg("since"), spell.Arg("plan"))
	case s.IsChange():
		var change gitint.Change
		change, err = changeSince(nb.Workspace, s.Since)
		chosen.Files, chosen.change = change.Paths(), &change
	case s.Plan != "":
		chosen.Plan, err = plan.Find(nb, s.Plan)
		if err == nil {
			for _, pattern := range chosen.Plan.Plan.Files {
				chosen.Files = append(chosen.Files, filesOrItself(index, pattern)...)
			}
		}
	default:
		chosen.Unknown = map[string]string{}
		for _, typed := range s.Paths {
			if err := chosen.addTyped(nb.Workspace, index, typed); err != nil {
				return chosen, err
			}
		}
	}
	chosen.Files = lists.Distinct(chosen.Files)
	return chosen, err
}

func (s *Selected) addTyped(w *ops.Workspace, index *nav.Index, typed string) error {
	if typed == "" {
		return errors.New("a path is empty")
	}
	path, err := w.Path(typed)
	if err != nil {
		return err
	}
	files := filesOrItself(index, path)
	if _, err := os.Lstat(w.Repo.Abs(path)); err != nil && files[0] == path {
		meant, err := index.Locate(path)
		switch miss, _ := errors.AsType[*nav.PathError](err); {
		case err == nil:
			files[0] = meant
		case miss != nil && len(miss.Candidates) == 0:
			s.Unknown[path] = miss.Message
		default:
			return err
		}
	}
	s.Files = append(s.Files, files...)
	return nil
}

// filesOrItself gives the files of a folder or glob, and any other path as it is.
func filesOrItself(index *nav.Index, pattern string) []string {
	files := index.Paths(pattern)
	if len(files) == 0 && globs.IsGlob(pattern) {
		files = lists.Filter(index.Paths("."), func(path string) bool { return globs.Match(pattern, path) })
	}
	if len(files) == 0 {
		return []string{pattern}
	}
	return files
}

// changeSince gives the work that differs from HEAD, with that of the commits since a ref if one is given.
func changeSince(w *ops.Workspace, since string) (gitint.Change, error) {
	change, err := w.Repo.ChangedSince(since)
	if err != nil && !w.Repo.IsGit() {
		err = fmt.Errorf("%w; name the paths", err)
	}
	return change, err
}

func changedFiles(w *ops.Workspace, since string) ([]string, error) {
	change, err := changeSince(w, since)
	return change.Paths(), err
}

// compare sets the worktree against the start of the selected change or, for other selections, against a ref or HEAD.
func (s Selected) compare(w *ops.Workspace, index *nav.Index, since string) (*nav.Change, error) {
	if !w.Repo.IsGit() {
		return index.Compare("", nil)
	}
	if s.change != nil {
		return index.Compare(s.change.Base, s.change.Paths())
	}
	change, err := changeSince(w, since)
	if err != nil {
		return nil, err
	}
	return index.Compare(change.Base, change.Paths())
}
