package hooks

import (
	"slices"

	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/setup/clients"
)

const (
	greetedKey = "context"
	// guardKey marks a decision, invariant, incident or rule as delivered, and gatedKey a file as having no more of them.
	guardKey = "guard "
	gatedKey = "gated "

	blockedText = "coldstart: this edit was not made, because " + policy.File + " asks that you see the following first. " +
		"If the edit agrees with it, make the same call again."
)

// greeting is the project's context, or nothing if nothing is recorded. A resumed conversation still holds it.
func (h *handler) greeting() string {
	h.state.Mark(conversation.Greeted)
	if h.resumed && h.state.Told[greetedKey] {
		return ""
	}
	project, err := briefing.Operations{Workspace: h.workspace}.Context(briefing.ContextRequest{Quiet: true})
	if !h.ok(err) || len(project.Pieces) == 0 {
		return ""
	}
	h.state.Record(conversation.Told, greetedKey)
	h.spareRecall(project.Pieces)
	return project.Text()
}

// greetingAfterCompaction serves the clients that tell of a compaction only beforehand.
func (h *handler) greetingAfterCompaction() string {
	if !h.state.Compacted {
		return ""
	}
	return h.greeting()
}

// spareRecall keeps a prompt from recalling the notes that the agent has just been given whole.
func (h *handler) spareRecall(pieces []briefing.ContextPiece) {
	for _, piece := range pieces {
		if piece.ID != "" && !piece.Shortened {
			h.state.Record(conversation.Told, recalledKey+piece.ID)
		}
	}
}

// gateRead gives what guards the files that a call has touched for the first time.
func (h *handler) gateRead(w work) string {
	return h.guards(slices.Concat(w.edited, w.read, w.skimmed), false)
}

// gateEdit meets an edit that comes before its file's guards.
func (h *handler) gateEdit() reply {
	paths := h.ungated(h.inRepository(h.call.Edits, false))
	switch {
	case len(paths) == 0:
		return reply{}
	case policy.Load(h.repo).Gate == policy.Block && h.session != "": // with no memory, it would be turned back for ever
		if text := h.guards(paths, true); text != "" {
			return reply{deny: paragraphs(blockedText, text)}
		}
		return reply{}
	case h.client == clients.Gemini:
		return reply{} // it drops context given before a tool, so gateRead delivers it after
	}
	return reply{context: h.guards(paths, false)}
}

func (h *handler) ungated(paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool { return h.state.Told[gatedKey+path] })
}

// guards gives what covers the files and has not been delivered. What does not fit the budget comes with the
// next touch of the file, unless this is final: an edit is turned back only once.
func (h *handler) guards(paths []string, final bool) string {
	paths = h.ungated(paths)
	if len(paths) == 0 {
		return ""
	}
	found, err := briefing.Operations{Workspace: h.workspace}.Guards(briefing.GuardsRequest{Paths: paths, Seen: h.told(guardKey)})
	if !h.ok(err) {
		return ""
	}
	for _, piece := range found.Pieces {
		h.state.Record(conversation.Told, guardKey+piece.ID)
	}
	h.spareRecall(found.Pieces)
	if final || len(found.Dropped) == 0 {
		for _, path := range paths {
			h.state.Record(conversation.Told, gatedKey+path)
		}
	}
	return found.Text()
}
