// Package notes is the notebook: notes anchored to code, kept as append-only logs that travel in git,
// each claim of which knows whether the code it rests on has changed.
package notes

import (
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/record"
)

const (
	// Dir is the notebook's folder, from the top of the work tree.
	Dir = disk.Dir
	// LogPattern matches the logs in git's attribute files.
	LogPattern = disk.LogDir + "/*.jsonl"
	// AttributesLine belongs in the top .gitattributes: with it a clone without coldstart still merges logs.
	AttributesLine = disk.AttributesLine
	// LocalDir holds the journal and other local state, below git's common directory.
	LocalDir = disk.LocalDir
)

// MergeLogs returns the union of versions of one log, each record once, in an order that depends on content alone.
// Damaged lines and records of a newer format are kept.
func MergeLogs(logs ...[]byte) []byte { return record.Merge(logs...) }
