package fold

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// CoveredKey, in a put, holds a digest of the files that the note covered when its writer confirmed it.
// It is false in a put that only follows moved code.
const CoveredKey = "x-covered"

// A Confirmation is the last time that somebody wrote a note's words, or said that they still hold.
type Confirmation struct {
	Time, Head string
	// Covered is empty in a record of 3.0, and in an imported one.
	Covered string
}

// Confirms reports whether a put gives a note its text or its folders, and so speaks for the code as it then was.
func Confirms(put record.Object) bool {
	return slices.ContainsFunc([]string{"body", "summary", "steps", StoredKey("covers")}, func(key string) bool { return put[key] != nil })
}

// isBare tells the put with which 3.0 confirmed a note: it has nothing but the keys of every record.
func isBare(put record.Object) bool {
	for key := range put {
		if !slices.Contains([]string{"v", "ts", "id", "type", "op", "head", record.SeenKey}, key) {
			return false
		}
	}
	return true
}

func (f *folder) putConfirmation(r record.Object) {
	confirms := Confirms(r) && r[CoveredKey] != false || r.HasString(CoveredKey) || isBare(r)
	if f.Confirmed.Time == "" || confirms && f.sawAll("summary", "body", "steps", "covers") {
		f.Confirmed = Confirmation{f.current.TS, r.String("head"), r.String(CoveredKey)}
	}
}

// A Drift says what became of the folders and globs that a note covers since it was confirmed.
type Drift struct {
	// State is unchanged, changed, or unknown where the clone lacks the history.
	State string `json:"state"`
	// Commits counts those that changed the covered files.
	Commits     int  `json:"commits,omitempty"`
	Uncommitted bool `json:"uncommitted,omitempty"`
	// Closest are the commits whose subjects best match the note's words.
	Closest []Commit `json:"closest,omitempty"`
}

// The states of a Drift.
const (
	Unchanged = "unchanged"
	Changed   = "changed"
	Unknown   = "unknown"
)

// A Commit is named by the start of its id.
type Commit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

// Changed reports whether the covered code is no longer as it was. d may be nil.
func (d *Drift) Changed() bool { return d != nil && d.State == Changed }

// Label is the drift as readers see it, and empty for nil.
func (d *Drift) Label() string {
	switch {
	case d == nil:
		return ""
	case d.State == Unchanged:
		return "[covered code unchanged]"
	case d.State == Unknown:
		return "[covered code not compared: this clone lacks the history]"
	}
	var causes []string
	if d.Commits == 1 {
		causes = append(causes, "1 commit")
	} else if d.Commits > 1 {
		causes = append(causes, fmt.Sprintf("%d commits", d.Commits))
	}
	if d.Uncommitted {
		causes = append(causes, "uncommitted edits")
	}
	return strings.TrimSuffix("[covered code changed since: "+strings.Join(causes, ", "), ": ") + "]"
}
