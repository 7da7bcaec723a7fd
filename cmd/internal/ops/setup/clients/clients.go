// Package clients is the contract between the wiring that `coldstart init`
// stores in a coding client's settings and the `coldstart hook` command that
// the client then runs: which events are wired, and with what command line.
//
// Stored commands outlive the binary that wrote them, and Codex withdraws its
// approval of a hook whose entry changes, so this table should rarely change.
package clients

import (
	"slices"
	"strings"
	"time"
)

// Name is a client as the --client flag spells it.
type Name string

// The clients. Other stands for any agent that can only read a guidance file.
const (
	Claude  Name = "claude"
	Codex   Name = "codex"
	Cursor  Name = "cursor"
	Gemini  Name = "gemini"
	Copilot Name = "copilot"
	Other   Name = "other"
)

// Names lists every client in the order they are offered and wired.
func Names() []Name { return []Name{Claude, Codex, Cursor, Gemini, Copilot, Other} }

// Parse reads a client's name as people type it.
func Parse(typed string) (Name, bool) {
	name := Name(strings.ToLower(strings.TrimSpace(typed)))
	if name == "claude-code" {
		name = Claude
	}
	return name, slices.Contains(Names(), name)
}

// Event is a moment in a conversation, as the --event flag spells it.
type Event string

// The events.
const (
	// SessionStart also follows a compaction in Claude Code and Codex, where
	// the payload's source is then "compact".
	SessionStart Event = "session-start"
	// PreCompact is wired for the clients that give no signal after a
	// compaction. It cannot carry context.
	PreCompact Event = "pre-compact"
	Prompt     Event = "prompt"
	PreTool    Event = "pre-tool"
	// PostTool also receives the failure event of the clients that have one,
	// because a grep without a match is a failed command there. An answer must
	// therefore echo the payload's own event name.
	PostTool     Event = "post-tool"
	Stop         Event = "stop"
	SubagentStop Event = "subagent-stop"
)

// Timeout is how long a client is told to wait for a hook. The hook's own
// deadline must be shorter.
const Timeout = 10 * time.Second

// Hook is one entry in a client's hook file.
type Hook struct {
	Event   Event
	Native  string // the client's name for the event
	Matcher string // the tools it fires for, in the client's syntax
}

// HookFile is where the client's hooks are stored, relative to the root of the
// work tree. It is empty for a client without hooks.
func (n Name) HookFile() string {
	switch n {
	case Claude:
		return ".claude/settings.json"
	case Codex:
		return ".codex/hooks.json"
	case Cursor:
		return ".cursor/hooks.json"
	case Gemini:
		return ".gemini/settings.json"
	case Copilot:
		return ".github/hooks/coldstart.json"
	}
	return ""
}

// Hooks lists what is wired for the client. Before a tool that is the shell,
// find, gs, reads and edits; after it, searches too.
func (n Name) Hooks() []Hook {
	switch n {
	case Claude:
		// The hook before each of our tools tells the server which work tree the caller is in.
		const fileTools = "Bash|Read|Edit|MultiEdit|Write|NotebookEdit"
		return []Hook{
			{SessionStart, "SessionStart", ""},
			{Prompt, "UserPromptSubmit", ""},
			{PreTool, "PreToolUse", fileTools + "|mcp__coldstart__" + strings.Join(AllowedTools(), "|mcp__coldstart__")},
			{PostTool, "PostToolUse", fileTools + "|mcp__coldstart__find|mcp__coldstart__gs|Grep|Glob"},
			{PostTool, "PostToolUseFailure", "Bash"},
			{Stop, "Stop", ""},
			{SubagentStop, "SubagentStop", ""},
		}
	case Codex:
		const tools = "Bash|apply_patch|mcp__coldstart__find|mcp__coldstart__gs"
		return []Hook{
			{SessionStart, "SessionStart", ""},
			{Prompt, "UserPromptSubmit", ""},
			{PreTool, "PreToolUse", tools},
			{PostTool, "PostToolUse", tools},
			{Stop, "Stop", ""},
			{SubagentStop, "SubagentStop", ""},
		}
	case Cursor:
		const tools = "Shell|Read|Write|Delete|MCP:find|MCP:gs"
		return []Hook{
			{SessionStart, "sessionStart", ""},
			{PreCompact, "preCompact", ""},
			{Prompt, "beforeSubmitPrompt", ""},
			{PreTool, "preToolUse", "^(" + tools + ")$"},
			{PostTool, "postToolUse", "^(" + tools + "|Grep)$"},
			{PostTool, "postToolUseFailure", "^Shell$"},
			{Stop, "stop", ""},
			{SubagentStop, "subagentStop", ""},
		}
	case Gemini:
		// PreCompress fires before every model request, so it is no signal.
		const tools = "run_shell_command|read_file|replace|write_file|mcp_coldstart_find|mcp_coldstart_gs"
		return []Hook{
			{SessionStart, "SessionStart", ""},
			{Prompt, "BeforeAgent", ""},
			{PreTool, "BeforeTool", "^(" + tools + ")$"},
			{PostTool, "AfterTool", "^(" + tools + "|grep_search|glob)$"},
			{Stop, "AfterAgent", ""},
		}
	case Copilot:
		const tools = "bash|view|edit|create|apply_patch|coldstart-find|coldstart-gs"
		return []Hook{
			{SessionStart, "sessionStart", ""},
			{PreCompact, "preCompact", ""},
			{Prompt, "userPromptSubmitted", ""},
			{PreTool, "preToolUse", tools},
			{PostTool, "postToolUse", tools + "|grep|rg|glob"},
			{Stop, "agentStop", ""},
			{SubagentStop, "subagentStop", ""},
		}
	}
	return nil
}
