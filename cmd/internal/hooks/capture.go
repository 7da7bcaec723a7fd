package hooks

import (
	"os"
	"slices"

	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/savings"
)

const (
	captureOpening = "coldstart: before you finish, save what you learned for the next conversation."
	huntText       = "It took some searching to find where to edit. If that was a bug, write a bug-cause or trap lesson anchored at " +
		"the function: what the user saw, the cause, and what misled you."
	captureClosing = "Then end with one line on what you wrote, or that there was nothing to write."
	// captureSwitch set to "off" keeps a script's last answer from being followed by a turn of notes.
	captureSwitch = "COLDSTART_CAPTURE"
)

// What unwritten work is worth, and how much of it calls for notes: an edit after a hunt, three edited files, or one claim
// made stale. Two edited files are enough once the work has come to rest. A rename is worth only the claims that it makes stale.
const (
	readWorth     = 1
	editWorth     = 4
	staleWorth    = 12
	enough        = 12
	enoughForRest = 8
)

func (h *handler) recordWork(w work) {
	for _, part := range w.skimmed {
		if h.state.File(part.Path) == nil {
			h.state.Record(conversation.Skimmed, part.Path)
		}
	}
	for _, part := range w.shown {
		if file := h.state.File(part.Path); file == nil || !file.Shown {
			h.state.Record(conversation.Shown, part.Path)
		}
	}
	for _, part := range w.read {
		if file := h.state.File(part.Path); file == nil || !file.Read {
			h.state.Record(conversation.Read, part.Path)
			savings.Record(h.repo, savings.Read, 0, part.Path)
		}
	}
	h.recordLooks(w)
	for _, part := range w.edited {
		h.state.Record(conversation.Edited, part.Path)
	}
	if h.call.Commits && !h.failed {
		h.state.Mark(conversation.Committed)
	}
}

// recordLooks counts only as far as a hunt, so that the later reads of a long task write nothing.
func (h *handler) recordLooks(w work) {
	looks := len(w.read)
	if h.call.Searches || h.call.Navigates || h.failed && h.call.IsCommandLine {
		looks = max(looks, 1)
	}
	for range min(looks, conversation.HuntLength-h.state.Looks) {
		h.state.Mark(conversation.Looked)
	}
}

// askForNotes gives the capture prompt if this stop is the time for it.
func (h *handler) askForNotes() string {
	if h.continued || h.unsettled || h.agent != conversation.Main || os.Getenv(captureSwitch) == "off" {
		return ""
	}
	list, afterHunt := h.dueWorklist()
	if list == nil {
		h.state.Mark(conversation.Stopped)
		return ""
	}
	h.state.Mark(conversation.Asked)
	opening := captureOpening
	if afterHunt {
		opening += " " + huntText
	}
	return opening + "\n\n" + list.Text() + captureClosing
}

func (h *handler) dueWorklist() (due *capture.KBWorklistResult, afterHunt bool) {
	if h.state.AskedLastStop || !slices.ContainsFunc(h.state.Files, isUnasked) {
		return nil, false
	}
	list, err := capture.Operations{Workspace: h.workspace}.KBWorklist(capture.KBWorklistRequest{Session: h.session, Agent: h.agent})
	if !h.ok(err) {
		return nil, false
	}
	// Telling a rename takes git, so it is asked only about work that would otherwise be enough.
	isDue, afterHunt := h.weigh(list, nil)
	if isDue {
		isDue, afterHunt = h.weigh(list, h.renames())
	}
	if !isDue {
		return nil, false
	}
	return list, afterHunt
}

func isUnasked(file *conversation.File) bool { return !file.Offered || file.Reedited }

func (h *handler) weigh(list *capture.KBWorklistResult, renames map[string]bool) (isDue, afterHunt bool) {
	total := 0
	for _, entry := range list.Files {
		file, stale := h.state.File(entry.Path), len(entry.Stale) > 0
		if file == nil || !isUnasked(file) || renames[file.Path] && !stale {
			continue
		}
		total += worth(file, stale)
		afterHunt = afterHunt || h.state.Hunted && file.Edits > 0 && !renames[file.Path]
	}
	atRest := h.state.Committed || !h.state.Progressed
	return afterHunt || total >= enough || atRest && total >= enoughForRest, afterHunt
}

// renames picks the edited files in which names were only swapped, since the last commit or in it.
func (h *handler) renames() map[string]bool {
	var edited []string
	for _, file := range h.state.Files {
		if file.Edits > 0 {
			edited = append(edited, file.Path)
		}
	}
	return capture.Renames(h.repo, edited)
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
