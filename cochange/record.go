package cochange

import (
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/commits"
)

// A record is a commit as NUL-separated fields: id, subject, whether it is bulk, then each path and its earlier path.
// Of a bulk commit only the renames are kept.

const bulkMark = "bulk"

func encodeRecord(commit commits.Commit) string {
	changes := slices.DeleteFunc(commit.Changes, func(c commits.Change) bool { return gitint.IsOurs(c.Path) })
	fields := []string{commit.ID, commit.Subject, ""}
	if len(changes) > bulkFiles {
		fields[2] = bulkMark
		changes = slices.DeleteFunc(changes, func(c commits.Change) bool { return c.From == "" })
	}
	for _, change := range changes {
		fields = append(fields, change.Path, change.From)
	}
	return strings.Join(fields, "\x00")
}

func decodeRecord(record string) (commit commits.Commit, bulk bool) {
	fields := strings.Split(record, "\x00")
	for pair := range slices.Chunk(fields[3:], 2) {
		commit.Changes = append(commit.Changes, commits.Change{Path: pair[0], From: pair[1]})
	}
	commit.ID, commit.Subject = fields[0], fields[1]
	return commit, fields[2] == bulkMark
}

func decodeID(record string) string { return record[:strings.IndexByte(record, 0)] }

func decodeSubject(record string) string { return strings.SplitN(record, "\x00", 3)[1] }
