package hooks

import (
	"coldstart/cmd/internal/hooks/shell"
	"coldstart/cmd/internal/ops/setup/clients"
)

// event is a moment of a conversation, in no client's terms.
type event struct {
	kind clients.Event
	// native is the client's own name for the event, which some answers must repeat.
	native         string
	session, agent string
	// inVSCode says that Copilot runs in that editor, whose protocol is not its command line's.
	inVSCode bool
	// dir is where the agent works, and roots are the other folders that the client has open.
	dir   string
	roots []string

	// Of a session's start:
	compacted, resumed bool
	prompt             string
	// call is what a tool does, or what a subagent is reported to have done.
	call   shell.Effects
	failed bool
	// output is what find or gs answered, and ourCall the id of a call of one of our MCP tools.
	output, ourCall string
	// Of a stop: continued says that a hook prolonged the turn, and unsettled that the work is not at rest.
	continued, unsettled bool
}

// reply is what a hook has to say. At most one field is set.
type reply struct {
	// context is added to what the model reads.
	context string
	// deny turns a tool call back, with this reason.
	deny string
	// proceed gives an agent that has stopped one more thing to do.
	proceed string
}

func (r reply) text() string { return r.context + r.deny + r.proceed }
