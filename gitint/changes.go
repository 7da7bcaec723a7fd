package gitint

import (
	"errors"
	"slices"
)

// Uncommitted lists, sorted, the paths that differ from HEAD, staged or not: edited, new and deleted. coldstart's own files are left out.
func (r *Repo) Uncommitted() ([]string, error) {
	if !r.IsGit() {
		return nil, errors.New(r.Root + " is not a git repository, so it has no current change; name the paths")
	}
	out, err := r.Git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	var paths []string
	for _, entry := range SplitNUL(out) {
		if path := entry[len("XY "):]; !IsOurs(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), err
}
