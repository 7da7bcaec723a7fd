package hooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/gitint"
	"coldstart/nav"
)

const (
	captureOpening = "coldstart: before you finish, save what you learned for the next conversation."
	captureClosing = "Then end with one line on what you wrote, or that there was nothing to write."
	// captureSwitch set to "off" keeps a script's last answer from being followed by a turn of notes.
	captureSwitch = "COLDSTART_CAPTURE"
	// pathsPerCall bounds what one glob or generated patch can add.
	pathsPerCall = 100
)

// What unwritten work is worth, and how much of it calls for notes: three edited files, or one claim made stale.
// Two edited files are enough once the work has come to rest.
const (
	readWorth     = 1
	editWorth     = 4
	staleWorth    = 12
	enough        = 12
	enoughForRest = 8
)

// work is the files of the repository that a call touches, as paths from its root.
type work struct{ skimmed, read, edited []string }

func (h *handler) work() work {
	if h.failed && !h.call.IsCommandLine {
		return work{}
	}
	return work{
		skimmed: h.inRepository(h.outlined(), true),
		read:    h.inRepository(h.call.Reads, true),
		edited:  h.inRepository(h.call.Edits, false),
	}
}

// inRepository keeps the distinct files below the root. An edit may be about to make its file, or have deleted it.
func (h *handler) inRepository(absolute []string, mustExist bool) (paths []string) {
	for _, abs := range absolute[:min(len(absolute), pathsPerCall)] {
		// A note belongs to the file that a link leads to, which may be outside.
		if target, err := filepath.EvalSymlinks(abs); err == nil {
			abs = target
		}
		path, inside := h.repo.Rel(abs)
		if !inside || gitint.IsOurs(path) || strings.Contains("/"+path+"/", "/.git/") || slices.Contains(paths, path) {
			continue
		}
		info, err := os.Stat(abs)
		if isFile := err == nil && info.Mode().IsRegular(); isFile || os.IsNotExist(err) && !mustExist {
			paths = append(paths, path)
		}
	}
	return paths
}

// outlined finds the files that gs was given, or whose symbols, as gs does.
func (h *handler) outlined() (absolute []string) {
	for _, name := range h.call.Outlines {
		candidates := append(shell.Resolve(h.dir, name), shell.Resolve(h.repo.Root, name)...)
		if i := slices.IndexFunc(candidates, isFile); i >= 0 {
			absolute = append(absolute, candidates[i])
			continue
		}
		h.readLastIndex(func(index *nav.Index) {
			for part := range strings.SplitSeq(name, ",") {
				if subject, err := index.LocateSubject(part, h.pathFromRoot); err == nil {
					absolute = append(absolute, h.repo.Abs(subject.Path))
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

func (h *handler) recordWork(w work) {
	for _, path := range w.skimmed {
		if h.state.File(path) == nil {
			h.state.Record(conversation.Skimmed, path)
		}
	}
	for _, path := range w.read {
		if file := h.state.File(path); file == nil || !file.Read {
			h.state.Record(conversation.Read, path)
			savings.Record(h.repo, savings.Read, 0, path)
		}
	}
	for _, path := range w.edited {
		h.state.Record(conversation.Edited, path)
	}
	if h.call.Commits && !h.failed {
		h.state.Mark(conversation.Committed)
	}
}

// askForNotes gives the capture prompt if this stop is the time for it.
func (h *handler) askForNotes() string {
	if h.continued || h.unsettled || h.agent != conversation.Main || os.Getenv(captureSwitch) == "off" {
		return ""
	}
	list := h.dueWorklist()
	if list == nil {
		h.state.Mark(conversation.Stopped)
		return ""
	}
	h.state.Mark(conversation.Asked)
	return captureOpening + "\n\n" + list.Text() + captureClosing
}

func (h *handler) dueWorklist() *capture.KBWorklistResult {
	isNew := func(file *conversation.File) bool { return !file.Offered || file.Reedited }
	if h.state.AskedLastStop || !slices.ContainsFunc(h.state.Files, isNew) {
		return nil
	}
	list, err := capture.Operations{Workspace: h.workspace}.KBWorklist(capture.KBWorklistRequest{Session: h.session, Agent: h.agent})
	if !h.ok(err) {
		return nil
	}
	total := 0
	for _, entry := range list.Files {
		if file := h.state.File(entry.Path); file != nil && isNew(file) {
			total += worth(file, len(entry.Stale) > 0)
		}
	}
	atRest := h.state.Committed || !h.state.Progressed
	if total >= enough || atRest && total >= enoughForRest {
		return list
	}
	return nil
}

// worth counts less for a file that the agent has been asked about before, so that a long task is not asked at every other turn.
func worth(file *conversation.File, stale bool) int {
	switch {
	case stale && !file.Offered:
		return staleWorth
	case stale || file.Edits > 0 && !file.Offered:
		return editWorth
	case file.Read || file.Edits > 0:
		return readWorth
	}
	return 0
}
