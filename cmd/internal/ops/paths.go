package ops

import (
	"os"
	"path/filepath"

	"coldstart/nav"
)

// onDisk is the one rule for a typed path. It is taken from the workspace's folder if something is there, and is then
// absolute. Otherwise it stands as typed, for a path from the root, which is how answers give them.
func (w *Workspace) onDisk(typed string) string {
	if typed == "" || filepath.IsAbs(typed) {
		return typed
	}
	near, _ := filepath.Abs(filepath.Join(w.Dir, typed)) // Open has resolved this folder.
	if _, err := os.Lstat(near); err != nil && filepath.IsLocal(typed) {
		return typed
	}
	return near
}

// Abs gives the place on disk of a typed path, which may be outside the repository.
func (w *Workspace) Abs(typed string) string {
	place := w.onDisk(typed)
	if filepath.IsAbs(place) {
		return place
	}
	return w.Repo.Abs(place)
}

// Path turns a typed path into one from the root. Where the file system takes other spellings, it gives git's.
func (w *Workspace) Path(typed string) (string, error) {
	path, err := w.fromRoot(typed)
	if err != nil {
		return "", err
	}
	return w.Repo.Speller().SpellIfLoose(path), nil
}

func (w *Workspace) fromRoot(typed string) (string, error) {
	place := w.onDisk(typed)
	if !filepath.IsAbs(place) {
		return filepath.ToSlash(filepath.Clean(place)), nil
	}
	path, inside := w.Repo.Rel(place)
	if !inside {
		return "", NotFound("%s is outside the repository %s", typed, w.Repo.Root)
	}
	return path, nil
}

// Locate gives the path of the one indexed file that a typed name means.
func (w *Workspace) Locate(index *nav.Index, typed string) (string, error) {
	path, err := w.Path(typed)
	if err != nil {
		return "", err
	}
	return index.Locate(path)
}

// Path turns a typed path into one that a note may be anchored at.
func (nb *Notebook) Path(typed string) (string, error) {
	path, err := nb.Workspace.fromRoot(typed)
	if err != nil || typed == "" {
		path = typed // for the notebook to refuse in its own words
	}
	path, err = nb.CleanPath(path)
	if err != nil {
		return "", err
	}
	spelt := nb.Workspace.Repo.Speller().SpellIfLoose(path)
	if spelt != path {
		// A note from before the file was renamed must stay within reach.
		if anchored, _ := nb.Anchored([]string{path}); len(anchored) > 0 {
			return path, nil
		}
	}
	return spelt, nil
}

// PathOrFolder is Path for what may also be a folder or glob. The top of the repository is the glob for everything.
func (nb *Notebook) PathOrFolder(typed string) (string, error) {
	if path, _ := nb.Workspace.fromRoot(typed); path == "." && typed != "" {
		return "**", nil
	}
	return nb.Path(typed)
}
