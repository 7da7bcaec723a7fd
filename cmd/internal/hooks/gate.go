package hooks

import (
	"slices"
	"sync"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/cmd/internal/ops/briefing"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/setup/clients"
)

const (
	// guardKey marks what briefing.AtPlaces has delivered, and blockedKey what an edit was turned back for.
	guardKey   = "guard "
	blockedKey = "blocked "

	blockedText = "coldstart: this edit was not made, because " + policy.File + " asks that you see the following first. " +
		"If the edit agrees with it, make the same call again."
)

// gateRead gives what is known of the places that a call has touched.
func (h *handler) gateRead(w work) string {
	parts := slices.Concat(w.read, w.shown, w.skimmed)
	for _, edited := range w.edited {
		// Its passages are gone by now. Unless the client drops what is said before a tool, gateEdit has placed them.
		if _, met := h.state.Met[edited.Path]; !met || h.client == clients.Gemini {
			parts = append(parts, shell.Part{Path: edited.Path})
		}
	}
	return h.handOver(h.lookUp(h.unmet(byFile(parts))))
}

// gateEdit meets an edit that comes before what is known of its place.
func (h *handler) gateEdit() reply {
	places := h.unmet(h.inRepository(h.call.Edits, false))
	if len(places) == 0 {
		return reply{}
	}
	blocks := policy.Load(h.repo).Gate == policy.Block
	// Gemini drops context given before a tool, so gateRead delivers it after.
	takesContext := h.client != clients.Gemini
	if !blocks && !takesContext {
		return reply{}
	}
	found := h.lookUp(places)
	isNew := func(key string) bool { return !h.state.Told[blockedKey+key] }
	switch {
	case blocks && slices.ContainsFunc(found.Due, isNew) && h.rememberBlock(found.Due):
		return reply{deny: paragraphs(blockedText, h.handOver(found))}
	case takesContext:
		return reply{context: h.handOver(found)}
	}
	return reply{}
}

// rememberBlock reports whether it is on disk what an edit is turned back for. If not, it would be turned back for ever.
func (h *handler) rememberBlock(keys []string) bool {
	for _, key := range keys {
		h.state.Record(conversation.Told, blockedKey+key)
	}
	return h.state.HasLog() && h.ok(h.state.Flush())
}

// rememberMoves lets the notes of a renamed file be delivered at its new path.
func (h *handler) rememberMoves() {
	paths, err := briefing.MovedFiles(h.workspace)
	h.ok(err)
	for _, path := range paths {
		h.state.Record(conversation.Moved, path)
	}
}

// unmet keeps the parts of files that are new to the agent, and those that a waiting warning may be about.
func (h *handler) unmet(parts []shell.Part) (places []briefing.Place) {
	for _, part := range parts {
		marks, met := h.state.Met[part.Path]
		if met && marks == "" {
			continue
		}
		lines := sync.OnceValue(func() [][2]int { return linesOf(part, h.source(part.Path)) })
		if met {
			source := h.source(part.Path)
			if !touchesBookmark(source, marks, linesOf(part, source)) {
				continue
			}
		}
		moved := h.state.Conversation().Moved[part.Path]
		places = append(places, briefing.Place{Path: part.Path, Lines: lines, Again: met, Moved: moved})
	}
	return places
}

// lookUp gives an empty delivery on a failure, so that the places are asked about again.
func (h *handler) lookUp(places []briefing.Place) *briefing.Delivery {
	if len(places) > 0 {
		request := briefing.PlacesRequest{Places: places, Seen: h.told(guardKey), Recalled: h.told(recalledKey), JustShown: h.output}
		if found, err := briefing.AtPlaces(h.workspace, request); h.ok(err) {
			return found
		}
	}
	return new(briefing.Delivery)
}

// handOver records a delivery as made, and gives its text. What did not fit the budget comes with the next touch.
func (h *handler) handOver(found *briefing.Delivery) string {
	for _, key := range found.Delivered {
		h.state.Record(conversation.Told, guardKey+key)
	}
	h.spareRecall(found.Pieces)
	for path, waiting := range found.Waiting {
		marks := ""
		if len(waiting) > 0 {
			marks = bookmarks(h.source(path), waiting)
		}
		h.state.Record(conversation.Met, marks+" "+path)
	}
	return found.Text
}
