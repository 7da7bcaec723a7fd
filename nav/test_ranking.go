package nav

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"coldstart/cochange"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
	"coldstart/nav/internal/terms"
)

// A testSignal is one reason, from 0 to 1, to think that a test is about a change. docs/impact.md says how they were weighed.
type testSignal int

const (
	namedAfter testSignal = iota
	pathWords
	sameFolder
	editedTogether
	editedWithFolder
	sharedWords
	reaches
	namedAsTest
	testSignals
)

var testWeights = [testSignals]float64{
	namedAfter: 1, pathWords: 2, sameFolder: 1, editedTogether: 9, editedWithFolder: 1, sharedWords: 2, reaches: 1, namedAsTest: 4,
}

const (
	// bestTests is how many tests are put forward, and may be listed although no use leads to them.
	bestTests = 5
	// commitsPerHalving is how many of a file's later commits make one count half.
	commitsPerHalving = 20
	// allCommitsPerHalving is the same for a folder, in commits of the whole repository.
	allCommitsPerHalving = 1000
	// mostTelling bounds the files and the words of a change that tests are compared with.
	mostTelling = 200
)

// candidateTest is a test file with the evidence for it.
type candidateTest struct {
	file     int
	signals  [testSignals]float64
	together int    // commits shared with one of the files
	word     string // the rarest name of the change that it holds
	rarity   float64
}

func (t *candidateTest) score() (sum float64) {
	for signal, weight := range testWeights {
		sum += weight * t.signals[signal]
	}
	return sum
}

// reasons says what speaks for a test besides its uses.
func (t *candidateTest) reasons(isReached bool) (why []string) {
	if t.signals[namedAfter] > 0 {
		why = append(why, "same name")
	}
	if t.together > 1 {
		why = append(why, fmt.Sprintf("edited together %d times", t.together))
	} else if t.together == 1 {
		why = append(why, "edited together once")
	}
	if t.word != "" {
		why = append(why, "holds "+t.word)
	}
	if len(why) == 0 && !isReached && t.signals[sameFolder] > 0 && t.signals[namedAsTest] > 0 {
		why = append(why, "same folder")
	}
	return why
}

// testRanking is all test files, by their numbers.
type testRanking struct {
	*Index
	tests map[int]*candidateTest
}

// rankTests orders the tests that were reached, with the best of the others, for a change to some files whose
// new and old lines are given. Tests that are targets themselves come first.
func (x *Index) rankTests(paths, lines []string, reached map[int]Dependent) []Dependent {
	r := testRanking{x, map[int]*candidateTest{}}
	for file, row := range x.files.Rows() {
		_, isReached := reached[file]
		if x.isTest(file) && row.Skip == store.Indexed && (isReached || lang.Of(x.files.Path(file)) != nil) {
			r.tests[file] = &candidateTest{file: file}
		}
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return testSubject(name) != "" })
	paths = paths[:min(len(paths), mostTelling)]
	if slices.ContainsFunc(paths, x.isSource) {
		paths = slices.DeleteFunc(paths, x.comesAlong)
	}
	r.weighNames(paths)
	r.weighHistory(paths)
	r.weighWords(lines)
	ranked, scores := make([]*candidateTest, 0, len(r.tests)), map[int]float64{}
	for file, test := range r.tests {
		dependent, isReached := reached[file]
		if isReached && dependent.Distance > 0 {
			test.signals[reaches] = 1 / float64(dependent.Distance)
		}
		ranked, scores[file] = append(ranked, test), test.score()
		if isReached && dependent.Distance == 0 && test.signals[namedAsTest] > 0 {
			scores[file] = math.Inf(1)
		}
	}
	slices.SortFunc(ranked, func(a, b *candidateTest) int {
		return cmp.Or(cmp.Compare(scores[b.file], scores[a.file]), a.file-b.file)
	})
	tests := []Dependent{}
	for _, test := range ranked {
		dependent, isReached := reached[test.file]
		if !isReached && len(tests) >= bestTests {
			continue
		}
		dependent.Path, dependent.Why = x.path(test.file), test.reasons(isReached)
		switch isTarget := isReached && dependent.Distance == 0; {
		case isTarget && test.signals[namedAsTest] > 0:
			dependent.Via, dependent.Why = "", []string{"among the targets"}
			tests = append(tests, dependent)
		case !isTarget && (isReached || len(dependent.Why) > 0):
			tests = append(tests, dependent)
		}
	}
	return tests
}

func (x *Index) isSource(path string) bool {
	file, ok := x.indexed(path)
	return ok && x.files.Class(file) == class.Source && lang.Of(path) != nil
}

// comesAlong reports whether a file is a document, or has no text, like a rebuilt binary. Beside a change to source,
// it does not say what to test.
func (x *Index) comesAlong(path string) bool {
	file, exists := x.files.Lookup(path)
	if !exists || x.isTest(file) {
		return false
	}
	return x.files.Class(file) == class.Prose || len(x.files.Text(file)) == 0
}

// rarity is the weight of something that some of the tests have.
func (r testRanking) rarity(having int) float64 {
	return math.Log(float64(len(r.tests)+1) / (float64(having) + 0.5))
}

// relative scales a signal so that the best test has 1.
func (r testRanking) relative(signal testSignal) {
	best := 0.0
	for _, test := range r.tests {
		best = max(best, test.signals[signal])
	}
	for _, test := range r.tests {
		if best > 0 {
			test.signals[signal] /= best
		}
	}
}

