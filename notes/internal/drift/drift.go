// Package drift tells what became of the folders and globs that a note covers since it was confirmed.
//
// A digest of the covered files says whether they changed, whatever rebase or squash did to the history. The commits
// only explain it. What HEAD decides is remembered, so a warm call runs git once, to ask for uncommitted edits.
package drift

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/gitint/commits"
	"coldstart/gitint/globs"
	"coldstart/notes/internal/fold"
)

const (
	packPrefix = "notes-drift-"
	// maxCommits bounds the history that is read for one note.
	maxCommits = 5000
	// maxAskedApart is how many places git is asked about one by one before it is asked about the whole work tree.
	maxAskedApart = 3
)

// A Gauge looks at one work tree at one moment.
type Gauge struct {
	Repo  *gitint.Repo
	Cache func() *cache.Folder
	// Matches is the rule for a stored pattern, and Terms that for words.
	Matches func(pattern, path string) bool
	Terms   func(text string) []string
	Warn    func(error)

	tree map[string]string
	// edited holds the uncommitted paths by the place that was asked about.
	edited map[string][]string
	logs   map[string][]commits.Commit
}

// committed is what HEAD says of one note's covered files.
type committed struct {
	Head, Digest string
	// Commits changed them since the confirmation, newest first.
	Commits []fold.Commit
	// State is all that history can tell of a confirmation that has no digest.
	State string
}

// Of gives the drift of a note. It is nil if the note covers nothing, and outside git.
func (g *Gauge) Of(note *fold.Note) *fold.Drift {
	if len(note.Covers) == 0 || !g.Repo.IsGit() {
		return nil
	}
	past, err := g.committed(note)
	if err != nil {
		g.Warn(err)
		return &fold.Drift{State: fold.Unknown}
	}
	state, edited := past.State, len(g.uncommitted(note.Covers)) > 0
	switch confirmed := note.Confirmed.Covered; {
	case confirmed != "" && !edited && past.Digest == confirmed, confirmed != "" && edited && g.Digest(note.Covers) == confirmed:
		state = fold.Unchanged
	case confirmed != "" || edited:
		state = fold.Changed
	}
	if state != fold.Changed {
		return &fold.Drift{State: state}
	}
	return &fold.Drift{State: state, Commits: len(past.Commits), Uncommitted: edited, Closest: g.closest(note, past.Commits)}
}

// Digest stands for the covered files as a commit of the work tree would hold them. It is "" if that cannot be told.
func (g *Gauge) Digest(covers []string) string {
	if len(covers) == 0 || !g.Repo.IsGit() {
		return ""
	}
	head, err := g.Repo.Head()
	var files, edited map[string]string
	if err == nil {
		files, err = g.coveredAt(head, covers)
	}
	if err == nil {
		edited, err = g.Repo.ObjectsOnCommit(g.uncommitted(covers))
	}
	if err != nil {
		g.Warn(err)
		return ""
	}
	maps.Copy(files, edited)
	return digestOf(files)
}

