package commits

import (
	"strconv"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
	"coldstart/gitint/masking"
)

// A Span is a part of the history of the commit Until.
type Span struct {
	Until string
	// Since is a commit whose history is left out. Without it, what is older than the time After is.
	Since, After string
	// Below are the folders that a commit must touch; none stands for all.
	Below []string
	Most  int
}

// Within gives the commits of a span that are no merges, newest first. A renamed file is listed under both names.
func Within(repo *gitint.Repo, span Span) ([]Commit, error) {
	args := []string{"--literal-pathspecs", "-c", "log.follow=false", "-c", "log.showRoot=true", "log", "-z", "--no-show-signature",
		"--no-merges", "--no-renames", "--name-only", "--encoding=UTF-8", "--format=/%H %s", "--max-count=" + strconv.Itoa(span.Most)}
	if span.Since != "" {
		args = append(args, span.Since+".."+span.Until)
	} else {
		args = append(args, "--since="+span.After, span.Until)
	}
	out, err := gitIn(repo).Run(append(append(args, "--"), span.Below...)...)
	var found []Commit
	for _, item := range git.SplitNUL(out) {
		item = strings.TrimPrefix(item, "\n")
		if header, isCommit := strings.CutPrefix(item, "/"); isCommit {
			id, subject, _ := strings.Cut(header, " ")
			found = append(found, Commit{ID: id, Subject: masking.Prose(subject)})
		} else if len(found) > 0 {
			last := &found[len(found)-1]
			last.Changes = append(last.Changes, Change{Path: item})
		}
	}
	return found, err
}
