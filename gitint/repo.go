// Package gitint holds everything that knows git: finding a repository, and reading its files, objects and history.
// Each run of git is a named operation; no other package can reach the runner.
package gitint

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Repo is a work tree, or a plain folder outside git. Its paths are absolute and free of symbolic links.
type Repo struct {
	Root      string
	GitDir    string // this worktree's own git folder; "" outside git
	CommonDir string // the git folder that all worktrees of the clone share; "" outside git

	readFormat sync.Once
	isSHA256   bool
}

// Open finds the work tree that holds dir. Outside git, dir itself is the root.
// It starts no process unless the environment places the work tree.
func Open(dir string) (*Repo, error) {
	dir, err := realPath(dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	if repo := placedByEnvironment(dir); repo != nil {
		return repo, nil
	}
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for at := dir; ; at = filepath.Dir(at) {
		if repo, err := openAt(at); repo != nil || err != nil {
			return repo, err
		}
		if parent := filepath.Dir(at); parent == at || slices.Contains(ceilings, parent) {
			return &Repo{Root: dir}, nil
		}
	}
}

// IsGit reports whether the root is a git work tree.
func (r *Repo) IsGit() bool { return r.GitDir != "" }

// MainRoot is the root of the clone's main worktree. Where the clone has none, it is Root.
func (r *Repo) MainRoot() string {
	if r.GitDir != r.CommonDir && filepath.Base(r.CommonDir) == ".git" {
		return filepath.Dir(r.CommonDir)
	}
	return r.Root
}

// Abs gives the place on disk of a slash-separated path below the root.
func (r *Repo) Abs(path string) string { return filepath.Join(r.Root, filepath.FromSlash(path)) }

// Rel gives the slash-separated path of an absolute one, and whether it lies below the root.
func (r *Repo) Rel(abs string) (string, bool) {
	rel, err := filepath.Rel(r.Root, abs)
	if err != nil || !filepath.IsLocal(rel) {
		// The root may be reached through a link, as /tmp is on macOS.
		dir, err := realPath(filepath.Dir(abs))
		if err != nil {
			return "", false
		}
		rel, _ = filepath.Rel(r.Root, filepath.Join(dir, filepath.Base(abs)))
	}
	return filepath.ToSlash(rel), filepath.IsLocal(rel)
}

// openAt opens the work tree whose root is dir, or gives nil if dir is no root.
func openAt(dir string) (*Repo, error) {
	gitDir := filepath.Join(dir, ".git")
	info, err := os.Stat(gitDir)
	if err != nil {
		return nil, nil
	}
	if !info.IsDir() {
		gitDir, err = followPointer(gitDir, "gitdir: ")
		if err != nil {
			return nil, fmt.Errorf("%s does not lead to a git repository: %w", filepath.Join(dir, ".git"), err)
		}
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return nil, nil // git passes over such a folder too
	}
	return at(dir, gitDir), nil
}

func at(root, gitDir string) *Repo {
	repo := &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir}
	if common, err := followPointer(filepath.Join(gitDir, "commondir"), ""); err == nil {
		repo.CommonDir = common
	}
	return repo
}

// placedByEnvironment opens the work tree that GIT_DIR and GIT_WORK_TREE name, if dir is inside it.
func placedByEnvironment(dir string) *Repo {
	if os.Getenv("GIT_DIR") == "" || os.Getenv("GIT_WORK_TREE") == "" {
		return nil
	}
	root, rootErr := realPath(os.Getenv("GIT_WORK_TREE"))
	gitDir, dirErr := realPath(os.Getenv("GIT_DIR"))
	if rel, err := filepath.Rel(root, dir); rootErr != nil || dirErr != nil || err != nil || !filepath.IsLocal(rel) {
		return nil
	}
	return at(root, gitDir)
}

// followPointer reads a file that names a folder, as .git does in a linked worktree.
func followPointer(file, prefix string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	target := strings.TrimPrefix(strings.TrimRight(string(data), "\r\n"), prefix)
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return filepath.EvalSymlinks(target)
}

func realPath(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}
