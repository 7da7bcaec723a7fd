// Package mergedriver merges note logs for git.
//
// The committed attribute is merge=union, which works in any clone. Register
// overrides it in one clone with a driver that also drops repeated records and
// orders the rest, so that a merge and a rebase write the same bytes.
package mergedriver

import (
	"os"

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
	return safefile.ReplaceAt(ours, notes.MergeLogs(ourLog, theirLog), 0o666)
}
