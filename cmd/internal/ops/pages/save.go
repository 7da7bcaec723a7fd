package pages

import (
	"errors"
	"io/fs"
	"os"
	"path"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

// SaveIgnored writes a page at a path below the top of a work tree, and sees to it that git ignores the page.
// A link that came with the repository cannot lead the write out of the page's folder.
func SaveIgnored(top, name string, page []byte) error {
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

// Remove deletes a page below the top of a work tree, if it is there.
func Remove(top, name string) error {
	root, err := os.OpenRoot(top)
	if err != nil {
		return err
	}
	defer root.Close()
	return root.RemoveAll(name)
}
