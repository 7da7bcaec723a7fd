package wiring

import (
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
)

// command is a slash command, or a skill where a client has no such thing. It
// only says what to run: the instructions come from the binary, so they match
// its version and the file never has to change.
type command struct {
	name, description string
	run               string
	then              string
}

func commands() []command {
	return []command{
		{
			"capture-notes", "Write notes on what this conversation learned about the code", clients.CaptureCommand,
			"It lists the files that you edited or read, and says how to write notes on them. Write what the next reader " +
				"could not get from a glance at the code, and nothing that you did not check. " +
				"End with one line on what you wrote.",
		},
		{
			"repair-notes", "Complete the notes that lack aliases, symbols, steps or search terms", "coldstart kb repair",
			"It lists incomplete notes, each with its fix. Read the anchored code before you fill a gap, and write the fixes " +
				"in one batch. If it lists nothing, say so and stop.",
		},
		{
			"repair-aliases", "Review the words by which notes are found", "coldstart kb repair-aliases",
			"It lists a page of notes with their aliases. Keep the names that someone would search for, retract those that " +
				"no longer fit the code, and go on with the next page until none is left.",
		},
		{
			"seed-notes", "Write first notes on the most changed and most used code that has none", "coldstart kb seed",
			"It lists the files and folders where a note would help most. Work from the top: read the code, then write what " +
				"it is for and what is easy to get wrong. Skip any where you have nothing to add to the obvious.",
		},
	}
}

func (c command) file(client clients.Name) string {
	switch client {
	case clients.Codex:
		return ".agents/skills/" + c.name + "/SKILL.md"
	case clients.Copilot:
		return ".github/skills/" + c.name + "/SKILL.md"
	case clients.Gemini:
		return ".gemini/commands/" + c.name + ".toml"
	}
	return "." + string(client) + "/commands/" + c.name + ".md"
}

func (c command) render(client clients.Name) string {
	body := fmt.Sprintf("Run `%s`. %s\n", c.run, c.then)
	switch client {
	case clients.Claude:
		// Claude Code runs a !`command` itself, which saves the model a turn.
		run := c.run
		if run == clients.CaptureCommand {
			run += ` --session "${CLAUDE_SESSION_ID}"`
		}
		// A failure would end the command before the model reads why, as in a clone that has no notebook yet.
		run += " 2>&1 || true"
		allowed := claudeCommandRules(strings.TrimPrefix(c.run, "coldstart "), "kb write")
		return fmt.Sprintf("---\ndescription: %s\nallowed-tools: %s\n---\n"+
			"%s\n!`%s`\n\nThat is the output of `%s`. %s\n",
			c.description, strings.Join(allowed, ", "), markdownMark, run, c.run, c.then)
	case clients.Codex, clients.Copilot:
		return fmt.Sprintf("---\nname: %s\ndescription: %s. Use only when asked.\n---\n%s\n%s",
			c.name, c.description, markdownMark, body)
	case clients.Gemini:
		return fmt.Sprintf("# %s\ndescription = %q\nprompt = '''\n%s'''\n", generatedMark, c.description, body)
	}
	return body + "\n" + markdownMark
}
