package commits

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
	"coldstart/gitint/masking"
)

// Lines is a run of lines, counted from 1, with both ends in it.
type Lines struct{ First, Last int }

// Place is some lines of a file at a commit. With no lines it is the whole file.
type Place struct {
	Commit, Path string
	Lines        []Lines
}

// Edit is a commit that changed a place. Its Place is where the changed lines stood after it.
type Edit struct {
	Place
	Date, Subject, Body string
}

// editMark begins each commit in a log. No line of a patch or a message can begin so.
const editMark = "\n\x00\x00"

// Edits gives the commits that changed a place, newest first, through renames of its file.
// Where git fails midway, as in a clone that lacks old contents, the error comes with the commits before that.
func Edits(repo *gitint.Repo, place Place) ([]Edit, error) {
	args := []string{"--literal-pathspecs", "-c", "log.follow=false", "-c", "core.quotePath=false", "log", "--no-merges", "-M",
		"--no-show-signature", "--no-color", "--no-ext-diff", "--no-textconv", "--encoding=UTF-8",
		"--src-prefix=a/", "--dst-prefix=b/", "--format=%x00%x00%H%x00%as%x00%s%x00%b%x00", place.Commit}
	for _, lines := range place.Lines {
		args = append(args, fmt.Sprintf("-L%d,%d:%s", lines.First, lines.Last, place.Path))
	}
	if len(place.Lines) == 0 {
		args = append(args, "--follow", "--", place.Path)
	}
	out, err := gitIn(repo).Run(args...)
	var edits []Edit
	for _, entry := range strings.Split("\n"+string(out), editMark)[1:] {
		if fields := strings.SplitN(entry, "\x00", 5); len(fields) == 5 {
			edits = append(edits, Edit{placeAfter(fields[0], fields[4]), fields[1], masking.Prose(fields[2]), masking.Prose(fields[3])})
		}
	}
	return edits, err
}

// placeAfter reads from a patch of one file where its lines end up.
func placeAfter(commit, patch string) Place {
	place := Place{Commit: commit}
	for line := range strings.Lines(patch) {
		if path, ok := strings.CutPrefix(line, "+++ b/"); ok && place.Path == "" {
			place.Path = strings.TrimRight(path, "\t\n")
		}
		if h, ok := hunkOf(line); ok && h.added > 0 {
			place.Lines = append(place.Lines, Lines{h.to, h.to + h.added - 1})
		}
	}
	return place
}

// hunk says that the removed lines from line from on became the added ones from line to on.
// An empty side names the line before it.
type hunk struct{ from, removed, to, added int }

func hunkOf(line string) (h hunk, ok bool) {
	if !strings.HasPrefix(line, "@@ -") {
		return h, false
	}
	side := func(field string) (start, count int) {
		first, length, hasLength := strings.Cut(field[1:], ",")
		start, _ = strconv.Atoi(first)
		if !hasLength {
			return start, 1
		}
		count, _ = strconv.Atoi(length)
		return start, count
	}
	fields := strings.Fields(line)
	h.from, h.removed = side(fields[1])
	h.to, h.added = side(fields[2])
	return h, true
}

// MovedFrom gives the place from which a commit moved most of some lines, if it did not write them.
func MovedFrom(repo *gitint.Repo, place Place) (Place, bool) {
	args := []string{"-c", "core.quotePath=false", "blame", "--line-porcelain", "-w", "-C", "--no-ignore-revs-file", "--no-textconv"}
	total := 0
	for _, lines := range place.Lines {
		args, total = append(args, fmt.Sprintf("-L%d,%d", lines.First, lines.Last)), total+lines.Last-lines.First+1
	}
	out, err := gitIn(repo).Run(append(args, place.Commit+"^!", "--", place.Path)...)
	if err != nil || total == 0 {
		return Place{}, false
	}
	var origin Place
	var header []string // the commit, and the line's number there
	moved := map[string][]int{}
	for line := range strings.Lines(string(out)) {
		path, isPath := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "filename ")
		switch {
		case header == nil:
			header = strings.Fields(line)
		case line[0] == '\t':
			header = nil
		case isPath && header[0] != place.Commit:
			number, _ := strconv.Atoi(header[1])
			moved[path] = append(moved[path], number)
			if len(moved[path]) > len(moved[origin.Path]) {
				origin = Place{Commit: header[0], Path: path}
			}
		}
	}
	numbers := moved[origin.Path]
	slices.Sort(numbers)
	for _, number := range numbers {
		// A short gap is a line that was edited in the move.
		if last := len(origin.Lines) - 1; last >= 0 && number-origin.Lines[last].Last <= 3 {
			origin.Lines[last].Last = number
		} else {
			origin.Lines = append(origin.Lines, Lines{number, number})
		}
	}
	return origin, 2*len(numbers) > total
}

// AtCommit gives the place in a commit of some lines of the work tree, and whether any of them was there.
// edited says that they differ from what the commit holds.
func AtCommit(repo *gitint.Repo, commit, path string, lines []Lines) (place Place, found, edited bool, err error) {
	place = Place{Commit: commit}
	place.Path, err = pathAt(repo, commit, path)
	if err != nil || place.Path == "" {
		return place, false, true, err
	}
	patch, err := gitIn(repo).Run("--literal-pathspecs", "diff-index", "-p", "-U0", "-M", "--text", commit, "--", place.Path, path)
	if err != nil || len(lines) == 0 {
		return place, true, len(patch) > 0, err
	}
	var hunks []hunk
	for line := range strings.Lines(string(patch)) {
		if h, ok := hunkOf(line); ok {
			hunks = append(hunks, h)
		}
	}
	for _, now := range lines {
		before, touched := linesBefore(hunks, now)
		edited = edited || touched
		if before.First <= before.Last {
			place.Lines = append(place.Lines, before)
		}
	}
	return place, len(place.Lines) > 0, edited, nil
}

// pathAt gives the path that a file of the work tree had in a commit, or "".
func pathAt(repo *gitint.Repo, commit, path string) (string, error) {
	blobs, err := repo.BlobsAt(commit, path)
	if err != nil || blobs[path] != "" {
		return path, err
	}
	out, err := gitIn(repo).Run("diff-index", "-z", "--name-status", "--diff-filter=R", "-M", commit)
	for entry := range slices.Chunk(git.SplitNUL(out), 3) {
		if len(entry) == 3 && entry[2] == path {
			return entry[1], nil
		}
	}
	return "", err
}

// linesBefore takes lines back through the hunks of a patch without context. Lines that are all new give an empty run.
func linesBefore(hunks []hunk, now Lines) (before Lines, touched bool) {
	before = now
	for _, h := range hunks {
		if h.removed == 0 {
			h.from++
		}
		if h.added == 0 {
			h.to++
		}
		oldEnd, newEnd := h.from+h.removed, h.to+h.added // just past the hunk
		switch {
		case now.First >= newEnd:
			before.First = now.First - newEnd + oldEnd
		case now.First >= h.to:
			before.First = h.from
		}
		switch {
		case now.Last >= newEnd:
			before.Last = now.Last - newEnd + oldEnd
		case now.Last >= h.to:
			before.Last = oldEnd - 1
		}
		touched = touched || now.First < newEnd && now.Last >= h.to
	}
	return before, touched
}
