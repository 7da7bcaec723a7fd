// Package globs matches paths from the root of a repository against the patterns that people write.
package globs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Filter accepts the paths that match any plain pattern, if there is one, and no pattern that begins with "!".
type Filter struct {
	include, exclude []string
}

// New reads comma-separated patterns. As in .gitignore, one with no inner slash matches at any depth,
// and one that matches a folder covers all below it.
func New(lists ...string) (*Filter, error) {
	filter := new(Filter)
	for _, list := range lists {
		for _, written := range splitOutsideBraces(list) {
			pattern, excludes := strings.CutPrefix(strings.TrimSpace(written), "!")
			if pattern == "" {
				continue
			}
			if err := Check(pattern); err != nil {
				return nil, err
			}
			anchored := strings.Contains(strings.TrimSuffix(pattern, "/"), "/")
			if pattern = strings.TrimPrefix(path.Clean(pattern), "/"); pattern == "." {
				pattern = "**"
			} else if !anchored {
				pattern = "**/" + pattern
			}
			// Folders such as [id] in a web application's routes are meant as they are written.
			patterns := []string{pattern, pattern + "/**"}
			if literal := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(pattern); literal != pattern {
				patterns = append(patterns, literal, literal+"/**")
			}
			if excludes {
				filter.exclude = append(filter.exclude, patterns...)
			} else {
				filter.include = append(filter.include, patterns...)
			}
		}
	}
	return filter, nil
}

// Check refuses a glob that is malformed, or that could take long to match: each choice in braces is tried in turn.
func Check(pattern string) error {
	const longest, mostChoices = 1024, 1024
	if len(pattern) > longest {
		return fmt.Errorf("%.40q… is not a valid glob: it is over %d bytes", pattern, longest)
	}
	if !doublestar.ValidatePattern(pattern) {
		return fmt.Errorf("%q is not a valid glob", pattern)
	}
	choices := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		inside, _, _ := strings.Cut(group, "}")
		if choices *= max(2, 1+strings.Count(inside, ",")); choices > mostChoices {
			return fmt.Errorf("%.40q… is not a valid glob: its braces give over %d choices", pattern, mostChoices)
		}
	}
	return nil
}

func splitOutsideBraces(list string) (parts []string) {
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, list[start:i]), i+1
		}
	}
	return append(parts, list[start:])
}

// Accepts reports whether a path passes.
func (f *Filter) Accepts(file string) bool {
	matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) }
	return (len(f.include) == 0 || slices.ContainsFunc(f.include, matches)) && !slices.ContainsFunc(f.exclude, matches)
}
