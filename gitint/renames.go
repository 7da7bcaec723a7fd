package gitint

import (
	"slices"
	"strings"

	"coldstart/gitint/internal/git"
)

// pathsPerCommand keeps a command line within what every system allows.
const pathsPerCommand = 200

// BlobsAt gives the blob of each of the paths that a commit holds. With no paths it gives all.
func (r *Repo) BlobsAt(commit string, paths ...string) (map[string]string, error) {
	if len(paths) > pathsPerCommand {
		paths = nil
	}
	out, err := r.git(append([]string{"--literal-pathspecs", "ls-tree", "-r", "-z", commit, "--"}, paths...)...)
	blobs := map[string]string{}
	for _, entry := range git.SplitNUL(out) {
		about, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "blob" {
			blobs[path] = fields[2]
		}
	}
	return blobs, err
}

// NewFiles lists the files of the work tree that HEAD lacks and git does not ignore, staged or not.
func (r *Repo) NewFiles() ([]string, error) {
	head, err := r.Head()
	if err != nil {
		return nil, err
	}
	if head == "" {
		out, err := r.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
		return git.SplitNUL(out), err
	}
	untracked, err := r.git("ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	staged, err := r.git("diff-index", "-z", "--cached", "--name-only", "--no-renames", "--diff-filter=A", head)
	return git.SplitNUL(append(untracked, staged...)), err
}

// Deletions gives, for each of the paths that the history of a commit has deleted, the latest commit that did so.
func (r *Repo) Deletions(commit string, paths []string) (map[string]string, error) {
	deleted := map[string]string{}
	for some := range slices.Chunk(paths, pathsPerCommand) {
		args := []string{"--literal-pathspecs", "-c", "log.follow=false", "log", "-z", "--no-show-signature",
			"--no-renames", "--diff-filter=D", "--name-only", "--format=/%H"}
		if len(some) == 1 {
			args = append(args, "-1")
		}
		out, err := r.git(append(append(args, commit, "--"), some...)...)
		if err != nil {
			return nil, err
		}
		by := ""
		for _, item := range git.SplitNUL(out) {
			item = strings.TrimPrefix(item, "\n")
			if id, isCommit := strings.CutPrefix(item, "/"); isCommit {
				by = id
			} else if deleted[item] == "" {
				deleted[item] = by
			}
		}
	}
	return deleted, nil
}

// RenamesIn gives the new path of each file that a commit renamed, with or without edits.
func (r *Repo) RenamesIn(commit string) (map[string]string, error) {
	out, err := r.git("diff-tree", "-r", "-z", "--no-commit-id", "--name-status", "--diff-filter=R", "-M", "-l2000", commit)
	if err != nil {
		// A blobless clone cannot compare contents, but still knows which files are identical.
		out, err = r.git("diff-tree", "-r", "-z", "--no-commit-id", "--name-status", "--diff-filter=R", "-M100%", commit)
	}
	renames := map[string]string{}
	for entry := range slices.Chunk(git.SplitNUL(out), 3) {
		if len(entry) == 3 {
			renames[entry[1]] = entry[2]
		}
	}
	return renames, err
}
