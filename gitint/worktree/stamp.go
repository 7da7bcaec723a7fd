// Package worktree lists, watches and reads the files of a work tree. It serves the packages of this module.
package worktree

import (
	"encoding/binary"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Stamp stands for the state of a file or folder. It covers the inode's change time, which no program can set back.
type Stamp uint64

const (
	// Unsure is the stamp of what changed so lately that a second change could leave the same times.
	Unsure Stamp = iota
	// Absent is the stamp of what is not there.
	Absent
)

// Matches reports whether nothing can have changed between two stamps.
func (s Stamp) Matches(earlier Stamp) bool { return s == earlier && s != Unsure }

type status struct {
	changed, modified int64 // nanoseconds
	size, inode, mode uint64
}

// stamp is Unsure for any change since shortly before start, so a stamp may be taken before or after the
// reading that it vouches for.
func (s status) stamp(start time.Time) Stamp {
	tick := int64(20 * time.Millisecond)
	if s.changed%int64(time.Second) == 0 {
		tick = int64(2 * time.Second) // a file system that keeps whole seconds, or even ones
	}
	// A time far ahead means that the clock was set back; a new change would not be given that time.
	if s.changed > start.UnixNano()-tick && s.changed < time.Now().UnixNano()+tick {
		return Unsure
	}
	var fields [40]byte
	for i, field := range [...]uint64{uint64(s.changed), uint64(s.modified), s.size, s.inode, s.mode} {
		binary.LittleEndian.PutUint64(fields[8*i:], field)
	}
	return Stamp(xxhash.Sum64(fields[:]) | 2)
}
