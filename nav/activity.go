package nav

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/store"
)

// recentCommits is how far back a commit says anything about a file as it is today.
const recentCommits = 1000

// Activity is what the latest commits have done to a file. Those that touch very many files are left out.
type Activity struct {
	Commits int      `json:"commits"`
	Among   int      `json:"among"` // how many of the repository's latest commits were looked at
	Fixes   []Commit `json:"fixes"` // the newest first
}

// Commit names a commit.
type Commit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

var (
	fixWords = sync.OnceValue(func() *regexp.Regexp {
		// Not a flag, as in lint --fix.
		return regexp.MustCompile(`(?i)(^|[^\w-]|\w-)((bug|hot)?fix(e[sd]|ing)?|revert(s|ed)?|regression)\b`)
	})
	cosmeticWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(docs?|style|tests?|ci|chore)\b[^ ]*:|` +
			`\b(typos?|spelling|grammar|lint(er|ing)?|formatting|whitespace|(java|go|rust)docs?|clippy|checkstyle|flaky)\b`)
	})
)

// isFix reports whether a subject says that its commit mends behaviour.
func isFix(subject string) bool {
	return fixWords().MatchString(subject) && !cosmeticWords().MatchString(subject)
}

// Activity counts the recent commits of a path, through renames, and lists the fixes among them.
func (x *Index) Activity(path string) Activity {
	history := x.files.History
	activity := Activity{Among: min(history.Commits(), recentCommits), Fixes: []Commit{}}
	for _, commit := range x.recentCommitsOf(path) {
		activity.Commits++
		if subject := history.Subject(commit); isFix(subject) {
			activity.Fixes = append(activity.Fixes, Commit{strings.Clone(history.ID(commit)), strings.Clone(subject)})
		}
	}
	return activity
}

func (x *Index) recentCommitsOf(path string) []int {
	file, ok := x.files.History.File(path)
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(x.files.History.CommitsOf(file)), func(commit int) bool { return commit >= recentCommits })
}

// Paths lists the files below a folder, or with "." all, whether or not their text is indexed.
func (x *Index) Paths(folder string) []string {
	from, to := 0, x.files.Len()
	if folder != "." {
		from, to = x.files.Under(folder)
	}
	paths := make([]string, 0, to-from)
	for file := from; file < to; file++ {
		paths = append(paths, x.path(file))
	}
	return paths
}

// IsSource reports whether the file at a path is the product's own code: no test, document, data or generated file.
func (x *Index) IsSource(path string) bool {
	file, ok := x.files.Lookup(path)
	return ok && x.files.Rows()[file].Skip == store.Indexed && x.files.Class(file) == class.Source
}

// IsCode reports whether the file at a path is source that declares something to call, so that a test could use it.
func (x *Index) IsCode(path string) bool {
	file, _ := x.files.Lookup(path)
	isCallable := func(s facts.Symbol) bool { return s.Is(facts.Callable) }
	return x.IsSource(path) && slices.ContainsFunc(x.files.Facts(file).Symbols, isCallable)
}
