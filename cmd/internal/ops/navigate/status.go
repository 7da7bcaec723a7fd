package navigate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// StatusRequest asks what is indexed.
type StatusRequest struct{}

// StatusResult is what is indexed, what was skipped and why, and the state of the cache.
type StatusResult struct{ nav.Status }

// Status reports on the index.
func (w Operations) Status(StatusRequest) (*StatusResult, error) {
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*StatusResult, error) { return &StatusResult{*index.Status()}, nil })
}

// Text implements Result.
func (r *StatusResult) Text() string {
	var page strings.Builder
	row := func(label, format string, args ...any) {
		fmt.Fprintf(&page, "%-10s %s\n", label, fmt.Sprintf(format, args...))
	}
	languages := slices.Sorted(maps.Keys(r.Languages))
	slices.SortStableFunc(languages, func(a, b string) int { return r.Languages[b] - r.Languages[a] })
	row("root", "%s", r.Root)
	row("indexed", "%s, %s", text.Counted(r.Files, "file"), text.Counted(r.Symbols, "symbol"))
	if len(languages) > 0 {
		row("languages", "%s", strings.Join(lists.Map(languages, func(name string) string { return fmt.Sprint(name, " ", r.Languages[name]) }), ", "))
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		row("skipped", "%d %s: %s", len(r.Skipped[reason]), reason, text.FirstOf(r.Skipped[reason], 2))
	}
	if r.Ignored > 0 {
		row("skipped", "%d with the attribute coldstart=ignore", r.Ignored)
	}
	if len(r.Unparsed) > 0 {
		row("unparsed", "%s", text.FirstOf(lists.Map(slices.Sorted(maps.Keys(r.Unparsed)), func(path string) string { return path + " (" + r.Unparsed[path] + ")" }), 5))
	}
	if r.NoHistory != "" {
		row("history", "none: %s", r.NoHistory)
	} else {
		row("history", "%s", text.Counted(r.Commits, "commit"))
	}
	if r.Cache == "" {
		row("cache", "in memory only: neither the git folder nor a temporary one can be written")
	} else {
		row("cache", "%.1f MB in %s", float64(r.CacheBytes)/1e6, r.Cache)
	}
	row("reconciled", "%s: %d read, %d parsed", r.LastReconcile.At.Format(time.RFC3339), r.LastReconcile.Read, r.LastReconcile.Parsed)
	for _, repair := range r.Repairs {
		row("repair", "%s", repair)
	}
	return page.String()
}
