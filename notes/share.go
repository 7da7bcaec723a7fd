package notes

import (
	"errors"
	"os"

	"coldstart/gitint"
	"coldstart/notes/internal/store"
)

const attributesFile = ".gitattributes"

// Commit commits the logs, the notebook's own two files and AttributesLine, and gives the paths that it committed.
// Whatever else is staged stays staged.
func (nb *Notebook) Commit(message string) (paths []string, err error) {
	if !nb.repo.IsGit() {
		return nil, errors.New("this folder is not in a git repository")
	}
	if store.IsPrivate(nb.repo) || nb.Top() != nb.repo.Root {
		return nil, errors.New("the notebook is private: git ignores it; `coldstart kb init --commit-notebook` shares it")
	}
	err = nb.change(func(*store.Writer) error { return nb.addAttributesLine() })
	if err != nil {
		return nil, err
	}
	// The lock is not held here: git's hooks may well run coldstart.
	selection := gitint.Selection{Paths: []string{store.LogDir, Dir + "/okf.yaml", Dir + "/.gitignore"}, File: attributesFile, Line: AttributesLine}
	return nb.repo.CommitOnly(selection, message)
}

func (nb *Notebook) addAttributesLine() error {
	file := nb.repo.Abs(attributesFile)
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return errors.New(attributesFile + " is not a regular file, so git would not read the notebook's merge rule from it")
	}
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if extended := gitint.WithLine(text, AttributesLine); len(extended) > len(text) {
		return os.WriteFile(file, extended, 0o666)
	}
	return nil
}
