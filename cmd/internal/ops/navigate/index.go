package navigate

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// IndexRequest asks for the index to be brought up to date, as any other operation would do first.
type IndexRequest struct{}

// IndexResult is the work that it took.
type IndexResult struct{ nav.Reconcile }

// Index brings the index up to date.
func (w Operations) Index(IndexRequest) (*IndexResult, error) {
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*IndexResult, error) { return &IndexResult{index.Reconciled()}, nil })
}

// Text implements Result.
func (r *IndexResult) Text() string {
	return fmt.Sprintf("%s indexed: %d read, %d parsed\n", text.Counted(r.Files, "file"), r.Read, r.Parsed)
}
