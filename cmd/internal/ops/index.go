package ops

import (
	"errors"

	"coldstart/nav"
)

// ErrIndexNotReady says that the index needs more work than Options.NoWait allows.
var ErrIndexNotReady = nav.ErrNotReady

// ReadIndex brings the index up to date and calls use with it, a second time if the cache had to be rebuilt.
func (w *Workspace) ReadIndex(use func(*nav.Index) error) error {
	err := nav.Read(w.Repo, w.IndexOptions(), use)
	if unknown, ok := errors.AsType[*nav.PathError](err); ok {
		return NotFound("%s", unknown.Message)
	}
	return err
}

// IndexOptions are those of the workspace, as nav takes them.
func (w *Workspace) IndexOptions() nav.Options {
	return nav.Options{Binary: w.Options.Binary, CacheDir: w.Options.CacheDir, Progress: w.Options.Progress, NoWait: w.Options.NoWait}
}

// FromIndex gives what one question makes of the current index.
func FromIndex[T any](w *Workspace, ask func(*nav.Index) (T, error)) (answer T, err error) {
	err = w.ReadIndex(func(index *nav.Index) (err error) {
		answer, err = ask(index)
		return err
	})
	return answer, err
}
