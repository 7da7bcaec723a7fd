package sdk

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/nav"
)

const impactPageSize = 3000

// ImpactRequest asks what a change can reach.
type ImpactRequest struct {
	Paths []string `arg:"" optional:"" name:"path[:symbol]" json:"paths,omitempty" help:"Files, or symbols of them."`
	Git   bool     `json:"git,omitempty" help:"Take the files that differ from HEAD."`
	Depth int      `json:"depth,omitempty" placeholder:"N" help:"Follow this many steps (3, or fewer past 100 files)."`
}

// ImpactResult is the dependents, the tests among them, and the files usually edited with the targets.
type ImpactResult struct{ nav.Impact }

// Impact finds what depends on files or symbols. An unknown one is an Error with status 2.
func (w *Workspace) Impact(request ImpactRequest) (*ImpactResult, error) {
	if request.Depth < 0 {
		return nil, errors.New("--depth must be a positive number")
	}
	if request.Git == (len(request.Paths) > 0) {
		return nil, errors.New("give either PATH[:SYMBOL]... or --git")
	}
	query := nav.ImpactQuery{Uncommitted: request.Git, Depth: request.Depth}
	if request.Git {
		changed, err := w.repo.Uncommitted()
		if err != nil {
			return nil, err
		}
		query.Targets = mapped(changed, func(path string) nav.Target { return nav.Target{Path: path} })
	}
	return fromIndex(w, func(index *nav.Index) (*ImpactResult, error) {
		query := query
		for _, typed := range request.Paths {
			target, err := w.target(index, typed)
			if err != nil {
				return nil, err
			}
			query.Targets = append(query.Targets, target)
		}
		impact, err := index.Impact(query)
		if err != nil {
			return nil, err
		}
		return &ImpactResult{*impact}, nil
	})
}

// target reads PATH or PATH:SYMBOL. Both may hold colons, so the longest path that means a file wins.
func (w *Workspace) target(index *nav.Index, typed string) (nav.Target, error) {
	for end := len(typed); ; {
		path, err := w.locate(index, typed[:end])
		if err == nil {
			return nav.Target{Path: path, Symbol: strings.TrimLeft(typed[end:], ":")}, nil
		}
		if end = strings.LastIndexByte(typed[:end], ':'); end <= 0 {
			return nav.Target{}, err
		}
	}
}

// Text implements Result.
func (r *ImpactResult) Text() string {
	if len(r.Targets) == 0 {
		return "Nothing differs from HEAD.\n"
	}
	var page strings.Builder
	targets := mapped(r.Targets, func(t nav.Target) string { return strings.TrimSuffix(t.Path+":"+t.Symbol, ":") })
	fmt.Fprintf(&page, "%s  %s, %s\n", firstOf(targets, 4), counted(len(r.Dependents), "dependent"), counted(len(r.Tests), "test"))
	var sections []section
	for distance := 1; distance <= r.Depth; distance++ {
		at := slices.DeleteFunc(slices.Clone(r.Dependents), func(d nav.Dependent) bool { return d.Distance != distance })
		sections = append(sections, r.dependentSection(fmt.Sprint("Distance ", distance), at, max(1, 6-2*distance)))
	}
	partners := mapped(r.EditedTogether[:min(len(r.EditedTogether), mostCompanions)], func(c nav.Companion) string {
		line := fmt.Sprintf("%s  %d of %d commits", c.Path, c.Together, c.Commits)
		if len(r.Targets) > 1 {
			line += " of " + c.With
		}
		return line
	})
	writeSections(&page, impactPageSize-page.Len()-80, append(sections, r.dependentSection("Tests, nearest first", r.Tests, 3),
		section{title: "Edited together", count: len(r.EditedTogether), forms: [][]entry{entries(partners)}, share: 2, rest: "--json"})...)
	if !r.Complete {
		fmt.Fprintf(&page, "Followed to distance %d; --depth %d goes on.\n", r.Depth, r.Depth+1)
	}
	return page.String()
}

func (r *ImpactResult) dependentSection(title string, dependents []nav.Dependent, share int) section {
	full := mapped(dependents, func(d nav.Dependent) string {
		line := d.Path
		if d.Line > 0 {
			line += fmt.Sprint(":", d.Line)
		}
		if d.In != "" {
			line += " in " + d.In
		}
		if d.Distance > 1 || len(r.Targets) > 1 {
			line += " uses " + d.Via
		}
		return line
	})
	paths := mapped(dependents, func(d nav.Dependent) string { return d.Path })
	return section{title: title, count: len(dependents), forms: [][]entry{entries(full), byFolder(paths)}, share: share, rest: "--json"}
}
