package sdk

import (
	"errors"
	"os"
	"slices"
	"strings"

	"coldstart/nav"
	"coldstart/notes"
)

// Selection names files in one of four ways.
type Selection struct {
	Paths []string `arg:"" optional:"" name:"path" json:"paths,omitempty" help:"Files, folders or globs; a file need not exist yet."`
	Git   bool     `json:"git,omitempty" help:"Take the files that differ from HEAD."`
	Since string   `json:"since,omitempty" placeholder:"REF" help:"As --git, with the commits since this ref."`
	Plan  string   `json:"plan,omitempty" placeholder:"ID" help:"Take this plan's files."`
}

func (s Selection) isEmpty() bool { return len(s.Paths) == 0 && !s.isChange() && s.Plan == "" }

func (s Selection) isChange() bool { return s.Git || s.Since != "" }

// selected is what a Selection names.
type selected struct {
	files []string
	plan  *notes.Note
	// unknown says of each typed path that is no file what it may have meant.
	unknown map[string]string
}

func (nb *notebook) selectFiles(index *nav.Index, s Selection) (chosen selected, err error) {
	switch {
	case len(s.Paths) > 0 && (s.isChange() || s.Plan != "") || s.isChange() && s.Plan != "":
		return chosen, errors.New("give only one of PATH..., --git, --since and --plan")
	case s.isChange():
		chosen.files, err = nb.workspace.changed(s.Since)
	case s.Plan != "":
		if chosen.plan, err = nb.plan(s.Plan); err == nil {
			for _, pattern := range chosen.plan.Plan.Files {
				chosen.files = append(chosen.files, filesOrItself(index, pattern)...)
			}
		}
	default:
		chosen.unknown = map[string]string{}
		for _, typed := range s.Paths {
			if err := chosen.addTyped(nb.workspace, index, typed); err != nil {
				return chosen, err
			}
		}
	}
	chosen.files = withoutRepeats(chosen.files)
	return chosen, err
}

func (s *selected) addTyped(w *Workspace, index *nav.Index, typed string) error {
	if typed == "" {
		return errors.New("a path is empty")
	}
	path, err := w.rooted(typed)
	if err != nil {
		return err
	}
	files := filesOrItself(index, path)
	if _, err := os.Lstat(w.repo.Abs(path)); err != nil && files[0] == path {
		meant, err := index.Locate(path)
		switch miss, _ := errors.AsType[*nav.PathError](err); {
		case err == nil:
			files[0] = meant
		case miss != nil && len(miss.Candidates) == 0:
			s.unknown[path] = miss.Message
		default:
			return err
		}
	}
	s.files = append(s.files, files...)
	return nil
}

// filesOrItself gives the files of a folder or glob, and any other path as it is.
func filesOrItself(index *nav.Index, pattern string) []string {
	files := index.Paths(pattern)
	if len(files) == 0 && strings.ContainsAny(pattern, "*?{") {
		files = slices.DeleteFunc(index.Paths("."), func(path string) bool { return !notes.Matches(pattern, path) })
	}
	if len(files) == 0 {
		return []string{pattern}
	}
	return files
}

// changed lists the files that differ from HEAD, and those of the commits since a ref if one is given.
func (w *Workspace) changed(since string) ([]string, error) {
	files, err := w.repo.Uncommitted()
	if err != nil || since == "" {
		return files, err
	}
	committed, err := w.repo.Committed(since, "HEAD")
	return slices.Compact(slices.Sorted(slices.Values(append(files, committed...)))), err
}

func withoutRepeats(items []string) []string {
	seen, kept := map[string]bool{}, []string{}
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}

// where gives the items that pass a test.
func where[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
