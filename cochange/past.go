package cochange

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"coldstart/gitint"
	"coldstart/gitint/commits"
)

// mostMoves is through how many moves between files or within one some lines are followed.
const mostMoves = 5

// Past is the commits that changed some lines, newest first.
type Past struct {
	Commits     []Commit `json:"commits"`
	Uncommitted bool     `json:"uncommitted,omitempty"` // the lines differ from those of HEAD
	Incomplete  string   `json:"incomplete,omitempty"`  // why older commits may be missing
}

// Commit is a commit with its message.
type Commit struct {
	ID      string `json:"id"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
	Body    string `json:"body,omitempty"` // without trailers
	Path    string `json:"path,omitempty"` // where the lines then stood, if in another file
	Revert  bool   `json:"revert,omitempty"`
	// RevertedBy is the later commit of the list that undid this one.
	RevertedBy string `json:"revertedBy,omitempty"`
}

// PastOf asks git for the commits that changed some lines of a file in the work tree, or with no lines the file.
func PastOf(repo *gitint.Repo, path string, lines []commits.Lines) (*Past, error) {
	past := &Past{Commits: []Commit{}}
	if !repo.IsGit() {
		past.Incomplete = "this folder is in no git repository"
		return past, nil
	}
	head, err := repo.Head()
	if err != nil || head == "" {
		past.Uncommitted = true
		return past, err
	}
	place, found, edited, err := commits.AtCommit(repo, head, path, lines)
	if err != nil {
		return nil, err
	}
	past.Uncommitted = edited
	boundary := commits.Boundary(repo)
	for moves := 0; found && moves <= mostMoves; moves++ {
		edits, err := commits.Edits(repo, place)
		if err != nil && !commits.IsPartial(repo) {
			return nil, err
		}
		if err != nil {
			past.Incomplete = "this partial clone lacks older contents; git log -L fetches them"
		}
		for _, edit := range edits {
			if slices.Contains(boundary, edit.Commit) { // It seems to have written every line.
				past.Incomplete = "this clone is shallow; git fetch --unshallow brings the rest"
			} else {
				past.add(edit, path)
			}
		}
		if len(edits) == 0 || len(lines) == 0 || past.Incomplete != "" {
			break
		}
		place, found = commits.MovedFrom(repo, edits[len(edits)-1].Place)
	}
	return past, nil
}

func (p *Past) add(edit commits.Edit, path string) {
	commit := Commit{ID: edit.Commit, Date: edit.Date, Subject: edit.Subject, Body: withoutTrailers(edit.Body)}
	commit.Revert = IsRevert(edit.Subject) || strings.Contains(edit.Body, revertNotice)
	if edit.Path != path {
		commit.Path = edit.Path
	}
	for _, later := range p.Commits {
		namesIt := strings.Contains(later.Body, commit.ID[:7]) || strings.Contains(later.Subject, `"`+commit.Subject+`"`)
		if later.Revert && namesIt {
			commit.RevertedBy = later.ID
		}
	}
	p.Commits = append(p.Commits, commit)
}

// revertNotice is how git revert begins the body.
const revertNotice = "This reverts commit "

var (
	// The word leads the subject, or follows a prefix such as "fix(proxy):", "KAFKA-12:" or "[core]".
	revertSubject = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(^|[:;\]]\s*)(partial(ly)? )?(revert(s|ed|ing)?|back(ed)? out|roll(ed)? back)\b`)
	})
	trailer = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^([a-z-]+-by|reviewers?|authors?|change-id): .*$|^-{3,}\s*$`)
	})
)

// IsRevert reports whether a subject says that its commit undoes an earlier change.
func IsRevert(subject string) bool { return revertSubject().MatchString(subject) }

func withoutTrailers(body string) string {
	return strings.TrimSpace(trailer().ReplaceAllString(body, ""))
}
