// Package globs is the one rule for the path patterns that people write. Paths run from the root of a repository.
//
// As in .gitignore, a pattern with no inner slash matches at any depth, a leading slash anchors it at the root,
// and one that matches a folder covers all below it.
package globs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether one pattern matches a path. A comma or "!" in it is plain text, and so is a glob that Check refuses.
func Match(pattern, file string) bool { return pattern != "" && parse(pattern).matches(file) }

// IsGlob reports whether a pattern has wildcards or choices. Brackets count, although they also match themselves.
func IsGlob(pattern string) bool { return strings.ContainsAny(pattern, "*?[{") }

// Filter accepts the paths that match any plain pattern, if there is one, and no pattern that begins with "!".
type Filter struct {
	include, exclude []rule
}

// New reads comma-separated patterns.
func New(lists ...string) (*Filter, error) {
	filter := new(Filter)
	for _, list := range lists {
		for _, written := range Split(list) {
			pattern, excludes := strings.CutPrefix(written, "!")
			if pattern == "" {
				continue
			}
			if err := Check(pattern); err != nil {
				return nil, err
			}
			if excludes {
				filter.exclude = append(filter.exclude, parse(pattern))
			} else {
				filter.include = append(filter.include, parse(pattern))
			}
		}
	}
	return filter, nil
}

// Accepts reports whether a path passes.
func (f *Filter) Accepts(file string) bool {
	matches := func(r rule) bool { return r.matches(file) }
	included := len(f.include) == 0 || slices.ContainsFunc(f.include, matches)
	return included && !slices.ContainsFunc(f.exclude, matches)
}

// Reaches reports whether a path below a folder may pass. In doubt it is true.
func (f *Filter) Reaches(folder string) bool {
	included := len(f.include) == 0 || slices.ContainsFunc(f.include, func(r rule) bool { return r.reaches(folder) })
	return included && !slices.ContainsFunc(f.exclude, func(r rule) bool { return r.matches(folder) })
}

// A rule is one pattern, read.
type rule struct {
	name     string // the pattern as plain text
	anchored bool
	globs    []string // none if the pattern is only a name
}

// Folders such as [id] in a web application's routes are meant as they are written.
var bracketsAsText = strings.NewReplacer("[", `\[`, "]", `\]`)

func parse(pattern string) rule {
	r := rule{
		name:     strings.TrimPrefix(path.Clean(pattern), "/"),
		anchored: strings.Contains(strings.TrimSuffix(pattern, "/"), "/"),
	}
	if r.name == "." || r.name == "" {
		return rule{globs: []string{"**"}}
	}
	hasEscapes := strings.Contains(r.name, `\`)
	if !IsGlob(r.name) && !hasEscapes || Check(pattern) != nil {
		return r
	}
	glob := r.name
	if !r.anchored {
		glob = "**/" + glob
	}
	r.globs = []string{glob, glob + "/**"}
	if strings.Contains(glob, "[") {
		literal := bracketsAsText.Replace(glob)
		r.globs = append(r.globs, literal, literal+"/**")
	}
	return r
}

func (r rule) matches(file string) bool {
	if r.name != "" && r.names(file) {
		return true
	}
	return slices.ContainsFunc(r.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) })
}

func (r rule) reaches(folder string) bool {
	if !r.anchored || r.matches(folder) || strings.HasPrefix(r.name, folder+"/") {
		return true
	}
	return slices.ContainsFunc(r.globs, func(glob string) bool {
		for name := range strings.SplitSeq(folder, "/") {
			var first string
			first, glob, _ = strings.Cut(glob, "/")
			// A part is malformed by itself where the slash lay within braces.
			if strings.Contains(first, "**") || !doublestar.ValidatePattern(first) {
				return true
			}
			if !doublestar.MatchUnvalidated(first, name) {
				return false
			}
		}
		return true
	})
}

// names reports whether the pattern, as plain text, is the file or one of its folders.
func (r rule) names(file string) bool {
	if r.anchored {
		rest, found := strings.CutPrefix(file, r.name)
		return found && (rest == "" || rest[0] == '/')
	}
	for part := range strings.SplitSeq(file, "/") {
		if part == r.name {
			return true
		}
	}
	return false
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
		choices *= max(2, 1+strings.Count(inside, ","))
		if choices > mostChoices {
			return fmt.Errorf("%.40q… is not a valid glob: its braces give over %d choices", pattern, mostChoices)
		}
	}
	return nil
}

// Split cuts a list at the commas that are outside braces. It trims the patterns, and drops empty ones.
func Split(list string) (patterns []string) {
	depth, start := 0, 0
	keep := func(written string) {
		if pattern := strings.TrimSpace(written); pattern != "" {
			patterns = append(patterns, pattern)
		}
	}
	for i, c := range list {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && depth == 0:
			keep(list[start:i])
			start = i + 1
		}
	}
	keep(list[start:])
	return patterns
}
