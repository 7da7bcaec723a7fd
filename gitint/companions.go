package gitint

import (
	"bytes"
	"strconv"
	"strings"

	"coldstart/gitint/internal/git"
)

// An Edit is the paths that one commit wrote. Altered are those of them that were there before, and those that it deleted.
type Edit struct{ Written, Altered []string }

// RecentEdits gives what each of the last commits of HEAD did, merges left out.
func (r *Repo) RecentEdits(commits int) ([]Edit, error) {
	out, err := r.git("log", "-z", "--max-count="+strconv.Itoa(commits), "--no-merges", "--no-renames", "--no-show-signature",
		"--name-status", "--format=%x01", "HEAD", "--")
	var edits []Edit
	for commit := range bytes.SplitSeq(out, []byte("\x01\x00")) {
		var edit Edit
		for fields := git.SplitNUL(commit); len(fields) > 1; fields = fields[2:] {
			status, path := strings.TrimSpace(fields[0]), fields[1]
			if status != "D" {
				edit.Written = append(edit.Written, path)
			}
			if status != "A" {
				edit.Altered = append(edit.Altered, path)
			}
		}
		edits = append(edits, edit)
	}
	return edits, err
}

// FilesWithWord lists the tracked files whose text in the work tree has a word. A failure of git finds none.
func (r *Repo) FilesWithWord(word string) []string {
	out, _ := r.git("grep", "-z", "-l", "-I", "-w", "-F", "--no-color", "--full-name", "-e", word, "--") // no match is an error too
	return git.SplitNUL(out)
}
