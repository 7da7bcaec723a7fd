package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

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
		query.Targets = mapped(changed, wholeFile)
	}
	return fromIndex(w, func(index *nav.Index) (*ImpactResult, error) {
		query := query
		for _, typed := range request.Paths {
			if folder, err := w.rooted(typed); err == nil && len(index.Paths(folder)) > 0 {
				query.Targets = append(query.Targets, mapped(index.Paths(folder), wholeFile)...)
				continue
			}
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

func wholeFile(path string) nav.Target { return nav.Target{Path: path} }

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
	var sections, tests []section
	for distance := 1; distance <= r.Depth; distance++ {
		isAt, share := func(d nav.Dependent) bool { return d.Distance == distance }, max(1, 8-3*distance)
		sections = append(sections, r.dependentSection(fmt.Sprint("Distance ", distance), where(r.Dependents, isAt), distance, share))
		tests = append(tests, r.dependentSection(fmt.Sprint("Tests at distance ", distance), where(r.Tests, isAt), distance, max(1, share-2)))
	}
	partners := mapped(r.EditedTogether[:min(len(r.EditedTogether), mostCompanions)], func(c nav.Companion) string {
		line := fmt.Sprintf("%s  %d of %d commits", c.Path, c.Together, c.Commits)
		if len(r.Targets) > 1 {
			line += " of " + c.With
		}
		return line
	})
	writeSections(&page, impactPageSize-page.Len()-80, append(append(sections, tests...),
		section{title: "Edited together", count: len(r.EditedTogether), forms: [][]entry{entries(partners)}, share: 2, rest: "--json"})...)
	if !r.Complete {
		fmt.Fprintf(&page, "Followed to distance %d; --depth %d goes on.\n", r.Depth, r.Depth+1)
	}
	return page.String()
}

func (r *ImpactResult) dependentSection(title string, dependents []nav.Dependent, distance, share int) section {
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
		if d.Through != "" {
			line += " through " + d.Through
		}
		return line
	})
	paths := mapped(dependents, func(d nav.Dependent) string { return d.Path })
	forms := [][]entry{entries(full), byFolder(paths)}
	// Of many files, where they are says more than the first few names.
	if len(paths) > fewDependents {
		if distance > 1 {
			forms = forms[1:]
		}
		forms = append(forms, folderCounts(paths))
	}
	return section{title: title, count: len(dependents), forms: forms, share: share, rest: "--json"}
}

// folderCounts counts paths by folder, the fullest first, at the greatest depth that leaves few folders.
func folderCounts(paths []string) []entry {
	countAt := func(depth int) map[string]int {
		counts := map[string]int{}
		for _, file := range paths {
			folders := strings.Split(path.Dir(file), "/")
			counts[strings.Join(folders[:min(len(folders), depth)], "/")]++
		}
		return counts
	}
	counts := countAt(1)
	for depth := 2; depth <= deepestFolder; depth++ {
		// A longer name that tells no folders apart is only longer.
		if finer := countAt(depth); len(finer) > len(counts) && len(finer) <= fewDependents/2 {
			counts = finer
		}
	}
	var lines []entry
	for _, folder := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		text := fmt.Sprintf("%d in %s/", counts[folder], folder)
		if last := len(lines) - 1; last >= 0 && len(lines[last].text)+len(text) < 80 {
			lines[last] = entry{lines[last].text + ", " + text, lines[last].items + counts[folder]}
		} else {
			lines = append(lines, entry{text, counts[folder]})
		}
	}
	lines[len(lines)-1].text += " (--json names them)"
	return lines
}
