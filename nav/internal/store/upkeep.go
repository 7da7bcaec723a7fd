package store

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"coldstart/cochange"
	"coldstart/gitint/cache"
	"coldstart/nav/internal/segment"
)

const (
	// spareWords is how much text that no worktree has may stay in any cache, for the sake of other branches.
	spareWords = 2_000_000
	// sparePacks is how many trees, and how many histories, stay although no worktree uses them.
	sparePacks = 4

	repairsName = "repairs"
	mostRepairs = 5
)

// otherStates gives the states of the clone's other worktrees, and removes those whose worktree is gone.
func (s *Store) otherStates() []state {
	var states []state
	for _, file := range s.Folder.Files(statePrefix) {
		if file.Name() == stateName(s.Repo) {
			continue
		}
		if pack, err := s.Folder.Open(file.Name(), version()); err == nil {
			s.closers = append(s.closers, pack.Close)
			other := readState(pack)
			if _, err := os.Stat(other.root); err == nil {
				states = append(states, other)
				continue
			}
		}
		s.Folder.Remove(file.Name())
		s.Folder.Remove(bookmarkName(file.Name()))
	}
	return states
}

func weight(doc segment.Doc) int { return int(doc.TextLength) + 50 }

// wanted gives the documents to keep once those that no worktree has outweigh the rest, and nil until then.
// It keeps the newest half of that allowance.
func (s *Store) wanted(next *Snapshot, all []*segment.Segment) map[segment.Key]bool {
	stored, live := 0, 0
	for _, one := range all {
		for _, doc := range one.Docs() {
			stored += weight(doc)
		}
	}
	for i := range next.rows {
		live += weight(next.rows[i].Doc)
	}
	// The rows of new blobs have no length yet, so this quick test can only err towards the full one.
	if stored <= 2*live+spareWords {
		return nil
	}
	wanted := map[segment.Key]bool{}
	for _, worktree := range append(s.otherStates(), next.state) {
		for i := range worktree.rows {
			wanted[worktree.rows[i].Key] = true
		}
	}
	var dead []segment.Doc
	live = 0
	for _, one := range all {
		for _, doc := range one.Docs() {
			if wanted[doc.Key] {
				live += weight(doc)
			} else {
				dead = append(dead, doc)
			}
		}
	}
	if stored <= 2*live+spareWords {
		return nil
	}
	allowance := (live + spareWords) / 2
	for _, doc := range slices.Backward(dead) {
		allowance -= weight(doc)
		if allowance >= 0 {
			wanted[doc.Key] = true
		}
	}
	return wanted
}

// removeUnused deletes the older trees and histories that no worktree uses.
func (s *Store) removeUnused(own *state) {
	used := map[string]bool{}
	for _, worktree := range append(s.otherStates(), *own) {
		used[worktree.tree], used[worktree.history] = true, true
	}
	for _, prefix := range []string{treePrefix, cochange.Prefix} {
		spare := 0
		for _, file := range s.Folder.Files(prefix) {
			if used[file.Name()] {
				continue
			}
			spare++
			if spare > sparePacks {
				s.Folder.Remove(file.Name())
			}
		}
	}
	s.Folder.RemoveAbandoned()
}

// Repair gives up the whole index, and records why.
func (s *Store) Repair(cause error) error {
	s.Close()
	unlock, ok := s.Folder.Lock("index", !s.NoWait)
	if !ok {
		return ErrNotReady
	}
	defer unlock()
	for _, prefix := range []string{statePrefix, treePrefix, segment.Prefix, cochange.Prefix} {
		s.Folder.Discard(prefix)
	}
	reason, _, _ := strings.Cut(cause.Error(), "\n")
	repairs := append(s.Repairs(), fmt.Sprintf("%s rebuilt: %s", time.Now().UTC().Format(time.RFC3339), reason))
	var log cache.ListBuilder
	for _, line := range repairs[max(0, len(repairs)-mostRepairs):] {
		log.AddString(line)
	}
	s.Folder.Write(repairsName, 1, log.Sections()...).Close()
	return nil
}

// Repairs gives the last times that the index was rebuilt after damage.
func (s *Store) Repairs() (repairs []string) {
	pack, err := s.Folder.Open(repairsName, 1)
	if err != nil {
		return nil
	}
	defer pack.Close()
	_ = cache.Guard(func() error { // a damaged log is an empty one
		for i := range pack.List(0).Len() {
			repairs = append(repairs, string(pack.List(0).At(i)))
		}
		return nil
	})
	return repairs
}
