package disk

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
)

// A Held is a write that waits for a person.
type Held struct {
	ID      string   `json:"id"`
	Time    string   `json:"ts"`
	Reasons []string `json:"reasons"`
	Paths   []string `json:"paths"`
	// Spec is what the writer gave.
	Spec map[string]any `json:"spec"`
	// Logs hold the records as they were stamped, so that a late approval vouches for no newer code.
	Logs []HeldLog `json:"logs"`
}

// A HeldLog is the lines that a held write would add to one log.
type HeldLog struct {
	ID      string `json:"id"`
	Lines   string `json:"lines"`
	Private bool   `json:"private,omitempty"`
}

// Queue gives the held writes, oldest first. Of several with one id the last stands.
func (s *Store) Queue() (queue []Held) {
	for _, records := range s.localRecords(queueName) {
		var held Held
		if json.Unmarshal([]byte(records[len(records)-1].Line()), &held) == nil {
			queue = append(queue, held)
		}
	}
	slices.SortFunc(queue, func(a, b Held) int { return strings.Compare(a.Time+a.ID, b.Time+b.ID) })
	return queue
}

// Hold adds a write to the queue.
func (w *Writer) Hold(held Held) { w.appendLocal(queueName, held) }

// Release takes a write out of the queue, and leaves no word of it there.
func (w *Writer) Release(id string) error {
	return w.store.everywhereLocal(func(local *os.Root) error { return dropLines(local, queueName, id) })
}

// Allow records that a person has found harmless the text with this digest.
func (w *Writer) Allow(digest string) { w.appendLocal(approvedName, map[string]string{"id": digest}) }

// Allowed reports whether Allow was called with a digest.
func (s *Store) Allowed(digest string) bool { return s.localRecords(approvedName)[digest] != nil }

func (w *Writer) appendLocal(name string, value any) {
	w.local[name] = append(w.local[name], record.Canonical(record.Plain(value))+"\n"...)
}
