package sdk

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"coldstart/nav"
)

// ErrIndexNotReady says that the index needs more work than Options.NoWait allows.
var ErrIndexNotReady = nav.ErrNotReady

// ReadIndex brings the index up to date and calls use with it, a second time if the cache had to be rebuilt.
func (w *Workspace) ReadIndex(use func(*nav.Index) error) error {
	err := nav.Read(w.repo, w.indexOptions(), use)
	if unknown, ok := errors.AsType[*nav.PathError](err); ok {
		return &Error{Code: 2, Message: unknown.Message}
	}
	return err
}

func (w *Workspace) indexOptions() nav.Options {
	return nav.Options{Binary: w.options.Binary, CacheDir: w.options.CacheDir, Progress: w.options.Progress, NoWait: w.options.NoWait}
}

// fromIndex gives what one question makes of the current index.
func fromIndex[T any](w *Workspace, ask func(*nav.Index) (T, error)) (answer T, err error) {
	err = w.ReadIndex(func(index *nav.Index) (err error) {
		answer, err = ask(index)
		return err
	})
	return answer, err
}

// rooted turns a path as it was typed into one from the root: from the workspace's folder if there is such a
// file, and otherwise as it stands, since answers give paths from the root.
func (w *Workspace) rooted(typed string) (string, error) {
	abs := typed
	if !filepath.IsAbs(typed) {
		abs, _ = filepath.Abs(filepath.Join(w.dir, typed))
		if _, err := os.Lstat(abs); err != nil && filepath.IsLocal(typed) {
			return filepath.ToSlash(filepath.Clean(typed)), nil
		}
	}
	path, inside := w.repo.Rel(abs)
	if !inside {
		return "", errorf(2, "%s is outside the repository %s", typed, w.repo.Root)
	}
	return path, nil
}

// locate gives the path of the one indexed file that a typed name means.
func (w *Workspace) locate(index *nav.Index, typed string) (string, error) {
	path, err := w.rooted(typed)
	if err != nil {
		return "", err
	}
	return index.Locate(path)
}

// IndexRequest asks for the index to be brought up to date, as any other operation would do first.
type IndexRequest struct{}

// IndexResult is the work that it took.
type IndexResult struct{ nav.Reconcile }

// Index brings the index up to date.
func (w *Workspace) Index(IndexRequest) (*IndexResult, error) {
	return fromIndex(w, func(index *nav.Index) (*IndexResult, error) { return &IndexResult{index.Reconciled()}, nil })
}

// Text implements Result.
func (r *IndexResult) Text() string {
	return fmt.Sprintf("%s indexed: %d read, %d parsed\n", counted(r.Files, "file"), r.Read, r.Parsed)
}

// StatusRequest asks what is indexed.
type StatusRequest struct{}

// StatusResult is what is indexed, what was skipped and why, and the state of the cache.
type StatusResult struct{ nav.Status }

// Status reports on the index.
func (w *Workspace) Status(StatusRequest) (*StatusResult, error) {
	return fromIndex(w, func(index *nav.Index) (*StatusResult, error) { return &StatusResult{*index.Status()}, nil })
}

// Text implements Result.
func (r *StatusResult) Text() string {
	var page strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&page, "%-10s %s\n", label, fmt.Sprintf(format, args...))
	}
	languages := slices.Sorted(maps.Keys(r.Languages))
	slices.SortStableFunc(languages, func(a, b string) int { return r.Languages[b] - r.Languages[a] })
	row("root", "%s", r.Root)
	row("indexed", "%s, %s", counted(r.Files, "file"), counted(r.Symbols, "symbol"))
	if len(languages) > 0 {
		row("languages", "%s", strings.Join(mapped(languages, func(name string) string { return fmt.Sprint(name, " ", r.Languages[name]) }), ", "))
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		row("skipped", "%d %s: %s", len(r.Skipped[reason]), reason, firstOf(r.Skipped[reason], 2))
	}
	if r.Ignored > 0 {
		row("skipped", "%d with the attribute coldstart=ignore", r.Ignored)
	}
	if len(r.Unparsed) > 0 {
		row("unparsed", "%s", firstOf(mapped(slices.Sorted(maps.Keys(r.Unparsed)), func(path string) string { return path + " (" + r.Unparsed[path] + ")" }), 5))
	}
	if r.NoHistory != "" {
		row("history", "none: %s", r.NoHistory)
	} else {
		row("history", "%s", counted(r.Commits, "commit"))
	}
	if r.Cache == "" {
		row("cache", "in memory only: neither the git folder nor a temporary one can be written")
	} else {
		row("cache", "%.1f MB in %s", float64(r.CacheBytes)/1e6, r.Cache)
	}
	row("reconciled", "%s: %d read, %d parsed", r.LastReconcile.At.Format(time.RFC3339), r.LastReconcile.Read, r.LastReconcile.Parsed)
	for _, repair := range r.Repairs {
		row("repair", "%s", repair)
	}
	return page.String()
}
