package store

import "coldstart/gitint/worktree"

// IsUnchanged reports whether a file still has the text that was indexed. It is for a snapshot that was not swept.
func (s *Snapshot) IsUnchanged(file int) bool {
	return worktree.ChecksumOf(s.Text(file)) == s.rows[file].checksum
}
