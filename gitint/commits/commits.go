// Package commits reads history and past trees. It serves the packages of this module.
package commits

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
	"coldstart/gitint/masking"
	"coldstart/gitint/parallel"
)

// Commit is a commit that is no merge.
type Commit struct {
	ID      string
	Subject string
	Changes []Change
}

// Change is a path that a commit touched.
type Change struct {
	Path  string
	From  string // its earlier path, if the commit renamed it
	Added bool
}

// ErrTreesAbsent says that a partial clone lacks the trees of its history.
var ErrTreesAbsent = errors.New("this partial clone lacks the trees of older commits")

func gitIn(repo *gitint.Repo) git.Runner { return git.In(repo.Root, repo.GitDir) }

// Boundary gives the commits at which a shallow clone's history is cut off. Each seems to add every file.
func Boundary(repo *gitint.Repo) []string {
	shallow, _ := os.ReadFile(filepath.Join(repo.CommonDir, "shallow"))
	return strings.Fields(string(shallow))
}

// IsPartial reports whether the clone has left objects with its remote.
func IsPartial(repo *gitint.Repo) bool {
	promisors, _ := filepath.Glob(filepath.Join(repo.CommonDir, "objects", "pack", "*.promisor"))
	return len(promisors) > 0
}

// Recent gives the ids of the last commits of a range that are no merges, newest first.
func Recent(repo *gitint.Repo, revisions string, most int) ([]string, error) {
	out, err := gitIn(repo).Run("rev-list", "--no-merges", "--max-count="+strconv.Itoa(most), revisions, "--")
	boundary := Boundary(repo)
	return slices.DeleteFunc(strings.Fields(string(out)), func(id string) bool { return slices.Contains(boundary, id) }), err
}

// Since gives the commits after old up to head, newest first, if they form a short line with no merge in it.
func Since(repo *gitint.Repo, old, head string) (ids []string, ok bool) {
	out, err := gitIn(repo).Run("rev-list", "--parents", "--first-parent", "--max-count=100", head, "--")
	for line := range strings.Lines(string(out)) {
		commit := strings.Fields(line)
		if err != nil || len(commit) != 2 {
			break
		}
		ids = append(ids, commit[0])
		if commit[1] == old {
			return ids, true
		}
	}
	return nil, false
}

// Read gives the subjects and changes of commits, in the order asked.
func Read(repo *gitint.Repo, ids []string) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	partial := IsPartial(repo) // Comparing contents would need blobs that it lacks.
	read := make([]Commit, len(ids))
	workers := parallel.Workers(len(ids), 2000)
	err := parallel.Chunks(workers, len(ids), len(ids)/workers+1, func(_, from, to int) error {
		return readInto(repo, read[from:to], ids[from:to], partial)
	})
	if partial && git.ExitCode(err) > 0 {
		return nil, ErrTreesAbsent
	}
	return read, err
}

func readInto(repo *gitint.Repo, into []Commit, ids []string, exactRenames bool) error {
	for len(ids) > 0 {
		read, err := diff(repo, ids, exactRenames)
		if err != nil && exactRenames {
			return err
		}
		if err != nil {
			// One absent blob must not cost the whole history: go on from the commit that git stopped at.
			read = read[:max(len(read)-1, 0)]
			next := ids[len(read) : len(read)+1]
			one, err := diff(repo, next, false)
			if err != nil {
				one, err = diff(repo, next, true)
				if err != nil {
					return err
				}
			}
			read = append(read, one...)
		}
		if len(read) == 0 {
			return errors.New("git diff-tree printed nothing")
		}
		copy(into, read)
		into, ids = into[len(read):], ids[len(read):]
	}
	return nil
}

func diff(repo *gitint.Repo, ids []string, exactRenames bool) ([]Commit, error) {
	renames := "-M"
	if exactRenames {
		renames = "-M100%"
	}
	out, err := gitIn(repo).RunWithInput([]byte(strings.Join(ids, "\n")+"\n"),
		// These bound its memory.
		"-c", "core.deltaBaseCacheLimit=8m", "-c", "core.packedGitWindowSize=1m", "-c", "core.packedGitLimit=16m",
		"diff-tree", "--stdin", "--always", "--root", "-r", "-z", "--name-status", renames, "-l100",
		"--encoding=UTF-8", "--format=%x01%H %s")
	var read []Commit
	for fields := git.SplitNUL(out); len(fields) > 0; {
		field := strings.TrimPrefix(fields[0], "\n")
		if header, ok := strings.CutPrefix(field, "\x01"); ok {
			id, subject, _ := strings.Cut(header, " ")
			read, fields = append(read, Commit{ID: id, Subject: masking.Prose(subject)}), fields[1:]
			continue
		}
		width := 2
		if strings.HasPrefix(field, "R") {
			width = 3
		}
		if len(read) == 0 || len(fields) < width {
			break // cut short by a failure
		}
		change := Change{Path: fields[width-1], Added: field == "A"}
		if width == 3 {
			change.From = fields[1]
		}
		last := &read[len(read)-1]
		last.Changes, fields = append(last.Changes, change), fields[width:]
	}
	return read, err
}
