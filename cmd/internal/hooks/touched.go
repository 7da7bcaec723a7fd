package hooks

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/nav"
)

const (
	// pathsPerCall bounds what one glob or generated patch can add.
	pathsPerCall = 100
	// largestSource is the size of the largest file in which an edit is placed.
	largestSource = 4 << 20
)

// work is the parts of the repository's files that a call touches, with paths from its root.
type work struct {
	// skimmed files were outlined by gs, and shown ones are source in an answer of find or gs.
	skimmed, shown, read, edited []shell.Part
}

func (h *handler) work() work {
	if h.failed && !h.call.IsCommandLine {
		return work{}
	}
	return work{
		skimmed: h.inRepository(h.outlined(), true),
		shown:   h.inRepository(shownSource(h.repo, h.output), true),
		read:    h.inRepository(h.call.Reads, true),
		edited:  h.inRepository(h.call.Edits, false),
	}
}

// inRepository keeps the files below the root, each once. An edit may be about to make its file, or have deleted it.
func (h *handler) inRepository(absolute []shell.Part, mustExist bool) (parts []shell.Part) {
	for _, part := range absolute[:min(len(absolute), pathsPerCall)] {
		abs := part.Path
		// A note belongs to the file that a link leads to, which may be outside.
		if target, err := filepath.EvalSymlinks(abs); err == nil {
			abs = target
		}
		path, inside := h.repo.Rel(abs)
		if !inside || gitint.IsOurs(path) || strings.Contains("/"+path+"/", "/.git/") {
			continue
		}
		info, err := os.Stat(abs)
		if isFile := err == nil && info.Mode().IsRegular(); isFile || os.IsNotExist(err) && !mustExist {
			part.Path = path
			parts = append(parts, part)
		}
	}
	return byFile(parts)
}

// byFile joins the parts of each file.
func byFile(parts []shell.Part) (joined []shell.Part) {
	for _, part := range parts {
		switch i := slices.IndexFunc(joined, func(known shell.Part) bool { return known.Path == part.Path }); {
		case i < 0:
			joined = append(joined, part)
		case part.IsWhole() || joined[i].IsWhole():
			joined[i] = shell.Part{Path: part.Path}
		default:
			joined[i].Lines, joined[i].Texts = slices.Concat(joined[i].Lines, part.Lines), slices.Concat(joined[i].Texts, part.Texts)
		}
	}
	return joined
}

// noLines is the range of a part that touches a file and none of its lines.
var noLines = [][2]int{{0, 0}}

// outlined finds the files that gs was given, or whose symbols, as gs does.
func (h *handler) outlined() (absolute []shell.Part) {
	for _, name := range h.call.Outlines {
		candidates := append(shell.Resolve(h.dir, name), shell.Resolve(h.repo.Root, name)...)
		if i := slices.IndexFunc(candidates, isFile); i >= 0 {
			absolute = append(absolute, shell.Part{Path: candidates[i], Lines: noLines})
			continue
		}
		h.readLastIndex(func(index *nav.Index) {
			for part := range strings.SplitSeq(name, ",") {
				if subject, err := index.LocateSubject(part, h.pathFromRoot); err == nil {
					absolute = append(absolute, shell.Part{Path: h.repo.Abs(subject.Path), Lines: noLines})
				}
			}
		})
	}
	return absolute
}

// pathFromRoot takes a path from the agent's folder if a file is there.
func (h *handler) pathFromRoot(typed string) (string, error) {
	for _, abs := range shell.Resolve(h.dir, typed) {
		if path, inside := h.repo.Rel(abs); inside && isFile(abs) {
			return path, nil
		}
	}
	return typed, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// source gives a file's text with plain line ends, and nothing if it cannot be read.
func (h *handler) source(path string) []byte {
	content, _ := safefile.ReadBelow(h.repo.Root, path, largestSource)
	return bytes.ReplaceAll(gitint.Text(content), []byte("\r\n"), []byte("\n"))
}

// linesOf gives the ranges that a part stands for in its file's text. A passage that is not there may be anywhere.
func linesOf(part shell.Part, source []byte) [][2]int {
	everywhere := [][2]int{{1, shell.LastLine}}
	if part.IsWhole() {
		return everywhere
	}
	ranges := slices.Clone(part.Lines)
	for _, passage := range part.Texts {
		passage = strings.Trim(strings.ReplaceAll(passage, "\r\n", "\n"), "\n")
		if passage == "" || !bytes.Contains(source, []byte(passage)) {
			return everywhere
		}
		line, length := 1, strings.Count(passage, "\n")
		between := bytes.Split(source, []byte(passage))
		for _, before := range between[:len(between)-1] {
			line += bytes.Count(before, []byte("\n"))
			ranges = append(ranges, [2]int{line, line + length})
			line += length
		}
	}
	return ranges
}
