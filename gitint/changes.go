package gitint

import (
	"errors"
	"maps"
	"slices"

	"coldstart/gitint/internal/git"
)

// A Change is the work since a commit, committed or not. Its lists are sorted, and hold coldstart's own files too.
type Change struct {
	// Base is the commit that the work began from.
	Base string
	// Tracked holds the paths that were edited, added or deleted, in a commit, in git's index or in the work tree.
	Tracked []string
	// New holds the files that HEAD lacks and git does not ignore, staged or not.
	New []string
}

// Paths lists, sorted, all that the change touched, but for coldstart's own files.
func (c Change) Paths() []string {
	return slices.DeleteFunc(sortedSet(slices.Concat(c.Tracked, c.New)), IsOurs)
}

// ChangedSince gives the work since HEAD's history parted from a ref's. With no ref it gives the uncommitted work.
func (r *Repo) ChangedSince(ref string) (Change, error) {
	if !r.IsGit() {
		return Change{}, errors.New(r.Root + " is not a git repository, so it has no current change")
	}
	head, err := r.Head()
	if err != nil {
		return Change{}, err
	}
	change := Change{Base: head}
	if ref != "" {
		change.Base, change.Tracked, err = r.committedSince(ref, head)
		if err != nil {
			return Change{}, err
		}
	}
	status, err := r.git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	if err != nil {
		return Change{}, err
	}
	for _, entry := range git.SplitNUL(status) {
		state, path := entry[:len("XY")], entry[len("XY "):]
		if state != "??" {
			change.Tracked = append(change.Tracked, path)
		}
		switch state {
		case "??", "A ", "AM", "AT", " A", "UA":
			change.New = append(change.New, path)
		}
	}
	change.Tracked, change.New = sortedSet(change.Tracked), sortedSet(change.New)
	return change, nil
}

// Uncommitted lists, sorted, the paths that differ from HEAD, staged or not: edited, new and deleted.
// coldstart's own files are left out.
func (r *Repo) Uncommitted() ([]string, error) {
	if !r.IsGit() {
		return nil, errors.New(r.Root + " is not a git repository, so it has no current change; name the paths")
	}
	change, err := r.ChangedSince("")
	return change.Paths(), err
}

// Committed lists, sorted, the paths that the commits of one ref have changed since it parted from another.
// coldstart's own files are left out.
func (r *Repo) Committed(since, until string) ([]string, error) {
	tip, err := r.CommitID(until)
	if err != nil {
		return nil, err
	}
	_, paths, err := r.committedSince(since, tip)
	return slices.DeleteFunc(paths, IsOurs), err
}

// committedSince gives the commit at which tip's history parted from a ref's, and the paths that differ since.
func (r *Repo) committedSince(ref, tip string) (base string, paths []string, err error) {
	base, err = r.CommitID(ref)
	if err != nil {
		return "", nil, err
	}
	if tip == "" { // A branch with no commit yet has none of the ref's files.
		blobs, err := r.BlobsAt(base)
		return base, slices.Sorted(maps.Keys(blobs)), err
	}
	// A shallow clone may show no common history, and then the ref itself serves.
	if parted, err := r.git("merge-base", base, tip); err == nil {
		base = trimmed(parted)
	}
	paths, err = r.ChangedBetween(base, tip)
	return base, paths, err
}

// ChangedBetween lists the paths at which the trees of two commits differ. A renamed file is listed under both names.
func (r *Repo) ChangedBetween(from, to string) ([]string, error) {
	out, err := r.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to, "--")
	return git.SplitNUL(out), err
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}
