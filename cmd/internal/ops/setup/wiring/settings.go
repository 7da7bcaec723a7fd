package wiring

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring/edit"
)

// withNPMClients adds the clients that still run the npm package's hooks, and
// puts all in the order of wiring.
func (p *plan) withNPMClients(chosen []clients.Name) []clients.Name {
	return slices.DeleteFunc(clients.Names(), func(client clients.Name) bool {
		return !slices.Contains(chosen, client) && !slices.ContainsFunc(p.storedCommands(client), isNPMHook)
	})
}

func (p *plan) wireClients(chosen []clients.Name, experience Experience) {
	p.wireGuidance(chosen, experience)
	for _, client := range chosen {
		if client == clients.Other {
			p.advise("Point your agent's rules at " + guidanceFile + ".")
			if experience == MCP {
				p.advise("Give your agent an MCP server with the command: coldstart mcp")
			}
			continue
		}
		hooks := p.editJSON(client.HookFile(), "hooks", func(root edit.Node) error {
			return setHooks(root, client, client.Hooks())
		})
		p.setServer(client, experience == MCP)
		p.allow(client, experience)
		for _, c := range commands() {
			p.generate(c.file(client), "/"+c.name, c.render(client))
		}
		if fault := settingsFault(client, p.text(client.HookFile())); fault != "" {
			p.advise(fault)
		}
		if hooks != nil && hooks.changed() && firstUse(client) != "" {
			p.advise(firstUse(client))
		}
	}
}

// firstUse is what a client wants from the user before it runs new hooks.
func firstUse(client clients.Name) string {
	switch client {
	case clients.Claude:
		return "Claude Code: start a new session at the top of the repository, where it reads the hooks."
	case clients.Codex:
		return "Codex: trust this project, then approve the hooks with /hooks. Until then it skips them without a word."
	case clients.Cursor:
		return "Cursor: trust this workspace, or it runs no project hooks."
	case clients.Gemini:
		return "Gemini CLI: trust this folder, or it runs no project hooks."
	case clients.Copilot:
		return "Copilot: trust this folder, or it runs no project hooks."
	}
	return ""
}

func (p *plan) unwireClient(client clients.Name) {
	if client == clients.Other {
		return
	}
	p.editJSON(client.HookFile(), "hooks", func(root edit.Node) error { return setHooks(root, client, nil) })
	p.setServer(client, false)
	p.disallow(client)
	for _, c := range commands() {
		p.deleteGenerated(c.file(client), "/"+c.name)
	}
}

// editJSON edits a settings file, and deletes it if that takes out its last entry.
func (p *plan) editJSON(path, purpose string, change func(root edit.Node) error) *file {
	return p.edit(path, purpose, func(text string) (string, error) {
		doc, err := edit.ParseJSON(text)
		if err != nil {
			return "", err
		}
		untouched := doc.String()
		switch err := change(doc.Root()); {
		case err != nil || doc.String() == untouched:
			return text, err
		case strings.TrimSpace(edit.Plain(doc.String())) == "{}":
			return "", nil
		}
		return doc.String(), nil
	})
}

// isFlat tells the clients whose hook files have a version and list handlers
// directly from those that group handlers by matcher.
func isFlat(client clients.Name) bool { return client == clients.Cursor || client == clients.Copilot }

// hookEntry has the keys of every client's handlers and groups, in the order they are written.
type hookEntry struct {
	Type       string      `json:"type,omitempty"`
	Command    string      `json:"command,omitempty"`
	Bash       string      `json:"bash,omitempty"`
	PowerShell string      `json:"powershell,omitempty"`
	Matcher    string      `json:"matcher,omitempty"`
	Timeout    int64       `json:"timeout,omitempty"`
	TimeoutSec int64       `json:"timeoutSec,omitempty"`
	Hooks      []hookEntry `json:"hooks,omitempty"`
}

func entryFor(client clients.Name, hook clients.Hook) hookEntry {
	command, timeout := client.Command(hook.Event), int64(clients.Timeout.Seconds())
	switch client {
	case clients.Cursor:
		return hookEntry{Command: command, Matcher: hook.Matcher, Timeout: timeout}
	case clients.Copilot:
		onWindows := client.PowerShellCommand(hook.Event)
		return hookEntry{Type: "command", Bash: command, PowerShell: onWindows, Matcher: hook.Matcher, TimeoutSec: timeout}
	case clients.Gemini:
		timeout = clients.Timeout.Milliseconds()
	}
	return hookEntry{Matcher: hook.Matcher, Hooks: []hookEntry{{Type: "command", Command: command, Timeout: timeout}}}
}

