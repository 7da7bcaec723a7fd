package notes

import (
	"errors"
	"fmt"
	"slices"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

const decisionEnding = "a decision ends only by being superseded, with a reason"

// storeDetails moves the keys that format 2.3 lacks to where it ignores them.
func storeDetails(spec record.Object) {
	for _, key := range fold.DetailKeys {
		if value, given := spec[key]; given {
			spec[fold.StoredKey(key)] = value
			delete(spec, key)
		}
	}
}

// sortPlaces moves the folders and globs among the anchors to covers, and names a subsystem after its folder.
func (w *write) sortPlaces(before *Note) {
	var patterns []string
	if anchors, given := w.spec["anchors"].([]any); given {
		w.spec["anchors"] = slices.DeleteFunc(anchors, func(anchor any) bool {
			path := record.Object(anchor.(map[string]any)).String("path")
			if w.IsPattern(path) {
				patterns = append(patterns, path)
			}
			return slices.Contains(patterns, path)
		})
	}
	if verified, given := w.spec["verified"].([]any); given {
		w.spec["verified"] = slices.DeleteFunc(verified, func(path any) bool { return w.IsPattern(path.(string)) })
	}
	covered := w.spec.Strings("covers")
	if len(patterns) > 0 {
		if w.spec["covers"] == nil && before != nil {
			covered = before.Covers // Anchors add up.
		}
		covered = slices.Concat(covered, patterns)
		w.spec["covers"] = record.List(covered)
	}
	for _, pattern := range covered {
		if !w.matchesAFile(pattern) {
			w.advise("no file matches %s; paths start at the top of the repository", pattern)
		}
	}
	w.confirmCovers(before)
	w.checkScope()
	if before == nil && w.spec["kind"] == Subsystem && !w.has("title") && len(covered) > 0 {
		w.spec["title"] = covered[0]
	}
}

// checkEnding keeps a decision from being withdrawn without a word.
func (w *write) checkEnding(note *Note) error {
	switch {
	case note.Kind != Decision:
	case w.out.Op == record.Supersede && !w.has("reason"):
		return errors.New(`"reason" is needed: ` + decisionEnding)
	case w.out.Op == record.Retract && w.spec.Object("target").String("kind") == "note":
		return fmt.Errorf("%s: write what holds now, then run: coldstart kb supersede %s NEW-ID -m REASON", decisionEnding, note.ID)
	}
	return nil
}

// checkPrivate refuses to call private what would reach git.
func (w *write) checkPrivate(existing *Note) error {
	switch {
	case !w.Private:
	case w.spec["type"] == File:
		return errors.New("a file note cannot be private, since a file has one note for everybody; " +
			"write a lesson anchored at the file")
	case existing != nil && !existing.Private:
		return fmt.Errorf("%s is in the notebook, so a change to it cannot be private; write a new note", existing.ID)
	}
	return nil
}
