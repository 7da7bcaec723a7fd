// Package trees says which work tree of a clone a call is about: the one that its paths lie in.
package trees

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/gitint"
)

// A Placer collects the work trees that a call's paths name, and rewrites those paths to start at their tree's root.
type Placer struct {
	Caller *gitint.Repo
	// Abs gives the place on disk of a relative path.
	Abs func(typed string) string

	roots []string
}

// Root gives the root of the one work tree that was named, or "" if none was.
func (p *Placer) Root() (string, error) {
	switch len(p.roots) {
	case 0:
		return "", nil
	case 1:
		return p.roots[0], nil
	}
	slices.Sort(p.roots)
	return "", fmt.Errorf("the paths lie in several work trees (%s); make one call for each", strings.Join(p.roots, ", "))
}

// isPathKey reports whether the value of an argument, or of a key of a spec, is one or more paths.
func isPathKey(key string) bool {
	return slices.Contains(strings.Fields("path paths file_path file files file_name folder dir from to verified covers"), key)
}

// HoldsPaths reports whether a JSON argument is, or may contain, paths.
func HoldsPaths(argument string) bool {
	return isPathKey(argument) || argument == "spec" || argument == "specs"
}

// PlaceJSON places each path within the decoded value of an argument.
func (p *Placer) PlaceJSON(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for inner := range value {
			value[inner] = p.PlaceJSON(inner, value[inner])
		}
	case []any:
		for i := range value {
			value[i] = p.PlaceJSON(key, value[i])
		}
	case string:
		var inner any
		if HoldsPaths(key) && strings.IndexAny(value, "[{") == 0 && json.Unmarshal([]byte(value), &inner) == nil {
			return p.PlaceJSON(key, inner)
		}
		if isPathKey(key) {
			return p.Place(value)
		}
	}
	return value
}

// Place places a path, or several with commas between them.
func (p *Placer) Place(typed string) string {
	names := strings.Split(typed, ",")
	for i, name := range names {
		names[i] = p.placeOne(name)
	}
	return strings.Join(names, ",")
}

// placeOne leaves a path as it is unless it names its work tree, by being absolute or by leading into another.
func (p *Placer) placeOne(typed string) string {
	abs := filepath.Clean(typed)
	if !filepath.IsAbs(typed) {
		abs = p.Abs(typed)
	}
	tree := p.Caller.WorktreeOf(abs)
	if tree == nil || !filepath.IsAbs(typed) && tree.Root == p.Caller.Root {
		return typed
	}
	if !slices.Contains(p.roots, tree.Root) {
		p.roots = append(p.roots, tree.Root)
	}
	if path, inside := tree.Rel(abs); inside {
		return path
	}
	return typed
}
