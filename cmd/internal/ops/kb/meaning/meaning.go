// Package meaning ranks notes by the embeddings of an endpoint that the user has named. With none it does nothing,
// and whatever goes wrong, words still serve. docs/embeddings.md is its manual.
package meaning

import (
	"context"
	"fmt"
	"time"

	"github.com/cespare/xxhash/v2"

	"coldstart/cmd/internal/ops"
	"coldstart/gitint/cache"
)

const (
	// promptTime is how long a prompt waits for its vector, well within the hook's deadline.
	promptTime = 1500 * time.Millisecond
	// restTime is how long prompts leave alone an endpoint that has failed, and the least time between two fills that they start.
	restTime = time.Minute
)

// A source is an endpoint, and what it has said of a worktree's notes.
type source struct {
	*endpoint
	nb     *ops.Notebook
	folder *cache.Folder
	name   string
	table  table
}

// open gives nil if no endpoint is named.
func open(nb *ops.Notebook) (*source, error) {
	w := nb.Workspace
	e, err := configured(w.Repo)
	if e == nil {
		return nil, err
	}
	s := &source{endpoint: e, nb: nb, folder: cache.For(w.Repo, w.Options.CacheDir)}
	s.name = fmt.Sprintf("%s%016x", e.modelPrefix(), xxhash.Sum64String(w.Repo.Root))
	s.table = loadTable(s.folder, s.name)
	return s, nil
}

func (s *source) isComplete() bool { return s.table.version != 0 && s.table.version == s.nb.Version() }

func (s *source) embedWithin(limit time.Duration, text string) ([]float32, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	vectors, err := s.embed(ctx, text)
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// OfPrompt compares a prompt with the vectors that are at hand. It sends no note: those that lack one are left to a
// process of their own.
func OfPrompt(nb *ops.Notebook, prompt string) Nearness {
	s, _ := open(nb) // doctor names a mistake in the settings
	if s == nil || s.happenedLately(failed) {
		return nil
	}
	if !s.isComplete() {
		s.fillInBackground()
	}
	if len(s.table.rows) == 0 {
		return nil
	}
	vector, err := s.embedWithin(promptTime, prompt)
	if err != nil {
		s.record(failed)
	}
	if err != nil || !s.table.fits(len(vector)) {
		s.fillInBackground()
		return nil
	}
	return nearnessOf(vector, s.table.rows)
}

// fillInBackground starts `kb embed`, unless one is running or has just been started.
func (s *source) fillInBackground() {
	unlock, isFree := s.folder.Lock(fillLock, false)
	if !isFree {
		return
	}
	defer unlock()
	if s.folder.Path() == "" || s.happenedLately(started) {
		return
	}
	s.record(started)
	w := s.nb.Workspace
	args := []string{"kb", "embed", "--root", w.Repo.Root}
	if w.Options.CacheDir != "" {
		args = append(args, "--cache-dir", w.Options.CacheDir)
	}
	_ = ops.StartDetached(w.Options.Binary, args...) // The next search fills what it needs.
}

// An event is something whose last time is kept, for each model.
type event string

const (
	failed  event = "failed"
	started event = "started"
)

func (s *source) recordName(e event) string { return fmt.Sprintf("notes-%s-%s", e, s.name) }

func (s *source) record(e event) { s.folder.SaveJSON(s.recordName(e), time.Now()) }

// lastTime is zero for what has not happened.
func (s *source) lastTime(e event) (at time.Time) {
	s.folder.LoadJSON(s.recordName(e), &at)
	return at
}

func (s *source) happenedLately(e event) bool { return time.Since(s.lastTime(e)).Abs() < restTime }
