package wiring

import (
	"cmp"
	_ "embed"
	"errors"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring/edit"
)

var (
	//go:embed text/guidance-cli.md
	cliGuidance string
	//go:embed text/guidance-mcp.md
	mcpGuidance string
)

const (
	guidanceFile = "coldstart.md"
	guidanceRole = "guidance"
	cursorRule   = ".cursor/rules/coldstart.mdc"
	cursorHeader = "---\ndescription: Finding code and notes with coldstart\nalwaysApply: true\n---\n\n"
	copilotRules = ".github/copilot-instructions.md"
	agentsFile   = "AGENTS.md"
	// Codex reads this one in place of AGENTS.md.
	agentsOverride = "AGENTS.override.md"
	codexReads     = 32 << 10

	// generatedMark is in every file that is wholly ours.
	generatedMark = clients.GeneratedMark
	markdownMark  = "<!-- " + generatedMark + " -->\n"

	// agentsBridge starts a CLAUDE.md that we create beside an AGENTS.md.
	agentsBridge = "<!-- coldstart: Claude Code skips AGENTS.md once this file exists. -->\n@AGENTS.md\n"
)

// GuidanceSize is the most bytes of guidance that a conversation loads.
func GuidanceSize() int { return max(len(cliGuidance), len(mcpGuidance)) }

// The npm package uses the same markers, so each program replaces the other's block.
func guidanceBlock() edit.Block {
	return edit.Block{Start: "<!-- coldstart:start -->", End: "<!-- coldstart:end -->", Markdown: true}
}

// guidance is the text that belongs in a file.
func (p *plan) guidance(path string, experience Experience) string {
	for _, text := range []string{cliGuidance, mcpGuidance} {
		if p.eitherGuidance && strings.Contains(edit.Plain(p.text(path)), text) {
			return text
		}
	}
	if experience == MCP {
		return mcpGuidance
	}
	return cliGuidance
}

// guidesToMCP reports whether the client is told to use the MCP tools.
func (p *plan) guidesToMCP(client clients.Name) bool {
	path := guidanceFile
	switch client {
	case clients.Codex:
		path = agentsFile
	case clients.Cursor:
		path = cursorRule
	case clients.Copilot:
		path = copilotRules
	}
	return strings.Contains(edit.Plain(p.text(path)), mcpGuidance)
}

func (p *plan) wireGuidance(chosen []clients.Name, experience Experience) {
	has := func(client clients.Name) bool { return slices.Contains(chosen, client) }
	setBlock := func(path string) {
		p.edit(path, guidanceRole, func(text string) (string, error) {
			return guidanceBlock().Set(text, p.guidance(path, experience))
		})
	}
	theirAgents, _ := withoutBlock(p.text(agentsFile))
	if has(clients.Codex) {
		setBlock(agentsFile)
		if strings.Index(p.text(agentsFile), guidanceBlock().End) > codexReads {
			p.advise("Codex reads only the first 32 KiB of AGENTS.md: " +
				"move coldstart's block up, or raise project_doc_max_bytes.")
		}
		if p.text(agentsOverride) != "" {
			setBlock(agentsOverride)
		}
	}
	// Copilot reads AGENTS.md too, and should not pay for the text twice.
	if has(clients.Copilot) && !hasBlock(p.text(copilotRules)) && hasBlock(p.text(agentsFile)) {
		setBlock(agentsFile)
	} else if has(clients.Copilot) {
		setBlock(copilotRules)
	}
	if has(clients.Cursor) {
		p.generate(cursorRule, guidanceRole, cursorHeader+p.guidance(cursorRule, experience)+markdownMark)
	}

	if !has(clients.Claude) && !has(clients.Gemini) && !has(clients.Other) {
		return
	}
	written := p.generate(guidanceFile, guidanceRole, p.guidance(guidanceFile, experience)+markdownMark)
	if !written {
		return
	}
	if has(clients.Claude) {
		start := ""
		if (theirAgents != "" || isLink(p.repo.Abs(agentsFile))) && !exists(p.repo.Abs("CLAUDE.md")) {
			start = agentsBridge
		}
		p.addImport("CLAUDE.md", "@"+guidanceFile, start)
	}
	if has(clients.Gemini) {
		p.addImport("GEMINI.md", "@./"+guidanceFile, "")
	}
}

