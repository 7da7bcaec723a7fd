package gitint

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// HolderOf gives the repository that a file belongs to, this one or a submodule that is checked out, and its path there.
func (r *Repo) HolderOf(file string) (*Repo, string) {
	if inner, folder := r.outermostSubmodule(file); inner != nil {
		return inner.HolderOf(file[len(folder)+1:])
	}
	return r, file
}

func (r *Repo) outermostSubmodule(file string) (inner *Repo, folder string) {
	if !filepath.IsLocal(file) || path.Clean(file) != file {
		return nil, ""
	}
	for i, c := range file {
		if c != '/' {
			continue
		}
		// A link could lead to a repository that is none of ours.
		if real, err := realPath(r.Abs(file[:i])); err != nil || real != r.Abs(file[:i]) {
			break
		}
		if inner, _ := openAt(r.Abs(file[:i])); inner != nil {
			return inner, file[:i]
		}
	}
	return nil, ""
}

// readInSubmodule gives a submodule's file as it is in the commit to which a commit of ours points.
func (r *Repo) readInSubmodule(commit, file string) (content []byte, inSubmodule bool, err error) {
	inner, folder := r.outermostSubmodule(file)
	if inner == nil {
		return nil, false, nil
	}
	pinned, err := r.git("rev-parse", "--verify", "--quiet", commit+":"+folder)
	if err == nil {
		content, err = inner.ReadFileAt(trimmed(pinned), file[len(folder)+1:])
	}
	return content, true, err
}

// AbsentSubmodules lists the submodules that are not checked out.
func (r *Repo) AbsentSubmodules() []string {
	return slices.DeleteFunc(r.declaredSubmodules(), func(folder string) bool {
		inner, _ := openAt(r.Abs(folder))
		return inner != nil
	})
}

// WithinSubmodules takes what UnignoredFiles gave, and lists the files of the submodules among that, at any depth.
// closed holds the submodules whose files cannot be listed, as when they are not checked out.
func (r *Repo) WithinSubmodules(listed []string) (files, closed []string) {
	for _, folder := range r.declaredSubmodules() {
		if !slices.Contains(listed, folder) {
			continue
		}
		var own []string
		var err error
		inner, _ := r.outermostSubmodule(folder + "/.gitmodules")
		if inner != nil {
			own, err = inner.UnignoredFiles()
		}
		if inner == nil || err != nil {
			closed = append(closed, folder)
			continue
		}
		deeper, closedDeeper := inner.WithinSubmodules(own)
		for _, file := range append(own, deeper...) {
			files = append(files, folder+"/"+file)
		}
		for _, below := range closedDeeper {
			closed = append(closed, folder+"/"+below)
		}
	}
	return files, closed
}

func (r *Repo) declaredSubmodules() (folders []string) {
	if info, err := os.Lstat(r.Abs(".gitmodules")); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	out, _ := r.git("config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`) // It fails where there is none.
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if _, folder, found := strings.Cut(entry, "\n"); found && filepath.IsLocal(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// stateAsSubmodule is the commit that is checked out, followed by what differs from it.
func (r *Repo) stateAsSubmodule() string {
	head, _ := r.Head() // Before the first commit all files are edits.
	paths, err := r.Uncommitted()
	if err == nil && len(paths) == 0 {
		return head
	}
	edited, _ := r.ObjectsOnCommit(paths) // Without them it still differs from every commit.
	return fmt.Sprint(head, edited)
}
