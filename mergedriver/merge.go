// Package mergedriver merges note logs for git.
//
// The committed attribute is merge=union, which works in any clone. Register
// overrides it in one clone with a driver that also drops repeated records and
// orders the rest, so that a merge and a rebase write the same bytes.
package mergedriver

import (
	"errors"
	"os"

	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/notes"
)

// Merge replaces the file ours with the union of the logs in ours and theirs.
// The common ancestor plays no part: logs only grow, and a record that one side
// lacks, as in a cherry-pick, is still a record.
//
// On failure ours is untouched, so that git's own union merge can take over.
func Merge(ours, theirs string) error {
	ourLog, err := os.ReadFile(ours)
	if err != nil {
		return err
	}
	theirLog, err := os.ReadFile(theirs)
	if err != nil {
		return err
	}
	merged := notes.MergeLogs(ourLog, theirLog)
	if gitint.IsLFSPointer(ourLog) || gitint.IsLFSPointer(theirLog) {
		if merged, err = mergeInLFS(ourLog, theirLog); err != nil {
			return err
		}
	}
	return safefile.ReplaceAt(ours, merged, 0o666)
}

// mergeInLFS merges the logs that git-lfs's pointers stand for. git runs a driver at the top of the work tree.
func mergeInLFS(sides ...[]byte) ([]byte, error) {
	repo, err := gitint.Open(".")
	if err != nil {
		return nil, err
	}
	allArePointers := true
	for i, side := range sides {
		if !gitint.IsLFSPointer(side) {
			allArePointers = false
			continue
		}
		if sides[i], err = repo.FromLFS(side); err != nil {
			return nil, err
		}
		if gitint.IsLFSPointer(sides[i]) {
			return nil, errors.New("git-lfs has not fetched one side of the log")
		}
	}
	if !allArePointers { // One side has taken the logs out of git-lfs.
		return notes.MergeLogs(sides...), nil
	}
	return repo.ToLFS(notes.MergeLogs(sides...))
}
