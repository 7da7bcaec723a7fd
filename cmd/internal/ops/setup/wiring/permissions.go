package wiring

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring/edit"
)

const (
	permissionsRole = "permissions"
	codexRules      = ".codex/rules/coldstart.rules"
	geminiPolicy    = ".gemini/policies/coldstart.toml"
	// Gemini CLI stops reading this folder once policyPaths is set, unless the list names it.
	geminiUserPolicies = "~/.gemini/policies"
)

// allow lets the client's agent read and write notes without asking, and says so. Where a
// project cannot do that without harm, it says what the user can do.
func (p *plan) allow(client clients.Name, experience Experience) {
	var changed bool
	switch client {
	case clients.Claude:
		changed = p.editsSettings(client, addClaudeRules)
	case clients.Codex:
		changed = p.generatesRules(codexRules, codexRulesText())
	case clients.Gemini:
		changed = p.generatesRules(geminiPolicy, geminiPolicyText())
		changed = p.editsSettings(client, addGeminiPolicy) || changed
	case clients.Cursor:
		p.advise(cursorAdvice(experience))
	case clients.Copilot:
		p.advise(copilotAdvice(experience))
	}
	if changed {
		p.advise("Once you trust this folder, the agent may use coldstart to read and to write a note without asking. " +
			"These still need your approval: " + strings.Join(clients.ReservedCommands(), ", ") + ".")
	}
}

// disallow takes back what allow added.
func (p *plan) disallow(client clients.Name) {
	switch client {
	case clients.Claude:
		p.editsSettings(client, removeClaudeRules)
	case clients.Codex:
		p.deleteGenerated(codexRules, permissionsRole)
	case clients.Gemini:
		p.deleteGenerated(geminiPolicy, permissionsRole)
		if p.text(geminiPolicy) == "" { // A policy that the user has taken over stays in force.
			p.editsSettings(client, removeGeminiPolicy)
		}
	}
}

// editsSettings edits the permissions in the client's settings, and reports whether that changed them.
func (p *plan) editsSettings(client clients.Name, change func(root edit.Node) error) bool {
	before := p.text(client.HookFile())
	p.editJSON(client.HookFile(), permissionsRole, change)
	return p.text(client.HookFile()) != before
}

// generatesRules writes a file of rules, and reports whether that changed it.
func (p *plan) generatesRules(path, rules string) bool {
	before := p.text(path)
	p.generate(path, permissionsRole, "# "+generatedMark+"\n"+rules)
	return p.text(path) != before
}

// cursorAdvice stands in for a project's allowlist, which would replace the one in the user's settings.
func cursorAdvice(experience Experience) string {
	if experience == MCP {
		return "Cursor: to spare its questions, add coldstart's tools to the MCP allowlist in its settings."
	}
	return "Cursor: to spare its questions, add these to the command allowlist in its settings: " +
		strings.Join(formatEach("coldstart %s", clients.AllowedCommands()), ", ") + "."
}

// copilotAdvice gives flags, as Copilot takes no rules from a project. It allows a program only
// as a whole, but denies by the first words.
func copilotAdvice(experience Experience) string {
	if experience == MCP {
		return "Copilot: to let it write notes without asking, start it with --allow-tool '" + serverName + "'"
	}
	denied := slices.Concat(clients.ReservedCommands(), clients.UnruledCommands())
	return "Copilot: to spare its questions, start it with --allow-tool 'shell(coldstart)' --deny-tool '" +
		strings.Join(formatEach("shell(coldstart %s:*)", denied), ",") + "'"
}

// formatEach puts each item through a format with one verb.
func formatEach(format string, items []string) (formatted []string) {
	for _, item := range items {
		formatted = append(formatted, fmt.Sprintf(format, item))
	}
	return formatted
}

func claudeCommandRules(commands ...string) []string {
	return formatEach("Bash(coldstart %s:*)", commands)
}

// claudeAllowRules are the same for both experiences, since slash commands and hooks name shell commands in either.
func claudeAllowRules() []string {
	tools := formatEach("mcp__"+serverName+"__%s", clients.AllowedTools())
	return append(claudeCommandRules(clients.AllowedCommands()...), tools...)
}