func (r testRanking) weighNames(paths []string) {
	subjects, folders := map[string]bool{}, map[string]bool{}
	var words []string
	for _, name := range paths {
		subjects[terms.Whole(moduleName(name))], folders[path.Dir(name)] = true, true
		words = append(words, terms.Of(strings.TrimSuffix(name, path.Ext(name)))...)
	}
	for file, test := range r.tests {
		name := r.files.Path(file)
		if subject := testSubject(name); subject != "" {
			test.signals[namedAsTest] = 1
			if subjects[terms.Whole(subject)] {
				test.signals[namedAfter] = 1
			}
		}
		if folders[strings.TrimSuffix(path.Dir(name), "/__tests__")] {
			test.signals[sameFolder] = 1
		}
	}
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		var having []*candidateTest
		for file := range r.files.PathPostings(store.InPath, word) {
			if test := r.tests[file]; test != nil {
				having = append(having, test)
			}
		}
		for _, test := range having {
			test.signals[pathWords] += r.rarity(len(having))
		}
	}
	r.relative(pathWords)
}

// testSubject is what a test's name says that it tests, and "" for a helper. Cargo knows its tests by their folder.
func testSubject(file string) string {
	subject := class.Subject(path.Base(file))
	if subject == "" && path.Ext(file) == ".rs" && path.Base(path.Dir(file)) == "tests" {
		return moduleName(file)
	}
	return subject
}

// moduleName is the name that a file goes by, which for a folder's index is the folder's.
func moduleName(file string) string {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if slices.Contains([]string{"index", "__init__", "mod"}, stem) {
		return path.Base(path.Dir(file))
	}
	return stem
}

// weighHistory counts the commits that each test shares with the files, and with the source beside them.
func (r testRanking) weighHistory(paths []string) {
	inHistory := map[int]*candidateTest{}
	for file, test := range r.tests {
		if past, ok := r.files.InHistory(file); ok {
			inHistory[past] = test
		}
	}
	folders := map[string]bool{}
	for _, name := range paths {
		r.weighCommitsOf(name, inHistory)
		if folder := path.Dir(name); !folders[folder] {
			folders[folder] = true
			r.weighCommitsIn(folder, inHistory)
		}
	}
	r.relative(editedWithFolder)
}

func (r testRanking) weighCommitsOf(name string, inHistory map[int]*candidateTest) {
	history := r.files.History
	past, ok := history.File(name)
	if !ok {
		return
	}
	commits := slices.Collect(history.CommitsOf(past))
	shared, together := map[*candidateTest]float64{}, map[*candidateTest]int{}
	all := 1.0 // so that a single commit proves little
	for age, commit := range commits {
		files := slices.Collect(history.FilesOf(commit))
		weight := math.Exp2(-float64(age)/commitsPerHalving) * float64(cochange.Share(len(files)))
		all += weight
		for _, file := range files {
			if test := inHistory[file]; test != nil {
				shared[test] += weight
				// The first commit often holds everything, so it is no reason by itself.
				if together[test] > 0 || commit < history.Commits()-1 {
					together[test]++
				}
			}
		}
	}
	for test, weight := range shared {
		test.signals[editedTogether] = max(test.signals[editedTogether], math.Sqrt(weight/all))
		test.together = max(test.together, together[test])
	}
}

func (r testRanking) weighCommitsIn(folder string, inHistory map[int]*candidateTest) {
	history := r.files.History
	var commits []int
	from, to := r.files.Under(folder)
	for file := from; file < to; file++ {
		if past, ok := r.files.InHistory(file); ok && !r.isTest(file) && path.Dir(r.files.Path(file)) == folder {
			commits = slices.AppendSeq(commits, history.CommitsOf(past))
		}
	}
	slices.Sort(commits)
	for _, commit := range slices.Compact(commits) {
		files := slices.Collect(history.FilesOf(commit))
		weight := math.Exp2(-float64(commit)/allCommitsPerHalving) * float64(cochange.Share(len(files)))
		for _, file := range files {
			if test := inHistory[file]; test != nil {
				test.signals[editedWithFolder] += weight
			}
		}
	}
}

// weighWords counts the words of the change that each test holds, the rare ones and the repeated ones for more.
func (r testRanking) weighWords(lines []string) {
	seen := map[string]bool{}
	for _, line := range lines {
		for _, name := range terms.Identifiers(line) {
			split := terms.Stems(nil).Split(name, terms.Split{})
			for _, term := range split.Joined(slices.Clone(split.Words)) {
				if !seen[term] && len(seen) < mostTelling {
					seen[term] = true
					r.weighWord(term, name, term == split.Whole)
				}
			}
		}
	}
	r.relative(sharedWords)
}

func (r testRanking) weighWord(term, name string, isCompound bool) {
	counts := map[*candidateTest]float64{}
	for file, count := range r.files.Postings(segment.Text, term) {
		if test := r.tests[file]; test != nil {
			counts[test] = float64(count)
		}
	}
	rarity := r.rarity(len(counts))
	for test, count := range counts {
		test.signals[sharedWords] += count / (count + 2) / float64(len(counts))
		if isCompound && len(counts) <= 2*bestTests && rarity > test.rarity {
			test.word, test.rarity = strings.Clone(name), rarity
		}
	}
}
