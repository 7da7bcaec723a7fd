package clients

import (
	"bytes"
	"runtime"
	"strings"

	"coldstart/gitint/safefile"
)

const (
	commandStart = "coldstart hook --client "
	// A missing binary exits 127, which Copilot takes for a denial, and the npm package of the same name exits 2, which
	// blocks a prompt. Gemini shows stderr to the user when stdout is empty.
	//
	// On Windows the clients hand the line to PowerShell, which has no /dev/null, and before version 7 no ||. To sh
	// ${null-/dev/null} is a default value; to PowerShell it is a variable that is not set, and so discards as $null does.
	commandEnd = " 2>${null-/dev/null} ; exit 0"
	// posixEnd stays in Codex, which would stop running a changed hook until each teammate has approved it again.
	posixEnd = " 2>/dev/null || true"
)

// Command is the shell line stored for an event:
//
//	coldstart hook --client claude --event prompt 2>${null-/dev/null} ; exit 0
//
// --client says whose settings hold the line, not who runs it: Cursor and
// Copilot also run Claude Code's hooks, with payloads of their own. The hook
// should stay silent when such a caller is itself Wired, or it would answer
// twice. --event is there because Copilot's payloads do not name theirs.
func (n Name) Command(e Event) string {
	if n == Codex {
		return n.call(e) + posixEnd
	}
	return n.call(e) + commandEnd
}

// PowerShellCommand is for a client that keeps a line for each shell. Unlike Command, it is silent where coldstart is absent.
func (n Name) PowerShellCommand(e Event) string {
	return "try { " + n.call(e) + " 2>$null } catch {}; exit 0"
}

func (n Name) call(e Event) string { return commandStart + string(n) + " --event " + string(e) }

// Shell runs a stored command. Like git and the clients, it does not depend on PATH where the system has a fixed place for it.
func Shell() string {
	if runtime.GOOS == "windows" {
		return "sh"
	}
	return "/bin/sh"
}

// IsCommand reports whether line is a Command of this or another release, as
// opposed to one that a user built around it.
func IsCommand(line string) bool {
	args, starts := strings.CutPrefix(line, commandStart)
	args, ends := strings.CutSuffix(args, commandEnd)
	if !ends {
		args, ends = strings.CutSuffix(args, posixEnd)
	}
	return starts && ends && strings.Trim(args, "abcdefghijklmnopqrstuvwxyz- ") == ""
}

// Wired reports whether the client's own hook file under root calls coldstart.
func (n Name) Wired(root string) bool {
	settings, _ := safefile.ReadBelow(root, n.HookFile(), 32<<20)
	return bytes.Contains(settings, []byte(commandStart+string(n)))
}

// A stored command always succeeds, so doctor needs a sign that it reached the
// hook: when ProbeEnv is set, `coldstart hook` prints ProbeReply and does
// nothing else.
const (
	ProbeEnv   = "COLDSTART_HOOK_PROBE"
	ProbeReply = "coldstart hook ok"
)

// FailureLog is the name of the hooks' log in the clone's local state folder
// (<git common dir>/coldstart-local). Each failure is one line that starts
// with its time in RFC 3339; the writer keeps the file under FailureLogLimit
// bytes, and doctor shows the last lines.
const (
	FailureLog      = "hook-failures.log"
	FailureLogLimit = 64 << 10
)

// CaptureCommand prints the capture prompt; /capture-notes runs it. Claude
// Code's command file adds `--session ID`. Elsewhere the command has to find
// the conversation by itself, from the environment or the latest activity.
const CaptureCommand = "coldstart kb worklist"

// GeneratedMark is in each file that init writes whole. A prompt that holds it is one of our commands.
const GeneratedMark = "Written by coldstart init; delete this line to keep your own edits."

// MCPArgs are the arguments of the MCP entry, whose command is "coldstart".
// They name no subcommand, because that is the form the npm package serves
// too. Cursor does not say where it starts a server, so it gets --root.
func (n Name) MCPArgs() []string {
	if n == Cursor {
		return []string{"--root", "${workspaceFolder}"}
	}
	return []string{}
}