// claudeAskRules win over the allow rules.
func claudeAskRules() []string { return formatEach("Bash(coldstart * %s*)", clients.ReservedFlags()) }

// hasClaudeRules tells our list from the few like rules that a user may have written. The file has no
// room for a mark, and a teammate's clone has no receipt.
func hasClaudeRules(root edit.Node) bool {
	ours := claudeAllowRules()
	return len(absentFrom(root.Get("permissions").Get("allow"), ours)) < len(ours)/2
}

func addClaudeRules(root edit.Node) error {
	wired := hasClaudeRules(root)
	permissions, err := root.Object("permissions")
	if err != nil {
		return err
	}
	if err := addEntries(permissions, "allow", claudeAllowRules(), wired); err != nil {
		return err
	}
	return addEntries(permissions, "ask", claudeAskRules(), wired)
}

func removeClaudeRules(root edit.Node) error {
	if hasClaudeRules(root) {
		removeEntries(root.Get("permissions"), "allow", claudeAllowRules())
		removeEntries(root.Get("permissions"), "ask", claudeAskRules())
		root.Prune("permissions")
	}
	return nil
}

// codexRulesText allows nothing. Codex runs any command inside its sandbox without asking, and an
// allow rule would take the command out of the sandbox.
func codexRulesText() string {
	var text strings.Builder
	text.WriteString("# The other coldstart commands run in the sandbox, without asking.\n")
	for _, command := range clients.ReservedCommands() {
		words := formatEach("%q", strings.Fields("coldstart "+command))
		fmt.Fprintf(&text, "prefix_rule(pattern = [%s], decision = \"prompt\")\n", strings.Join(words, ", "))
	}
	return text.String()
}

// geminiPolicyText is a policy because the setting tools.allowed, once it names a shell command, denies all others.
// The priorities are above Gemini CLI's own rule to ask, and below those of its plan mode and the user's.
func geminiPolicyText() string {
	const policy = `
[[rule]]
toolName = "run_shell_command"
commandPrefix = [
%s]
decision = "allow"
priority = 20

[[rule]]
toolName = "run_shell_command"
commandRegex = "coldstart .*(%s)"
decision = "ask_user"
priority = 21

[[rule]]
mcpName = %q
toolName = [%s]
decision = "allow"
priority = 20
`
	return fmt.Sprintf(policy,
		strings.Join(formatEach("  \"coldstart %s\",\n", clients.AllowedCommands()), ""),
		strings.Join(clients.ReservedFlags(), "|"),
		serverName, strings.Join(formatEach("%q", clients.AllowedTools()), ", "))
}

func hasGeminiPolicy(root edit.Node) bool {
	return lastIndex(root.Get("policyPaths"), geminiPolicy) >= 0
}

// addGeminiPolicy names the policy in the settings, as Gemini CLI does not look for a project's policies by itself.
func addGeminiPolicy(root edit.Node) error {
	return addEntries(root, "policyPaths", []string{geminiUserPolicies, geminiPolicy}, hasGeminiPolicy(root))
}

func removeGeminiPolicy(root edit.Node) error {
	if hasGeminiPolicy(root) {
		removeEntries(root, "policyPaths", []string{geminiUserPolicies, geminiPolicy})
	}
	return nil
}

// addEntries appends to a list of strings. The first time it also appends those that the user
// has there already, so that removing ours leaves theirs.
func addEntries(parent edit.Node, key string, entries []string, wired bool) error {
	list, err := parent.Array(key)
	if err != nil {
		return err
	}
	if wired {
		entries = absentFrom(list, entries)
	}
	for _, entry := range entries {
		list.Push(entry)
	}
	return nil
}

// removeEntries removes the last copy of each entry, and the list if that empties it.
func removeEntries(parent edit.Node, key string, entries []string) {
	list := parent.Get(key)
	for _, entry := range slices.Backward(entries) {
		if i := lastIndex(list, entry); i >= 0 {
			list.DeleteAt(i)
		}
	}
	parent.Prune(key)
}

func absentFrom(list edit.Node, entries []string) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return lastIndex(list, entry) >= 0 })
}

func lastIndex(list edit.Node, entry string) int {
	for i, item := range slices.Backward(list.Items()) {
		if item.Text() == entry {
			return i
		}
	}
	return -1
}
