package hooks

import (
	"errors"
	"os"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring"
	"coldstart/gitint"
	"coldstart/nav"
)

// handler answers one event. A part that fails leaves its error here, and the others still have their say.
type handler struct {
	event
	client    clients.Name
	repo      *gitint.Repo
	workspace *ops.Workspace
	state     *conversation.Recorder
	errs      []error
}

func respond(repo *gitint.Repo, client clients.Name, e event) (reply, error) {
	binary, _ := os.Executable() // if unknown, the one on PATH serves
	workspace, err := ops.Open(repo.Root, ops.Options{Binary: binary, NoWait: true})
	if err != nil {
		return reply{}, err
	}
	h := &handler{event: e, client: client, repo: repo, workspace: workspace}
	h.state, err = conversation.In(repo).Open(e.session, e.agent)
	h.ok(err)
	r := h.handle()
	h.ok(h.state.Close())
	if size := len(fit(r.text())); size > 0 {
		savings.Record(repo, savings.Hook, size)
	}
	return r, errors.Join(h.errs...)
}

// ok keeps an error for the log. An index that is not built yet is no failure, only a reason for silence.
func (h *handler) ok(err error) bool {
	if err != nil && !errors.Is(err, ops.ErrIndexNotReady) {
		h.errs = append(h.errs, err)
	}
	return err == nil
}

// readLastIndex looks at the index as its last user left it, which costs no sweep of the work tree.
func (h *handler) readLastIndex(look func(*nav.Index)) {
	h.ok(nav.ReadLast(h.repo, nav.Options{}, func(index *nav.Index) error {
		look(index)
		return nil
	}))
}

// sweep looks at the index of the work tree as it is now, unless that would take long.
func (h *handler) sweep(look func(*nav.Index)) {
	h.ok(h.workspace.ReadIndex(func(index *nav.Index) error {
		look(index)
		return nil
	}))
}

func (h *handler) handle() reply {
	switch h.kind {
	case clients.SessionStart:
		return h.startSession()
	case clients.PreCompact:
		h.state.Mark(conversation.Compacted)
	case clients.Prompt:
		return h.answerPrompt()
	case clients.PreTool:
		return h.beforeTool()
	case clients.PostTool:
		return h.afterTool()
	case clients.Stop:
		return reply{proceed: h.askForNotes()}
	case clients.SubagentStop:
		// Keeping a subagent going would replace its answer. Its edits are on the main agent's list instead.
		h.recordWork(h.work())
	}
	return reply{}
}

func (h *handler) startSession() reply {
	conversation.In(h.repo).Prune()
	if !h.resumed {
		savings.Record(h.repo, savings.Guidance, wiring.GuidanceSize())
	}
	if h.compacted {
		h.state.Mark(conversation.Compacted)
	}
	h.rememberMoves()
	return reply{context: h.greeting()}
}

func (h *handler) answerPrompt() reply {
	prompt, fromPerson := ownWords(h.prompt)
	if !fromPerson {
		return reply{}
	}
	h.state.Mark(conversation.Prompted)
	return reply{context: paragraphs(h.greetingAfterCompaction(), h.recall(prompt))}
}

func (h *handler) beforeTool() reply {
	if h.call.UsesNotebook {
		h.state.Mark(conversation.Calling)
	}
	if h.call.WritesNotes && h.state.Looks > 0 {
		h.state.Mark(conversation.Wrote)
	}
	if h.ourCall != "" && h.client == clients.Claude && h.repo.HasSiblings() {
		h.ok(conversation.In(h.repo).AnnounceCall(h.ourCall, h.repo.Root))
	}
	if reason := h.repeatedFind(); reason != "" {
		return reply{deny: reason}
	}
	return h.gateEdit()
}

func (h *handler) afterTool() reply {
	work := h.work()
	editedBefore := len(h.state.EditedThisTurn)
	h.recordWork(work)
	h.rememberFind()
	// What was touched is on disk before anything that could outlast the deadline.
	h.ok(h.state.Flush())
	return reply{context: paragraphs(h.greetingAfterCompaction(), h.gateRead(work), h.editedTogether(editedBefore), h.nudge(work))}
}

func paragraphs(texts ...string) string {
	for i, text := range texts {
		texts[i] = strings.TrimSpace(text)
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}
