package briefing

import (
	"slices"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	mostReverts   = 2
	mostFixes     = 3
	subjectLength = 110
)

// historyPieces names the latest reverts and fixes of each file: what was tried there, and what went wrong.
func historyPieces(index *nav.Index, files []string) (pieces []candidate) {
	for _, file := range files {
		reverts := index.Reverts(file)
		fixes := lists.Filter(index.Activity(file).Fixes, func(fix nav.Commit) bool { return !slices.Contains(reverts, fix) })
		lines := append(commitLines("revert", reverts, mostReverts), commitLines("fix", fixes, mostFixes)...)
		if len(lines) == 0 {
			continue
		}
		about := ContextPiece{Kind: historyKind, Why: "these commits to " + file + " say that they revert or fix something"}
		heading := "latest reverts and fixes of " + file
		piece := newPiece(about, rankIndex, heading, lines...)
		piece.texts[headingOnly] = newPiece(about, rankIndex, heading, lines[0]).texts[inBrief]
		pieces = append(pieces, piece)
	}
	return pieces
}

func commitLines(label string, commits []nav.Commit, most int) []string {
	return lists.Map(commits[:min(len(commits), most)], func(commit nav.Commit) string {
		return label + " " + text.ShortID(commit.ID) + " " + text.Gist(commit.Subject, subjectLength)
	})
}
