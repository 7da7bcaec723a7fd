package navigate

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	impactPageSize = 3000
	// fewDependents is how many files of one distance are always given by name.
	fewDependents = 12
	deepestFolder = 10
)

// ImpactRequest asks what a change can reach.
type ImpactRequest struct {
	Paths []string `arg:"" optional:"" name:"path[:symbol]" json:"paths,omitempty" help:"Files, symbols of them, or folders."`
	Git   bool     `json:"git,omitempty" help:"Take the files that differ from HEAD."`
	Depth int      `json:"depth,omitempty" placeholder:"N" help:"Follow this many steps (3, or fewer past 100 files)."`
}

// ImpactResult is the dependents, the tests among them, and the files usually edited with the targets.
type ImpactResult struct {
	nav.Impact
	spell text.Spelling
}

// Impact finds what depends on files or symbols. An unknown one is an ErrNotFound.
func (w Operations) Impact(request ImpactRequest) (*ImpactResult, error) {
	if err := w.NotNegative("depth", request.Depth); err != nil {
		return nil, err
	}
	if request.Git == (len(request.Paths) > 0) {
		return nil, fmt.Errorf("give either PATH[:SYMBOL]... or %s", w.Spell.Arg("git"))
	}
	query := nav.ImpactQuery{Uncommitted: request.Git, Depth: request.Depth}
	if request.Git {
		changed, err := w.Repo.Uncommitted()
		if err != nil {
			return nil, err
		}
		query.Targets = lists.Map(changed, wholeFile)
	}
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*ImpactResult, error) {
		query := query
		for _, typed := range request.Paths {
			if folder, err := w.Path(typed); err == nil && len(index.Paths(folder)) > 0 {
				query.Targets = append(query.Targets, lists.Map(index.Paths(folder), wholeFile)...)
				continue
			}
			target, err := targetOf(w.Workspace, index, typed)
			if err != nil {
				return nil, err
			}
			query.Targets = append(query.Targets, target)
		}
		impact, err := index.Impact(query)
		if err != nil {
			return nil, err
		}
		return &ImpactResult{*impact, w.Spell}, nil
	})
}

func wholeFile(path string) nav.Target { return nav.Target{Path: path} }

// targetOf reads PATH or PATH:SYMBOL. Both may hold colons, so the longest path that means a file wins.
func targetOf(w *ops.Workspace, index *nav.Index, typed string) (nav.Target, error) {
	for end := len(typed); ; {
		path, err := w.Locate(index, typed[:end])
		if err == nil {
			return nav.Target{Path: path, Symbol: strings.TrimLeft(typed[end:], ":")}, nil
		}
		end = strings.LastIndexByte(typed[:end], ':')
		if end <= 0 {
			return nav.Target{}, err
		}
	}
}