func digestOf(objects map[string]string) string {
	digest := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(objects)) {
		if objects[path] != "" {
			fmt.Fprintf(digest, "%s\x00%s\x00", path, objects[path])
		}
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// covered leaves out our own files, or writing a note on the whole project would change what it covers.
// A submodule is covered by a pattern that leads into it.
func (g *Gauge) covered(covers []string, path string) bool {
	reaches := func(pattern string) bool { return g.Matches(pattern, path) || strings.HasPrefix(pattern, path+"/") }
	return slices.ContainsFunc(covers, reaches) && !gitint.IsOurs(path)
}

func (g *Gauge) coveredAt(head string, covers []string) (files map[string]string, err error) {
	if g.tree == nil && head != "" {
		if g.tree, err = g.Repo.ObjectsAt(head); err != nil {
			return nil, err
		}
	}
	files = map[string]string{}
	for path, object := range g.tree {
		if g.covered(covers, path) {
			files[path] = object
		}
	}
	return files, nil
}

// places gives the folders that hold all that the patterns can match, or none for the whole work tree.
func (g *Gauge) places(covers []string) (folders []string) {
	for _, pattern := range covers {
		parts := strings.Split(strings.Trim(pattern, "/"), "/")
		if i := slices.IndexFunc(parts, globs.IsGlob); i >= 0 {
			parts = parts[:i]
		}
		folder := strings.Join(parts, "/")
		isPlain := !slices.Contains(parts, "..") && !strings.ContainsAny(folder, "\\\x00")
		if folder == "" || !isPlain {
			return nil
		}
		for i := range parts { // git looks no further than a submodule's own folder.
			above := strings.Join(parts[:i+1], "/")
			if _, err := os.Lstat(g.Repo.Abs(above + "/.git")); err == nil {
				folder = above
				break
			}
		}
		folders = append(folders, folder)
	}
	return folders
}

func (g *Gauge) uncommitted(covers []string) []string {
	if g.edited == nil {
		g.edited = map[string][]string{}
	}
	places := g.places(covers)
	if _, askedAll := g.edited[""]; askedAll || len(g.edited) >= maxAskedApart {
		places = nil
	}
	key := strings.Join(places, "\x00")
	paths, asked := g.edited[key]
	if !asked {
		var err error
		if paths, err = g.Repo.UncommittedIn(places); err != nil {
			g.Warn(err)
		}
		g.edited[key] = paths
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !g.covered(covers, path) })
}

func (g *Gauge) committed(note *fold.Note) (committed, error) {
	head, err := g.Repo.Head()
	if head == "" {
		return committed{Digest: digestOf(nil), State: fold.Unchanged}, err
	}
	// A shallow clone that is deepened has more to tell.
	basis := fmt.Sprint(g.Repo.Root, note.Confirmed, note.Covers, commits.Boundary(g.Repo))
	name := fmt.Sprintf("%s%016x", packPrefix, xxhash.Sum64String(basis))
	var known committed
	if g.Cache().LoadJSON(name, &known) && known.Head == head {
		return known, nil
	}
	files, err := g.coveredAt(head, note.Covers)
	if err != nil {
		return known, err
	}
	now := committed{Head: head, Digest: digestOf(files)}
	switch {
	case now.Digest == known.Digest:
		now.Commits, now.State = known.Commits, known.State
	case now.Digest == note.Confirmed.Covered:
		now.State = fold.Unchanged
	default:
		now.Commits, now.State = g.history(note, head)
	}
	g.Cache().SaveJSON(name, now)
	return now, nil
}

// history goes by the commit at which the note was confirmed or, where a squash or a shallow clone has lost it, by the time.
func (g *Gauge) history(note *fold.Note, head string) (found []fold.Commit, state string) {
	span := commits.Span{Until: head, After: note.Confirmed.Time, Below: g.places(note.Covers), Most: maxCommits}
	if note.Confirmed.Head != "" {
		span.Since, _ = g.Repo.CommitID(note.Confirmed.Head)
	}
	key := fmt.Sprint(span)
	log, read := g.logs[key]
	if !read {
		var err error
		if log, err = commits.Within(g.Repo, span); err != nil {
			return nil, fold.Unknown // a partial clone without the older trees
		}
		if g.logs == nil {
			g.logs = map[string][]commits.Commit{}
		}
		g.logs[key] = log
	}
	state = fold.Unchanged
	boundary := commits.Boundary(g.Repo)
	isCovered := func(change commits.Change) bool { return g.covered(note.Covers, change.Path) }
	for _, commit := range log {
		if slices.Contains(boundary, commit.ID) {
			state = fold.Unknown
		} else if slices.ContainsFunc(commit.Changes, isCovered) {
			found = append(found, fold.Commit{ID: commit.ID[:10], Subject: commit.Subject})
		}
	}
	changed := len(found) > 0
	if span.Since != "" { // The trees also show what a merge changed, and what was undone.
		if paths, err := g.Repo.ChangedBetween(span.Since, head); err == nil {
			changed, state = slices.ContainsFunc(paths, func(path string) bool { return g.covered(note.Covers, path) }), fold.Unchanged
		}
	}
	if changed {
		state = fold.Changed
	}
	return found, state
}
