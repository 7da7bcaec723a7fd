// Package cochange tells what history says about files: which are edited together, how often, and in what words.
package cochange

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"coldstart/gitint/cache"
)

const (
	// window is how many of the latest commits are read, merges not counted.
	window = 5000
	// bulkFiles is the most files that a commit may touch and still say something about each.
	bulkFiles = 30
	// halfLife is the number of later commits after which a commit counts half in a file's churn.
	halfLife = 100
)

// The sections of a history pack. Commits are numbered from the newest, and files in the order of their paths.
const (
	sectionHead         = 0 // the head and the shallow boundary; then why history is absent, if it is
	sectionRecords      = 2 // each commit as git gave it, for the next history to reuse
	sectionPaths        = 4
	sectionCommitsOf    = 6
	sectionFilesOf      = 8
	sectionSubjectTerms = 10
	sectionMeasures     = 14 // two floats a file: churn, and the length of its subjects
)

// History is the recent history of one commit, with renames followed. Its strings are valid until it is closed.
type History struct {
	pack *cache.Pack
}

// Name identifies this history in the cache.
func (h *History) Name() string { return h.pack.Name }

// Close releases the history.
func (h *History) Close() { h.pack.Close() }

// Absent says why there is no history although the repository has commits, or is "".
func (h *History) Absent() string { return strings.Clone(h.pack.List(sectionHead).String(2)) }

// Commits is the number of commits read.
func (h *History) Commits() int { return h.pack.List(sectionRecords).Len() }

// ID is the object id of a commit; 0 is the newest.
func (h *History) ID(commit int) string { return decodeID(h.pack.List(sectionRecords).String(commit)) }

// Subject is the subject of a commit; 0 is the newest.
func (h *History) Subject(commit int) string {
	return decodeSubject(h.pack.List(sectionRecords).String(commit))
}

// Files is the number of files that the commits touched.
func (h *History) Files() int { return h.pack.List(sectionPaths).Len() }

// Path is the latest path of a file.
func (h *History) Path(file int) string { return h.pack.List(sectionPaths).String(file) }

// File finds a file by its latest path.
func (h *History) File(path string) (int, bool) { return h.pack.List(sectionPaths).Search(path) }

// CommitsOf yields the commits that touched a file, newest first, bulk commits left out.
func (h *History) CommitsOf(file int) iter.Seq[int] {
	return numbers(h.pack.List(sectionCommitsOf).At(file))
}

// FilesOf yields the files of a commit, or none if it is a bulk commit.
func (h *History) FilesOf(commit int) iter.Seq[int] {
	return numbers(h.pack.List(sectionFilesOf).At(commit))
}

// Mentioning yields the commits whose subject holds a term, each with the number of its files.
func (h *History) Mentioning(term string) iter.Seq2[int, int] {
	return h.pack.Terms(sectionSubjectTerms).Get(term).All()
}

// Churn counts a file's commits, the older ones for less.
func (h *History) Churn(file int) float32 {
	return math.Float32frombits(h.pack.Section(sectionMeasures).Uint32(2 * file))
}

// SubjectLength counts the terms in the subjects of a file's commits, each commit weighted by Share.
func (h *History) SubjectLength(file int) float32 {
	return math.Float32frombits(h.pack.Section(sectionMeasures).Uint32(2*file + 1))
}

// Share is how much a commit of that many files says about each.
func Share(files int) float32 { return float32(1 / math.Sqrt(float64(files))) }

// Partner is a file that was edited together with another.
type Partner struct {
	Path     string `json:"path"`
	Together int    `json:"together"` // the commits that touched both
	Commits  int    `json:"commits"`  // the commits that touched the other
}

// Partners gives the files that share at least two commits with a path, the most frequent first.
func (h *History) Partners(path string) []Partner {
	file, ok := h.File(path)
	if !ok {
		return nil
	}
	together, commits := map[int]int{}, 0
	for commit := range h.CommitsOf(file) {
		commits++
		for other := range h.FilesOf(commit) {
			together[other]++
		}
	}
	var partners []Partner
	for other, n := range together {
		if other != file && n >= 2 {
			partners = append(partners, Partner{Path: strings.Clone(h.Path(other)), Together: n, Commits: commits})
		}
	}
	slices.SortFunc(partners, func(a, b Partner) int { return cmp.Or(b.Together-a.Together, strings.Compare(a.Path, b.Path)) })
	return partners
}

func numbers(list cache.Postings) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := range list.All() {
			if !yield(n) {
				return
			}
		}
	}
}
