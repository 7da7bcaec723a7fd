package notes

import (
	"slices"
	"strings"

	"coldstart/gitint/globs"
)

// People type patterns by the rule of package globs, where a bare name matches at any depth. In a log, a bare name is
// a path from the top, and has to stay one for the logs and readers that exist. This file translates between the two.

// Matches reports whether a path matches a pattern as a note stores it, in its covers or its plan.
// For a pattern that somebody has typed, use globs.Match.
func Matches(stored, path string) bool {
	if isBareName(stored) {
		stored = "/" + stored
	}
	return globs.Match(stored, path)
}

func isBareName(pattern string) bool {
	name := strings.TrimSuffix(pattern, "/")
	return name != "" && name != "." && !strings.Contains(name, "/") && !globs.IsGlob(name)
}

// storeCovers spells the typed covers as a log holds them. An import brings paths, and patterns that were stored before.
func (w *write) storeCovers(before *Note) {
	cleaned, _ := w.spec["covers"].([]any)
	if w.imported || len(cleaned) == 0 {
		return
	}
	isSubsystem := w.spec["kind"] == Subsystem || before != nil && before.Kind == Subsystem
	for i, typed := range w.given.Strings("covers") {
		name := cleaned[i].(string)
		if !isBareName(typed) || !isBareName(name) {
			continue
		}
		// A writer repeats the list that it was shown in order to add to it, and a subsystem is one folder.
		repeated := before != nil && slices.Contains(before.Covers, name)
		ownFolder := isSubsystem && w.matchesAFile(name)
		if !repeated && !ownFolder {
			cleaned[i] = "**/" + name
		}
	}
}
