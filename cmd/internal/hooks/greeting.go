package hooks

import (
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture/conversation"
)

const greetedKey = "context"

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
