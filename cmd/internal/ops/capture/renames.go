package capture

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
)

const (
	largestCompared = 1 << 20
	// mostRenamed is how many words may come or go in a file for its change to be a rename.
	mostRenamed = 8
)

// Renames picks the files whose whole change is to swap names, as is done in another of the files too. Such work teaches
// nothing. The change is the uncommitted one or, with none, the last commit's. A file that cannot be compared is no rename.
func Renames(repo *gitint.Repo, paths []string) map[string]bool {
	if len(paths) < 2 || !repo.IsGit() {
		return nil
	}
	changes := changesSince(repo, "HEAD", paths)
	if len(changes) == 0 {
		changes = changesSince(repo, "HEAD~", paths)
	}
	files := map[string]int{}
	for _, change := range changes {
		for word := range change {
			files[word]++
		}
	}
	renames := map[string]bool{}
	for path, change := range changes {
		balance, isRename := 0, len(change) <= mostRenamed
		for word, count := range change {
			balance += count
			isRename = isRename && isName(word) && files[word] > 1
		}
		renames[path] = isRename && balance == 0
	}
	return renames
}

// changesSince gives the changed words of each file that a commit holds, and that has any.
func changesSince(repo *gitint.Repo, commit string, paths []string) map[string]map[string]int {
	ids, err := repo.BlobsAt(commit, paths...)
	if err != nil {
		return nil
	}
	maps.DeleteFunc(ids, func(path, _ string) bool { return !slices.Contains(paths, path) })
	blobs := repo.ReadBlobs(slices.Collect(maps.Values(ids)))
	changes := map[string]map[string]int{}
	for path, id := range ids {
		now, err := safefile.ReadBelow(repo.Root, path, largestCompared)
		if change := changedWords(blobs[id], now); err == nil && len(change) > 0 {
			changes[path] = change
		}
	}
	return changes
}

// changedWords counts how much more often each word or sign is in a text than it was. Order and layout do not count.
func changedWords(before, after []byte) map[string]int {
	counts := map[string]int{}
	count := func(text []byte, by int) {
		for _, field := range strings.Fields(string(gitint.Text(text))) {
			for field != "" {
				end := max(len(field)-len(strings.TrimLeftFunc(field, isInWord)), 1)
				counts[field[:end]] += by
				field = field[end:]
			}
		}
	}
	count(before, -1)
	count(after, 1)
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == 0 })
	return counts
}

func isInWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isName(word string) bool {
	first := []rune(word)[0]
	return first == '_' || unicode.IsLetter(first)
}
