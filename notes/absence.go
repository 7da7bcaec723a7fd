package notes

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/globs"
	"coldstart/gitint/safefile"
	"coldstart/gitint/worktree"
	"coldstart/notes/internal/fold"
)

// maxScanned is the size of the largest file that is searched for an absence.
const maxScanned = 64 << 20

// An Absence is the outcome of running an absence lesson's search again.
type Absence struct {
	// Checked is false where the index could not be asked, no file is within the globs, or one could not be read.
	Checked bool     `json:"checked"`
	Matches []string `json:"matches"`
	// Unchecked gives the reason, if it lies in the files.
	Unchecked string `json:"unchecked,omitempty"`
}

// Broken reports whether what the lesson calls absent is there. a may be nil.
func (a *Absence) Broken() bool { return a != nil && len(a.Matches) > 0 }

// Label is the outcome as readers see it, and empty for nil.
func (a *Absence) Label() string {
	switch {
	case a == nil:
		return ""
	case a.Broken():
		return "[absence broken: " + andMore(a.Matches) + "]"
	case a.Checked:
		return "[absence holds]"
	}
	return strings.TrimSuffix("[absence not checked: "+strings.Join(strings.Fields(a.Unchecked), " "), ": ") + "]"
}

func andMore(paths []string) string {
	if len(paths) == 1 {
		return paths[0]
	}
	return fmt.Sprintf("%s and %d more", paths[0], len(paths)-1)
}

// Absence runs an absence lesson's search: in the index, and in the files that the index leaves out. It is nil for other notes.
func (nb *Notebook) Absence(note *Note) *Absence {
	if note.Kind != fold.Absence {
		return nil
	}
	result := &Absence{Matches: []string{}}
	if note.Scope == nil {
		return result
	}
	matches, searched, err := nb.code.Mentioning(note.Scope.Terms, note.Scope.Globs)
	filter, badGlob := globs.New(note.Scope.Globs...)
	if err != nil || badGlob != nil {
		return result
	}
	indexed, count := setOf(searched), len(searched)
	inSubmodules, closed := nb.submodules()
	unread := slices.DeleteFunc(slices.Clone(closed), func(folder string) bool { return !filter.Reaches(folder) })
	for _, path := range slices.Concat(nb.files(), inSubmodules) {
		if indexed[path] || gitint.IsOurs(path) || !filter.Accepts(path) {
			continue
		}
		switch nb.scan(path, note.Scope.Terms) {
		case hasTerm:
			matches = append(matches, path)
		case lacksTerms:
			count++
		case unreadable:
			unread = append(unread, path)
		}
	}
	result.Matches = append(result.Matches, slices.Compact(slices.Sorted(slices.Values(matches)))...)
	switch {
	case result.Broken():
	case len(unread) > 0:
		result.Unchecked = andMore(unread) + " could not be read"
	case count == 0:
		result.Unchecked = "no text file matches " + cmp.Or(strings.Join(note.Scope.Globs, ", "), "**")
	}
	result.Checked = result.Unchecked == ""
	return result
}

// A scanResult is what a search made of one file.
type scanResult int

const (
	noText scanResult = iota
	lacksTerms
	hasTerm
	unreadable
)

// scan searches a file that the index has not read. The answer for a large one is remembered.
func (nb *Notebook) scan(path string, terms []string) (result scanResult) {
	info, err := os.Lstat(nb.repo.Abs(path))
	switch {
	case errors.Is(err, fs.ErrNotExist) && nb.judge.Sparse()[path] == "":
		return noText // git lists deleted files too.
	case err != nil:
		return unreadable
	case !info.Mode().IsRegular() || nb.isBinary(path):
		return noText
	}
	name := fmt.Sprintf("notes-scan-%016x", xxhash.Sum64String(fmt.Sprintf("%q %q", nb.repo.Abs(path), terms)))
	version := fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	known := map[string]scanResult{}
	if nb.cache().LoadJSON(name, &known) && known[version] != noText {
		return known[version]
	}
	root, err := os.OpenRoot(nb.repo.Root)
	if err != nil {
		return unreadable
	}
	defer root.Close()
	raw, err := safefile.Read(root, path, maxScanned)
	if err != nil {
		return unreadable
	}
	result = lacksTerms
	held := setOf(nb.code.Terms(string(gitint.Redact(path, gitint.Text(raw)))))
	for _, term := range terms {
		words := nb.code.Terms(term)
		if len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !held[word] }) {
			result = hasTerm
		}
	}
	if len(raw) > worktree.MaxText {
		nb.cache().SaveJSON(name, map[string]scanResult{version: result})
	}
	return result
}

// isBinary applies git's own test to the start of a file.
func (nb *Notebook) isBinary(path string) bool {
	file, err := os.Open(nb.repo.Abs(path))
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8000))
	return bytes.IndexByte(gitint.Text(start), 0) >= 0
}

// checkScope warns of a glob of an absence that no file matches.
func (w *write) checkScope() {
	for _, glob := range w.spec.Object("scope").Strings("globs") {
		filter, err := globs.New(glob)
		inSubmodules, closed := w.submodules()
		if err == nil && !slices.ContainsFunc(slices.Concat(w.files(), inSubmodules), filter.Accepts) &&
			!slices.ContainsFunc(closed, filter.Reaches) {
			w.advise("no file matches %s, so nothing is searched there; paths start at the top of the repository", glob)
		}
	}
}
