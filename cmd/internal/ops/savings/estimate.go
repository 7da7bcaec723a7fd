package savings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops/text"
)

// SavingsRequest asks what coldstart has saved, or cost, in this clone.
type SavingsRequest struct {
	Days int `json:"days,omitempty" placeholder:"N" help:"Count the last N days only."`
}

// SavingsResult is an estimate, in bytes of context.
type SavingsResult struct {
	Estimate bool   `json:"estimate"` // always true
	Baseline string `json:"baseline"`
	Since    string `json:"since,omitempty"` // the day of the first entry
	// Answers are what was asked for; Overhead is the guidance, hooks and tool list, which came unasked.
	Answers  []SavingsRow `json:"answers"`
	Overhead []SavingsRow `json:"overhead"`
	// Saved is the bytes that the answers stood for, less all that was served. It may be negative.
	Saved int64 `json:"saved"`
}

// SavingsRow is the total of one source of text.
type SavingsRow struct {
	Source   string `json:"source"`
	Count    int    `json:"count"`
	Served   int64  `json:"served"`
	StoodFor int64  `json:"stoodFor"`
}

// Savings sets the bytes served beside the size of the files that they stood for.
func (w Operations) Savings(request SavingsRequest) (*SavingsResult, error) {
	if err := w.NotNegative("days", request.Days); err != nil {
		return nil, err
	}
	entries, err := Entries(w.Repo)
	if err != nil {
		return nil, err
	}
	if request.Days > 0 {
		start := time.Now().AddDate(0, 0, -request.Days)
		entries = slices.DeleteFunc(entries, func(entry Entry) bool { return entry.Time.Before(start) })
	}
	result := &SavingsResult{Estimate: true, Baseline: text.SavingsBaseline, Answers: []SavingsRow{}, Overhead: []SavingsRow{}}
	rows := savingsRows(entries)
	for _, source := range slices.Sorted(maps.Keys(rows)) {
		row := rows[source]
		result.Since = entries[0].Time.Format(time.DateOnly)
		result.Saved += row.StoodFor - row.Served
		if source == Hook || source == Guidance || source == ToolList {
			result.Overhead = append(result.Overhead, row)
		} else {
			result.Answers = append(result.Answers, row)
		}
	}
	return result, nil
}

func savingsRows(entries []Entry) map[string]SavingsRow {
	type fileOnDay struct{ path, day string }
	spent := map[fileOnDay]bool{}
	spend := func(entry Entry) (size int64) {
		for _, file := range entry.Files {
			if key := (fileOnDay{file.Path, entry.Time.Format(time.DateOnly)}); !spent[key] {
				spent[key] = true
				size += min(file.Size, text.LargestRead)
			}
		}
		return size
	}
	for _, entry := range entries {
		if entry.Source == Read {
			spend(entry)
		}
	}
	rows := map[string]SavingsRow{}
	for _, entry := range entries {
		if row := rows[entry.Source]; entry.Source != Read {
			rows[entry.Source] = SavingsRow{entry.Source, row.Count + 1, row.Served + int64(entry.Bytes), row.StoodFor + spend(entry)}
		}
	}
	return rows
}

// Text implements Result.
func (r *SavingsResult) Text() string {
	if r.Since == "" {
		return "No estimate yet: the log of this clone holds no answer and no hook's text.\n"
	}
	var page strings.Builder
	verdict, amount := "saved", r.Saved
	if r.Saved < 0 {
		verdict, amount = "cost", -r.Saved
	}
	fmt.Fprintf(&page, "Estimate: since %s coldstart has %s %s of context, about %d tokens.\n", r.Since, verdict, byteSize(amount), amount/text.BytesPerToken)
	const columns = "  %-14s %7v %10s %10s\n"
	fmt.Fprintf(&page, columns, "", "times", "served", "stood for")
	for _, row := range slices.Concat(r.Answers, r.Overhead) {
		stoodFor := ""
		if row.StoodFor > 0 {
			stoodFor = byteSize(row.StoodFor)
		}
		fmt.Fprintf(&page, columns, row.Source, row.Count, byteSize(row.Served), cmp.Or(stoodFor, "-"))
	}
	fmt.Fprintf(&page, "Baseline: %s.\n", r.Baseline)
	return page.String()
}

func byteSize(size int64) string {
	switch {
	case size < 1000:
		return fmt.Sprint(size, " B")
	case size < 1_000_000:
		return fmt.Sprintf("%.1f KB", float64(size)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/1e6)
}
