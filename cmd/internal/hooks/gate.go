package hooks

import "coldstart/cmd/internal/conversation"

func (h *handler) greeting() string {
	h.state.Mark(conversation.Greeted)
	return ""
}

// greetingAfterCompaction serves the clients that tell of a compaction only beforehand.
func (h *handler) greetingAfterCompaction() string {
	if !h.state.Compacted {
		return ""
	}
	return h.greeting()
}

func (h *handler) gateRead(work) string { return "" }

func (h *handler) gateEdit() reply { return reply{} }
