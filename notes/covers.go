package notes

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"coldstart/gitint/globs"
	"coldstart/notes/internal/evidence"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// Concerns reports whether the note has a claim on a path, or covers it.
func (r Report) Concerns(path string) bool {
	return covers(r.Note, path) || slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.On(path) })
}

func covers(note *Note, path string) bool {
	return slices.ContainsFunc(note.Covers, func(pattern string) bool { return Matches(pattern, path) })
}

// At gives the active notes with a claim on a file, also those written before it was renamed. Its own file note is first.
func (nb *Notebook) At(path string) ([]Report, error) {
	return nb.about([]string{path}, nil, false)
}

// Anchored is At for several files.
func (nb *Notebook) Anchored(paths []string) ([]Report, error) { return nb.about(paths, nil, false) }

// Covering gives the active notes that concern any of the paths: first those that At gives, then those on a folder or glob,
// the longest pattern first. With kinds it gives, and reads, only the lessons of those kinds; a note that lists
// invariants counts as one.
func (nb *Notebook) Covering(paths []string, kinds ...string) ([]Report, error) {
	return nb.about(paths, kinds, true)
}

func (nb *Notebook) about(paths, kinds []string, withPatterns bool) ([]Report, error) {
	notes, err := nb.notesAbout(paths, kinds, withPatterns)
	if err != nil || len(notes) == 0 {
		return nil, err
	}
	return nb.Assess(notes...), nil
}

func (nb *Notebook) notesAbout(paths, kinds []string, withPatterns bool) ([]*Note, error) {
	if !nb.Exists() {
		return nil, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil, err
	}
	wanted := map[string]bool{}
	for _, kind := range kinds {
		for _, id := range index.OfKind(kind) {
			wanted[id] = true
		}
	}
	if len(kinds) > 0 && len(wanted) == 0 {
		return nil, nil
	}
	absent, err := nb.absent(false)
	if err != nil {
		return nil, err
	}
	// Following a lost file takes git, so only those of the wanted notes are followed.
	absent = slices.DeleteFunc(absent, func(path string) bool {
		return len(kinds) > 0 && !slices.ContainsFunc(index.At(path), func(id string) bool { return wanted[id] })
	})
	var ids []string
	for _, path := range paths {
		ids = append(ids, record.FileID(path))
	}
	for _, anchored := range slices.Concat(paths, nb.origins(absent, paths)) {
		ids = append(ids, index.At(anchored)...)
	}
	if withPatterns {
		for _, pattern := range nb.matching(index.Patterns(), paths) {
			ids = append(ids, index.Covering(pattern)...)
		}
	}
	ids = slices.DeleteFunc(distinct(ids), func(id string) bool { return len(kinds) > 0 && !wanted[id] })
	notes := slices.DeleteFunc(nb.loadAll(ids), func(n *Note) bool { return n.Status != Active })
	nb.follow(notes)
	asked := setOf(paths)
	notes = slices.DeleteFunc(notes, func(n *Note) bool {
		anchored := slices.ContainsFunc(n.Claims(), func(c fold.Claim) bool { return asked[c.Path] || asked[nb.judge.Where(c)] })
		return !anchored && !slices.ContainsFunc(paths, func(path string) bool { return withPatterns && covers(n, path) })
	})
	return notes, nil
}

// origins gives the anchored paths whose files may have moved to one of the targets.
func (nb *Notebook) origins(absent, targets []string) []string {
	all := func() []string {
		index, err := nb.catalog()
		if err != nil {
			nb.warn(err.Error())
			return nil
		}
		return index.Anchored()
	}
	return nb.judge.Origins(evidence.Anchors{Absent: absent, All: all, ClaimsAt: nb.claimsAt}, targets)
}

func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// matching keeps the patterns that match any of the paths, the longest first.
func (nb *Notebook) matching(patterns, paths []string) (matched []string) {
	for _, pattern := range patterns {
		i := slices.IndexFunc(paths, func(path string) bool { return Matches(pattern, path) })
		if i < 0 {
			continue
		}
		matched = append(matched, pattern)
		if info, err := os.Lstat(nb.repo.Abs(paths[i])); err == nil && !info.IsDir() {
			nb.inUse[pattern] = true // This spares Assess a listing of the work tree.
		}
	}
	slices.Sort(matched)
	slices.SortStableFunc(matched, func(a, b string) int { return len(b) - len(a) })
	return matched
}

// emptyCovers gives a missing claim for each folder or glob of the note that no file matches.
func (nb *Notebook) emptyCovers(note *Note) (claims []Claim) {
	for _, pattern := range note.Covers {
		if !nb.matchesAFile(pattern) {
			claim := fold.Claim{Kind: CoverClaim, Key: CoverClaim + ":" + pattern, Path: pattern}
			claims = append(claims, Claim{Claim: claim, Verdict: evidence.Verdict{State: Missing, FileGone: true}})
		}
	}
	return claims
}

func (nb *Notebook) matchesAFile(pattern string) bool {
	found, known := nb.inUse[pattern]
	if known {
		return found
	}
	// A folder needs no listing of the work tree: its first file settles it.
	found = len(nb.walk(pattern, 1)) > 0
	if !found && globs.IsGlob(pattern) {
		found = slices.ContainsFunc(nb.files(), func(path string) bool {
			if !Matches(pattern, path) {
				return false
			}
			_, err := os.Lstat(nb.repo.Abs(path)) // git lists deleted files too.
			return err == nil
		})
	}
	if !found {
		found = slices.ContainsFunc(slices.Collect(maps.Keys(nb.judge.Sparse())), func(path string) bool { return Matches(pattern, path) })
	}
	nb.inUse[pattern] = found
	return found
}

// walk lists the files at or below a path of the work tree, at most limit of them unless that is 0.
func (nb *Notebook) walk(top string, limit int) (files []string) {
	root, err := os.OpenRoot(nb.repo.Root)
	if err != nil {
		return nil
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil // What cannot be read holds no file that we know of.
		}
		files = append(files, path)
		if len(files) == limit {
			return fs.SkipAll
		}
		return nil
	})
	return files
}

// listFiles lists the files of the work tree that git does not ignore.
func (nb *Notebook) listFiles() []string {
	if !nb.repo.IsGit() {
		return nb.walk(".", 0)
	}
	listed, err := nb.repo.UnignoredFiles()
	if err != nil {
		nb.warn(err.Error())
	}
	return listed
}

// IsPattern reports whether a clean path names a folder of the work tree, or is a glob and not the name of a file.
func (nb *Notebook) IsPattern(path string) bool {
	info, err := os.Stat(nb.repo.Abs(path))
	if errors.Is(err, fs.ErrNotExist) {
		return strings.ContainsAny(path, "*?{")
	}
	return err == nil && info.IsDir()
}

// NotedPaths lists the paths that active notes have claims on, and perhaps some that they had.
func (nb *Notebook) NotedPaths() ([]string, error) {
	if !nb.Exists() {
		return nil, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil, err
	}
	return index.Anchored(), nil
}

// IDsAt lists the active notes with a claim on one of the NotedPaths.
func (nb *Notebook) IDsAt(path string) []string {
	index, err := nb.catalog()
	if err != nil {
		return nil
	}
	return index.At(path)
}