func hasBlock(text string) bool {
	from, _, _ := guidanceBlock().Find(edit.Split(text))
	return from >= 0
}

// importLine finds a line that does nothing but import the file. A mention in a
// sentence or in a code block does not count.
func importLine(l *edit.Lines, file string) int {
	return max(l.IndexInMarkdown("@"+file, 0), l.IndexInMarkdown("@./"+file, 0))
}

// addImport makes a rule file load the guidance, unless it already gets the
// text as, or through, AGENTS.md. A new file begins with start.
func (p *plan) addImport(path, line, start string) {
	p.edit(path, "imports the guidance", func(text string) (string, error) {
		l := edit.Split(cmp.Or(text, start))
		viaAgentsFile := importLine(l, agentsFile) >= 0 && hasBlock(p.text(agentsFile))
		if importLine(l, guidanceFile) >= 0 || hasBlock(text) || viaAgentsFile {
			return l.String(), nil
		}
		l.AppendParagraph(line)
		if importLine(l, guidanceFile) < 0 {
			return "", errors.New("it ends inside a code block")
		}
		return l.String(), nil
	})
}

func (p *plan) unwireGuidance() {
	// The import of a coldstart.md that the user has taken over is the user's too.
	if text := p.text(guidanceFile); text == "" || isGenerated(text) {
		for _, path := range []string{"CLAUDE.md", "GEMINI.md"} {
			p.edit(path, "imports the guidance", withoutImport)
		}
	}
	for _, path := range []string{agentsFile, agentsOverride, copilotRules} {
		p.edit(path, guidanceRole, withoutBlock)
	}
	p.deleteGenerated(guidanceFile, guidanceRole)
	p.deleteGenerated(cursorRule, guidanceRole)
}

func withoutImport(text string) (string, error) {
	l := edit.Split(text)
	for i := importLine(l, guidanceFile); i >= 0; i = importLine(l, guidanceFile) {
		l.DeleteParagraph(i, i+1)
	}
	if edit.Plain(l.String()) == agentsBridge {
		return "", nil
	}
	// A file that the user has added to still needs the import of AGENTS.md.
	comment, _, _ := strings.Cut(agentsBridge, "\n")
	l.DeleteAll(comment)
	return dropStarter(text, l.String(), "# Project guidance"), nil
}

func withoutBlock(text string) (string, error) {
	rest, err := guidanceBlock().Remove(text)
	return dropStarter(text, rest, "# AGENTS.md"), err
}

// dropStarter gives nothing if a removal left only the heading with which the
// npm package starts a new file.
func dropStarter(text, rest, heading string) string {
	if rest != text && strings.TrimSpace(edit.Plain(rest)) == heading {
		return ""
	}
	return rest
}

// isGenerated recognises a file that we or the npm package wrote whole.
func isGenerated(text string) bool {
	marks := []string{generatedMark, `kb-elicit.mjs" --manual`, "kb repair --root .", "kb repair-aliases --root ."}
	isMarked := slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
	return isMarked || strings.Contains("\n"+edit.Plain(text), "\n# coldstart — ")
}

// generate writes a file that is wholly ours, and reports whether it could.
func (p *plan) generate(path, purpose, content string) bool {
	return nil != p.edit(path, purpose, func(text string) (string, error) {
		if text != "" && !isGenerated(text) {
			return "", errors.New(notOurs)
		}
		l := edit.Split(text)
		l.Replace(0, l.Len(), content)
		return l.String(), nil
	})
}

const notOurs = "it is your own file; rename it to get coldstart's"

func (p *plan) deleteGenerated(path, purpose string) {
	if isGenerated(p.text(path)) {
		p.edit(path, purpose, func(string) (string, error) { return "", nil })
	}
}
