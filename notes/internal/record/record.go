// Package record reads, orders and merges the lines of a note's log.
package record

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// The values of a record's "type" and "op".
const (
	File   = "file"
	Flow   = "flow"
	Lesson = "lesson"

	Put       = "put"
	Retract   = "retract"
	Supersede = "supersede"
)

// SeenKey names the records that a record's writer had seen.
const SeenKey = "x-seen"

// MaxLine is the size of the longest record.
const MaxLine = 1 << 20

// ConflictMarker ends the warning for such a line, which is skipped at no loss.
const ConflictMarker = "a conflict marker"

const timeLayout = "2006-01-02T15:04:05.000Z"

// A Record is one line of a log.
type Record struct {
	Fields    Object
	TS        string
	canonical string
}

// New wraps fields, which must hold only what decoding JSON gives.
func New(fields Object) *Record {
	return &Record{Fields: fields, TS: fields.String("ts"), canonical: Canonical(fields)}
}

// Line is the record as this program writes it, without the line feed.
func (r *Record) Line() string { return r.canonical }

// Key identifies the record by its content, whatever the order of its keys.
func (r *Record) Key() string {
	sum := sha256.Sum256([]byte(r.canonical))
	return hex.EncodeToString(sum[:5])
}

// Op is put, retract or supersede.
func (r *Record) Op() string { return r.Fields.String("op") }

func compare(a, b *Record) int {
	return cmp.Or(compareUTF16(a.TS, b.TS), compareUTF16(a.canonical, b.canonical))
}

// Lines yields the numbered lines that are not blank, trimmed of space and byte order marks: a union merge of logs
// can leave a mark on any line.
func Lines(log []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := 0
		for line := range bytes.Lines(log) {
			number++
			line = bytes.Trim(line, " \t\r\n\ufeff")
			if len(line) > 0 && !yield(number, line) {
				return
			}
		}
	}
}

// Decode reads one line, and returns nil unless it is a JSON object.
func Decode(line []byte) *Record {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	var fields map[string]any
	if decoder.Decode(&fields) != nil || fields == nil || decoder.InputOffset() != int64(len(line)) {
		return nil
	}
	return New(fields)
}

// Parse returns the distinct usable records of the log of note id in time order, and a warning for each line that it skips.
func Parse(id string, log []byte) (records []*Record, warnings []string) {
	records, warnings = ParseFile(id, id+".jsonl", log)
	return Distinct(records), warnings
}

// ParseFile is Parse for one of a note's files. It leaves the records as they stand.
func ParseFile(id, name string, log []byte) (records []*Record, warnings []string) {
	for number, line := range Lines(log) {
		if len(line) > MaxLine {
			warnings = append(warnings, fmt.Sprintf("%s:%d: skipped a line of over %d MB", name, number, MaxLine>>20))
			continue
		}
		r := Decode(line)
		if fault := faultOf(id, r, line); fault != "" {
			warnings = append(warnings, fmt.Sprintf("%s:%d: skipped %s", name, number, fault))
			continue
		}
		records = append(records, r)
	}
	return records, warnings
}

// Distinct puts records in time order, each once.
func Distinct(records []*Record) []*Record {
	slices.SortFunc(records, compare)
	return slices.CompactFunc(records, func(a, b *Record) bool { return a.canonical == b.canonical })
}

func faultOf(id string, r *Record, line []byte) string {
	if r == nil {
		if len(line) >= 7 && strings.Contains("<<<<<<< ======= >>>>>>> |||||||", string(line[:7])) {
			return ConflictMarker
		}
		if bytes.HasPrefix(line, []byte("oid sha256:")) {
			return "a pointer of git-lfs, whose file `git lfs pull` fetches"
		}
		return "a line that is not a JSON object"
	}
	number, _ := r.Fields["v"].(json.Number)
	version, err := number.Float64()
	named, hasID := r.Fields["id"].(string)
	switch kind := r.Fields.String("type"); {
	case err != nil:
		return "a record without a version"
	case version > 1:
		return fmt.Sprintf("a record of format %s, from a newer coldstart", number)
	case !r.Fields.HasString("ts"):
		return "a record without a time"
	case r.Op() != Put && r.Op() != Retract && r.Op() != Supersede:
		return fmt.Sprintf("a record with the unknown op %q", r.Op())
	case hasID && named != id:
		return fmt.Sprintf("a record of the note %q", named)
	case kind != File && kind != Flow && kind != Lesson:
		return fmt.Sprintf("a record of the unknown type %q", kind)
	}
	return ""
}

// Merge returns the union of the logs' lines: JSON objects once each in time order, then every other line in byte order.
func Merge(logs ...[]byte) []byte {
	type entry struct {
		record *Record
		line   []byte
	}
	var objects []entry
	var damaged [][]byte
	for _, log := range logs {
		for _, line := range Lines(log) {
			if r := Decode(line); r != nil && utf8.Valid(line) {
				objects = append(objects, entry{r, line})
			} else {
				damaged = append(damaged, line)
			}
		}
	}
	slices.SortFunc(objects, func(a, b entry) int { return cmp.Or(compare(a.record, b.record), bytes.Compare(a.line, b.line)) })
	slices.SortFunc(damaged, bytes.Compare)
	var merged []byte
	for _, e := range slices.CompactFunc(objects, func(a, b entry) bool { return a.record.canonical == b.record.canonical }) {
		merged = append(append(merged, e.line...), '\n')
	}
	for _, line := range slices.CompactFunc(damaged, bytes.Equal) {
		merged = append(append(merged, line...), '\n')
	}
	return merged
}

// NextTime is now, or as much later as it takes to sort after every record, so that a slow clock cannot lose a write.
func NextTime(now time.Time, records []*Record) string {
	next := now.UTC().Format(timeLayout)
	for _, r := range records {
		seen, err := time.Parse(time.RFC3339, r.TS)
		if err != nil || next > r.TS {
			continue
		}
		next = seen.UTC().Add(time.Millisecond).Format(timeLayout)
		if next <= r.TS {
			// A time without decimals sorts after its whole second.
			next = seen.UTC().Add(time.Second).Format(timeLayout)
		}
	}
	return next
}