// setHooks makes wanted the only hooks of ours. One that is already there stays
// where it is, and new ones go last, because Codex ties its approval of a hook
// to the hook's position.
func setHooks(root edit.Node, client clients.Name, wanted []clients.Hook) error {
	missing := slices.Clone(wanted)
	unwanted := func(event, matcher, command string) bool {
		i := slices.IndexFunc(missing, func(h clients.Hook) bool {
			return h.Native == event && h.Matcher == matcher && client.Command(h.Event) == command
		})
		if i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		}
		return i < 0 && (clients.IsCommand(command) || isNPMHook(command))
	}
	var emptied []string
	for _, event := range root.Get("hooks").Keys() {
		isUnwanted := func(matcher, command string) bool { return unwanted(event, matcher, command) }
		leftEmpty := deleteHandlers(root.Get("hooks").Get(event), "", isUnwanted)
		if leftEmpty {
			emptied = append(emptied, event)
		}
	}

	if isFlat(client) && len(wanted) > 0 && !root.Get("version").Exists() {
		root.Add("version", 1)
	}
	for _, hook := range missing {
		events, err := root.Object("hooks")
		if err != nil {
			return err
		}
		entries, err := events.Array(hook.Native)
		if err != nil {
			return err
		}
		entries.Push(entryFor(client, hook))
	}

	if len(emptied) > 0 {
		for _, event := range emptied {
			root.Get("hooks").Prune(event)
		}
		root.Prune("hooks")
		if isFlat(client) && slices.Equal(root.Keys(), []string{"version"}) {
			root.Delete("version")
		}
	}
	return nil
}

// deleteHandlers removes handlers from a list, and the groups that this empties.
// The user's own handlers in the same group stay.
func deleteHandlers(list edit.Node, matcher string, unwanted func(matcher, command string) bool) (deleted bool) {
	for i := 0; i < len(list.Items()); {
		entry, scope := list.Items()[i], matcher
		if entry.Get("matcher").Exists() {
			scope = entry.Get("matcher").Text()
		}
		group := entry.Get("hooks")
		shrunk := deleteHandlers(group, scope, unwanted)
		deleted = deleted || shrunk
		if shrunk && group.Empty() || unwanted(scope, commandOf(entry)) {
			list.DeleteAt(i)
			deleted = true
		} else {
			i++
		}
	}
	return deleted
}

// commandOf gives a handler's line for a POSIX shell.
func commandOf(handler edit.Node) string {
	return cmp.Or(handler.Get("command").Text(), handler.Get("bash").Text())
}

// storedCommands lists the hook commands in a client's settings, whoever wrote them.
func (p *plan) storedCommands(client clients.Name) (stored []string) {
	if client == clients.Other {
		return nil
	}
	doc, err := edit.ParseJSON(p.text(client.HookFile()))
	if err != nil {
		return nil
	}
	for _, entries := range doc.Root().Get("hooks").Items() {
		for _, entry := range entries.Items() {
			for _, handler := range append(entry.Get("hooks").Items(), entry) {
				if command := commandOf(handler); command != "" {
					stored = append(stored, command)
				}
			}
		}
	}
	return stored
}

// isNPMHook recognises a command that only runs one of the npm package's scripts.
func isNPMHook(command string) bool {
	script := strings.TrimRight(command, `"' `)
	return !strings.Contains(command, "&&") && !strings.Contains(command, ";") &&
		slices.ContainsFunc([]string{"find-preguard.mjs", "find-nudge.mjs", "kb-recall.mjs", "kb-elicit.mjs"},
			func(name string) bool { return strings.HasSuffix(script, name) })
}

// settingsFault says why a client will ignore a hook file that we could edit.
func settingsFault(client clients.Name, text string) string {
	doc, err := edit.ParseJSON(text)
	if err != nil {
		return ""
	}
	path := client.HookFile()
	switch {
	case (client == clients.Claude || client == clients.Codex) && !doc.Strict():
		return "Remove the comments and trailing commas from " + path + ": the client ignores the whole file while it has any."
	case doc.Root().Get("disableAllHooks").Text() == "true":
		return "Remove disableAllHooks from " + path + ": no hook runs while it is set."
	}
	for _, key := range doc.Root().Keys() {
		if client == clients.Codex && key != "hooks" && key != "description" {
			return "Remove the key " + key + " from " + path + ": Codex ignores the whole file while it is there."
		}
	}
	return ""
}
