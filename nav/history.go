package nav

import (
	"strings"

	"coldstart/cochange"
	"coldstart/gitint/commits"
)

// Past gives the commits that changed a subject's lines, through renames and moves. It runs git.
func (x *Index) Past(subject Subject) (*cochange.Past, error) {
	var lines []commits.Lines
	for _, i := range subject.symbols {
		s := &x.files.Facts(subject.file).Symbols[i]
		lines = append(lines, commits.Lines{First: s.StartLine, Last: s.EndLine})
	}
	return cochange.PastOf(x.store.Repo, subject.Path, lines)
}

// Reverts gives the commits of the stored history that undid a change to a file, newest first.
func (x *Index) Reverts(path string) (reverts []Commit) {
	history := x.files.History
	file, ok := history.File(path)
	if !ok {
		return nil
	}
	for commit := range history.CommitsOf(file) {
		if subject := history.Subject(commit); cochange.IsRevert(subject) {
			reverts = append(reverts, Commit{strings.Clone(history.ID(commit)), strings.Clone(subject)})
		}
	}
	return reverts
}
