package hooks

import (
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/cmd/internal/ops/setup/clients"
)

const (
	// promptLength is how much of a prompt is matched. The rest is pasted material more often than a request.
	promptLength = 2000
	recalledKey  = "note "
	// leadKey is apart from recalledKey, since a note that got one line may still come whole.
	leadKey = "lead "
)

// hostElements are what clients wrap around, or send in place of, a person's words.
func hostElements() []string {
	return []string{
		"system-reminder", "system_reminder", "system_notification", "task-notification", "subagent_notification", "hook_context", "hook_prompt",
		"ide_selection", "ide_opened_file", "ide_diagnostics", "command-name", "command-message", "local-command-stdout",
		"local-command-stderr", "local-command-caveat", "bash-input", "bash-stdout", "bash-stderr", "user-prompt-submit-hook",
		"environment_context", "user_instructions", "turn_aborted", "session_context", "additional_data", "attached_files",
		"user_info", "current_datetime", "reminder",
	}
}

// ownWords gives what a person typed, less the name of a slash command. Some prompts are no person's: a host's
// notice, or our own request for notes, which Gemini and Copilot send back.
func ownWords(prompt string) (words string, fromPerson bool) {
	for _, name := range hostElements() {
		prompt = withoutElement(prompt, name)
	}
	for _, name := range []string{"command-args", "user_query"} {
		prompt = strings.ReplaceAll(strings.ReplaceAll(prompt, "<"+name+">", " "), "</"+name+">", " ")
	}
	prompt = strings.TrimSpace(prompt)
	if prompt == "" || strings.Contains(prompt, captureOpening) {
		return "", false
	}
	if strings.Contains(prompt, clients.GeneratedMark) {
		return "", true // one of our commands, expanded
	}
	prompt = strings.ToValidUTF8(prompt[:min(len(prompt), promptLength)], "")
	if first := strings.Fields(prompt + " .")[0]; strings.ContainsAny(first[:1], "/$") && !strings.ContainsAny(first[1:], "/.") {
		prompt = strings.TrimPrefix(prompt, first)
	}
	return strings.TrimSpace(prompt), true
}

// withoutElement removes each element of that name. A tag that is never closed is taken for the person's own text.
func withoutElement(text, name string) string {
	var kept strings.Builder
	for {
		before, rest, opened := strings.Cut(text, "<"+name)
		if !opened || rest == "" {
			break
		}
		if !strings.ContainsAny(rest[:1], "> \n") {
			kept.WriteString(before + "<" + name)
			text = rest
			continue
		}
		_, after, closed := strings.Cut(rest, "</"+name+">")
		if !closed {
			break
		}
		kept.WriteString(before + " ")
		text = after
	}
	if kept.Len() == 0 {
		return text
	}
	return kept.String() + text
}

// recall gives the notes and places that the prompt calls for and the agent has not seen.
func (h *handler) recall(prompt string) string {
	if prompt == "" {
		return ""
	}
	found, err := kb.Recall(h.workspace, prompt, h.told(recalledKey), h.told(leadKey))
	if !h.ok(err) {
		return ""
	}
	for _, hit := range found.Hits {
		h.state.Record(conversation.Told, recalledKey+hit.ID)
	}
	for _, key := range kb.KeysOf(found.KBLeads) {
		h.state.Record(conversation.Told, leadKey+key)
	}
	return found.Text()
}

// told lists what the agent has been told under keys with a prefix.
func (h *handler) told(prefix string) (names []string) {
	for key := range h.state.Told {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
