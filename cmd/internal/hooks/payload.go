package hooks

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/gitint"
)

// payload has the fields of every client's input, since one client may run the hooks that were stored for another.
type payload struct {
	Event          string          `json:"hook_event_name"`
	Session        string          `json:"session_id"`
	Agent          string          `json:"agent_id"`
	Cwd            string          `json:"cwd"`
	Source         string          `json:"source"`
	Prompt         string          `json:"prompt"`
	Tool           string          `json:"tool_name"`
	Input          json.RawMessage `json:"tool_input"`
	Response       outcome         `json:"tool_response"`
	StopHookActive bool            `json:"stop_hook_active"`
	PermissionMode string          `json:"permission_mode"`
	Background     []struct {
		Type, Status string
	} `json:"background_tasks"`
	Timestamp any    `json:"timestamp"`
	ToolUse   string `json:"tool_use_id"`
	// text is all of it.
	text []byte

	// Cursor's.
	CursorVersion string   `json:"cursor_version"`
	Conversation  string   `json:"conversation_id"`
	Parent        string   `json:"parent_conversation_id"`
	Subagent      string   `json:"subagent_id"`
	Roots         []string `json:"workspace_roots"`
	Status        string   `json:"status"`
	LoopCount     int      `json:"loop_count"`
	Modified      []string `json:"modified_files"`

	// Copilot's, under its own names and under Claude Code's.
	CamelSession string          `json:"sessionId"`
	CamelTool    string          `json:"toolName"`
	CamelInput   json.RawMessage `json:"toolArgs"`
	CamelResult  outcome         `json:"toolResult"`
	Result       outcome         `json:"tool_result"`
}

// outcome is the part of a tool's result that tells of a failure. Any other shape of result counts as success.
type outcome struct {
	Error     any    `json:"error"`
	IsError   bool   `json:"isError"`
	Type      string `json:"result_type"`
	CamelType string `json:"resultType"`
}

func (o outcome) failed() bool {
	return o.Error != nil || o.IsError || cmp.Or(o.Type, o.CamelType, "success") != "success"
}

func parsePayload(data []byte) (*payload, error) {
	// On Windows a payload may have been encoded twice, and then has two byte order marks.
	data = bytes.TrimSpace(gitint.Text(gitint.Text(data)))
	if !bytes.HasPrefix(data, []byte("{")) {
		return nil, fmt.Errorf("the input (%d bytes) is not a JSON object", len(data))
	}
	p := &payload{text: data}
	// A field of an unexpected type is left empty, and the others are still read.
	if err := json.Unmarshal(data, p); err != nil && !errors.As(err, new(*json.UnmarshalTypeError)) {
		return nil, fmt.Errorf("the input is not JSON: %w", err)
	}
	return p, nil
}

// caller says which client sent the payload to a hook that was stored for owner.
func (p *payload) caller(owner clients.Name) clients.Name {
	switch {
	case owner != clients.Claude:
		return owner
	case p.CursorVersion != "":
		return clients.Cursor
	case p.CamelSession != "" || p.Result != outcome{} || p.Timestamp != nil:
		return clients.Copilot
	}
	return owner
}

// event translates the payload. kind may be empty where the payload names its event.
func (p *payload) event(caller clients.Name, kind clients.Event) event {
	e := event{
		kind:      kind,
		native:    p.Event,
		session:   conversation.SafeID(cmp.Or(p.Parent, p.Conversation, p.Session, p.CamelSession)),
		agent:     conversation.SafeID(cmp.Or(p.Agent, p.Subagent, conversation.Main)),
		compacted: p.Source == "compact" || p.Source == "clear",
		resumed:   p.Source == "resume",
		prompt:    p.Prompt,
		failed:    strings.HasSuffix(p.Event, "Failure") || p.Response.failed() || p.Result.failed() || p.CamelResult.failed(),
		continued: p.StopHookActive || p.LoopCount > 0,
		unsettled: p.PermissionMode == "plan" || cmp.Or(p.Status, "completed") != "completed" || p.awaitsSubagent(),
	}
	// Under its own names for the events, Copilot's command line does not send them.
	e.inVSCode = caller == clients.Copilot && p.Event != "" && p.Result == outcome{} && os.Getenv("COPILOT_CLI") == ""
	e.name(caller)
	for _, root := range p.Roots {
		e.roots = append(e.roots, clients.PathOfURI(runtime.GOOS, "", root)) // Cursor sends /c:/x
	}
	e.dir = p.Cwd
	if e.dir == "" && len(e.roots) > 0 {
		e.dir = e.roots[0]
	} else if e.dir == "" {
		e.dir, _ = os.Getwd() // if unknown, no repository is found
	}
	input := p.Input
	if input == nil {
		input = p.CamelInput
	}
	e.call = effectsOf(cmp.Or(p.Tool, p.CamelTool), input, e.dir)
	switch {
	case e.kind == clients.SubagentStop:
		e.call = shell.Effects{Edits: shell.PartsOf(e.dir, shell.Part{}, p.Modified...)}
	case e.kind == clients.PostTool && e.call.Navigates:
		e.output = toolOutput(p.text)
	case ourTool(p.Tool) != "":
		e.ourCall = p.ToolUse
	}
	return e
}

// name fills in the event's kind or its native name from the other.
func (e *event) name(caller clients.Name) {
	for _, client := range append([]clients.Name{caller}, clients.Names()...) {
		for _, hook := range client.Hooks() {
			if e.kind == "" && hook.Native == e.native || e.native == "" && hook.Event == e.kind {
				e.kind, e.native = hook.Event, hook.Native
			}
		}
	}
}

// awaitsSubagent leaves out background shells, since a server that runs all day must not put off every capture.
func (p *payload) awaitsSubagent() bool {
	return slices.ContainsFunc(p.Background, func(task struct{ Type, Status string }) bool {
		return task.Type == "subagent" && task.Status == "running"
	})
}
