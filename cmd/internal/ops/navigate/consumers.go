package navigate

import (
	"errors"
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/nav"
)

// ConsumersRequest asks how many files import each of some files.
type ConsumersRequest struct {
	Paths []string `arg:"" optional:"" json:"paths" paths:"" help:"The files."`
}

// ConsumersResult has a row for each path, in the order asked.
type ConsumersResult struct {
	Paths []Consumers `json:"paths"`
}

// Consumers is the number of a file's importers, or nil if it is not indexed.
type Consumers struct {
	Path      string `json:"path"`
	Consumers *int   `json:"consumers"`
}

// Consumers counts importers.
func (w Operations) Consumers(request ConsumersRequest) (*ConsumersResult, error) {
	if len(request.Paths) == 0 {
		return nil, errors.New("name at least one path")
	}
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*ConsumersResult, error) {
		return &ConsumersResult{lists.Map(request.Paths, func(typed string) Consumers {
			path, err := w.Path(typed)
			if err != nil {
				return Consumers{Path: typed}
			}
			if importers, ok := index.Importers(path); ok {
				return Consumers{path, new(len(importers))}
			}
			return Consumers{Path: path}
		})}, nil
	})
}

// Text implements Result.
func (r *ConsumersResult) Text() string {
	return strings.Join(lists.Map(r.Paths, func(row Consumers) string {
		if row.Consumers == nil {
			return row.Path + ": not indexed\n"
		}
		return fmt.Sprintf("%s: %d\n", row.Path, *row.Consumers)
	}), "")
}
