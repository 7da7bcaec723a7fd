package pages

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"coldstart/cmd/internal/ops"
	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/notes"
)

// saveIgnored writes a page at a path below the top of a work tree, and sees to it that git ignores the page.
// A link that came with the repository cannot lead the write out of the page's folder.
func saveIgnored(top, name string, page []byte) error {
	repo, err := gitint.Open(top)
	if err != nil {
		return err
	}
	folder, err := safefile.MakeFolder(top, path.Dir(name))
	if err != nil {
		return err
	}
	defer folder.Close()
	if repo.IsGit() && !repo.Ignores(name) {
		rules, err := folder.ReadFile(".gitignore")
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := safefile.Replace(folder, ".gitignore", gitint.WithLine(rules, path.Base(name)), 0o666); err != nil {
			return err
		}
	}
	return safefile.Replace(folder, path.Base(name), page, 0o666)
}

// RemoveGraph deletes the graph's page from its usual place, if it is there.
func RemoveGraph(top string) error {
	root, err := os.OpenRoot(top)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.RemoveAll(graphPage)
}

const (
	graphPage    = ".coldstart/graph.html"
	notebookPage = notes.Dir + "/index.html"
)

func repositoryName(w *ops.Workspace) string { return filepath.Base(w.Repo.MainRoot()) }

// savePage writes a page at out, or else at its usual place, and gives its absolute path.
// One that quotes what is private goes where git cannot reach it.
func (w Operations) savePage(nb *ops.Notebook, page []byte, out, usual string, private bool) (path string, err error) {
	switch {
	case out != "":
		path, err = saveAt(out, page)
	case private && w.Repo.IsGit():
		path, err = saveAt(nb.PrivatePath(filepath.Base(usual)), page)
	default:
		path, err = w.Repo.Abs(usual), saveIgnored(w.Repo.Root, usual, page)
	}
	if err != nil {
		return "", fmt.Errorf("cannot write the page: %w; %s names another file", err, w.Spell.Arg("out"))
	}
	return path, nil
}

// cautionFor tells whoever chose the place of a page that it holds what the team has not been given.
func cautionFor(out string, private bool) string {
	if out == "" || !private {
		return ""
	}
	return " (with notes that you have not shared)"
}

func saveAt(out string, page []byte) (string, error) {
	path, err := filepath.Abs(out)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, page, 0o666)
}
