package navigate

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops/text"
	"coldstart/cochange"
)

const (
	// mostCommits is how many of the latest commits are shown. Reverts and the first commit always are.
	mostCommits = 20
	bodyGist    = 260
)

// History is the commits that changed a symbol or, with no Symbol, the file.
type History struct {
	Symbol string `json:"symbol,omitempty"`
	cochange.Past
}

func (r *GSFile) writeHistory(page *strings.Builder, history History) {
	title := "History"
	if history.Symbol != "" {
		title += " of " + history.Symbol
	}
	fmt.Fprintf(page, "%s (%s, newest first):\n", title, text.Counted(len(history.Commits), "commit"))
	if history.Uncommitted {
		page.WriteString("  changed in the work tree, and not committed\n")
	}
	left, path := 0, ""
	for i, commit := range history.Commits {
		standsOut := commit.Revert || commit.RevertedBy != "" || i == len(history.Commits)-1
		if i >= mostCommits && !standsOut {
			left++
			continue
		}
		if commit.Path != path && commit.Path != "" {
			fmt.Fprintf(page, "  then in %s:\n", commit.Path)
		}
		path = commit.Path
		fmt.Fprintf(page, "  %s\n", text.Words(text.ShortID(commit.ID), commit.Date, revertMark(commit), text.Gist(commit.Subject, 160)))
		if gist := text.Gist(commit.Body, bodyGist); gist != "" {
			fmt.Fprintf(page, "    %s\n", gist)
		}
	}
	if left > 0 {
		fmt.Fprintf(page, "  +%d more, none a revert: %s\n", left, r.spell.Arg("json"))
	}
	if history.Incomplete != "" {
		fmt.Fprintf(page, "  Commits may be missing: %s.\n", history.Incomplete)
	}
}

func revertMark(commit cochange.Commit) string {
	switch {
	case commit.RevertedBy != "":
		return "[REVERTED by " + text.ShortID(commit.RevertedBy) + "]"
	case commit.Revert:
		return "[REVERT]"
	}
	return ""
}
