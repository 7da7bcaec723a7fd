package capture

import (
	"fmt"
	"slices"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBCoverage is how far a write has brought its conversation's worklist.
type KBCoverage struct {
	// Noted counts the touched files whose notes are up to date, and Total adds those that are Left.
	Noted int      `json:"noted"`
	Total int      `json:"total"`
	Left  []string `json:"left"`
}

// Coverage says how far some writes have brought a worklist. It is nil if they do not bear on it.
func Coverage(w *ops.Workspace, request KBWorklistRequest, written []notes.Outcome) (*KBCoverage, error) {
	list, err := Operations{w}.KBWorklist(request)
	if err != nil {
		return nil, err
	}
	left := lists.Map(list.Files, func(file KBWorkFile) string { return file.Path })
	touched := slices.Concat(list.done, left)
	isAboutTouched := func(o notes.Outcome) bool {
		return slices.ContainsFunc(o.Paths, func(path string) bool { return slices.Contains(touched, path) })
	}
	if len(touched) == 0 || request.Session == "" && !slices.ContainsFunc(written, isAboutTouched) {
		return nil, nil
	}
	return &KBCoverage{len(list.done), len(touched), left}, nil
}

// Text is one line, or nothing for no coverage.
func (c *KBCoverage) Text() string {
	if c == nil {
		return ""
	}
	line := fmt.Sprintf("coverage: %d of %s noted", c.Noted, text.Counted(c.Total, "worklist file"))
	if len(c.Left) > 0 {
		line += "; left: " + text.OneLine(text.FirstOf(c.Left, 8))
	}
	return line + "\n"
}
