package wiring

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring/edit"
	"coldstart/gitint"
	"coldstart/notes"
)

func livedIn() files {
	return files{
		".claude/settings.json": `{
    "permissions": {"allow": ["Bash(make:*)"], "n": 1.0e3},
    "hooks": {
        "Stop": [
            {"hooks": [{"type": "command", "command": "make lint && echo '<done>'"}]}
        ]
    },
    "env": {"Z": "\u00e9", "A": "é"}
}
`,
		".codex/hooks.json":               `{"description":"ours","hooks":{"Stop":[{"hooks":[{"type":"command","command":"true"}]}]}}` + "\n",
		".cursor/hooks.json":              "{\n\t\"version\": 1,\n\t\"hooks\": {\n\t\t\"stop\": [{\"command\": \"true\"}] // ours\n\t}\n}\n",
		".gemini/settings.json":           "// team settings\n{\n  \"theme\": \"dark\", // for now\n  /* more later */\n}\n",
		".mcp.json":                       "{\n  \"mcpServers\": {\n    \"db\": {\"command\": \"db\"}\n  }\n}\n",
		".codex/config.toml":              "# ours\nmodel = \"m\"\n\n[mcp_servers.db]\ncommand = \"db\"\n",
		"CLAUDE.md":                       "# Rules\n\nBe brief.\n",
		"AGENTS.md":                       "# Agents\n\nRun make.\n",
		"GEMINI.md":                       "Be brief.\n\n\n",
		".github/copilot-instructions.md": "Be brief.\n",
		".claude/commands/deploy.md":      "Deploy.\n",
		".gitignore":                      "bin/\n",
		".gitattributes":                  "* text=auto\n",
		".git/info/attributes":            "*.png binary\n",
	}
}

func resaved(content files, save func(string) string) files {
	for path, text := range content {
		content[path] = save(text)
	}
	return content
}

func sites() map[string]files {
	return map[string]files{
		"bare":             {},
		"lived in":         livedIn(),
		"CRLF":             resaved(livedIn(), func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }),
		"BOM":              resaved(livedIn(), func(s string) string { return "\ufeff" + s }),
		"no final newline": resaved(livedIn(), func(s string) string { return strings.TrimRight(s, "\n") }),
		"empty files":      resaved(livedIn(), func(string) string { return "" }),
		"blank files":      resaved(livedIn(), func(string) string { return "\n" }),
		"empty containers": {
			".claude/settings.json": `{"hooks": {"Stop": [ ]}}`, ".mcp.json": "{\n  \"mcpServers\": {}\n}\n",
			".codex/hooks.json": "{}", ".cursor/hooks.json": `{"version": 1}`, ".cursor/mcp.json": "{\n}\n",
		},
		"own rules": {
			".claude/settings.json": `{"permissions": {"allow": ["Bash(coldstart find:*)"], "ask": []}}`,
			".gemini/settings.json": `{"policyPaths": ["~/.gemini/policies"]}`,
		},
		"empty folders":       {".claude/": "", ".github/hooks/": "", ".agents/skills/": ""},
		"starter headings":    {"AGENTS.md": "# AGENTS.md\n", "CLAUDE.md": "# Project guidance\n", ".git/hooks/post-merge": "#!/bin/sh\n"},
		"only AGENTS.md":      {"AGENTS.md": "Run make.\n"},
		"own import":          {"AGENTS.md": "Run make.\n", "CLAUDE.md": "@AGENTS.md\n"},
		"own ignore line":     {".gitignore": "a\n.coldstart/\nb\n", ".gitattributes": notes.AttributesLine + "\n"},
		"policies":            {".coldstart/policies.yaml": "rules: []\n"},
		"links":               {"AGENTS.md": "Run make.\n", "CLAUDE.md": "-> AGENTS.md", "GEMINI.md": "-> docs/g.md", "docs/g.md": ""},
		"linked folder":       {"shared/": "", ".claude": "-> shared"},
		"own hooks":           {".git/hooks/post-merge": "#!/bin/bash\nset -e\nexec make", ".git/hooks/post-commit": "#!/usr/bin/env python3\n"},
		"lefthook":            {"lefthook.yml": "post-merge:\n  commands: {}\n"},
		"own generated names": {"coldstart.md": "Our cold start times.\n", "CLAUDE.md": "@coldstart.md\n", ".claude/commands/repair-notes.md": "Mine.\n"},
	}
}

func TestInitIsRepeatableAndComesOutExactly(t *testing.T) {
	for name, content := range sites() {
		for _, shared := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				s, options := newSite(t, content), everything()
				before := s.snapshot()
				options.CommitNotebook, options.DryRun = shared, true
				planned := s.wire(options)
				s.mustBe(before, "after a dry run")

				options.DryRun = false
				if done := s.wire(options); !slices.Equal(done.Changes, planned.Changes) {
					t.Errorf("the dry run gave\n%v, the run\n%v", planned.Changes, done.Changes)
				}
				for _, client := range clients.Names() {
					if got, want := len(slices.DeleteFunc(newPlan(s.repo).storedCommands(client), func(c string) bool { return !clients.IsCommand(c) })), len(client.Hooks()); got != want {
						t.Errorf("%s has %d hooks, want %d", client, got, want)
					}
				}
				wired := s.snapshot()
				if again := s.wire(everything()); len(again.Changes) > 0 {
					t.Errorf("a second init changed %v", again.Changes)
				}
				s.mustBe(wired, "after a second init")
				s.unwire(true)
				s.mustBe(before, "after unwire --purge")
			})
		}
	}
}

// A teammate's clone has no receipt, and must get the same bytes back.
func TestUnwireNeedsNoReceiptForOrdinaryFiles(t *testing.T) {
	for _, name := range []string{"bare", "lived in", "CRLF", "BOM", "no final newline", "only AGENTS.md", "own hooks"} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, sites()[name])
			s.wire(everything())
			if data, err := os.ReadFile(filepath.Join(s.repo.GitDir, notes.LocalDir, receiptName)); err == nil {
				t.Errorf("needed %s", data)
			}
		})
	}
}

func TestCommittedFilesServeEveryClone(t *testing.T) {
	one, other := newSite(t, nil), newSite(t, files{"a.go": "package a\n"})
	one.wire(everything())
	other.wire(everything())
	for path := range strings.Lines(one.Git("ls-files", "--others") + "\n") {
		path = strings.TrimSpace(path)
		other.mustRead(path, one.read(path))
		if strings.HasSuffix(path, ".json") && !json.Valid([]byte(one.read(path))) {
			t.Errorf("%s is not strict JSON", path)
		}
		if strings.HasSuffix(path, ".toml") {
			one.check(edit.DecodeTOML(one.read(path), new(map[string]any)))
		}
		if isGenerated(one.read(path)) && !gitint.IsOurs(path) {
			t.Errorf("%s is generated, yet would be indexed", path)
		}
	}
}

func TestAdditionsFollowTheFilesLineEndings(t *testing.T) {
	s := newSite(t, sites()["CRLF"])
	s.wire(everything())
	for path := range livedIn() {
		if text := s.read(path); !strings.HasPrefix(path, ".git/") && strings.Count(text, "\n") != strings.Count(text, "\r\n") {
			t.Errorf("%s has mixed line endings", path)
		}
	}
	s.mustHold(".claude/settings.json", "\r\n            {\r\n                \"hooks\": [\r\n")

	// git checks our own files out with CRLF too.
	s.Write(guidanceFile, strings.ReplaceAll(s.read(guidanceFile), "\n", "\r\n"))
	if again := s.wire(everything()); len(again.Changes) > 0 {
		t.Errorf("changed %v", again.Changes)
	}
}

func TestBrokenFilesAreLeftAloneAndReported(t *testing.T) {
	broken := files{
		".claude/settings.json": "{\n\"a\": }", ".codex/hooks.json": `{"hooks": []}`, ".cursor/hooks.json": "[]",
		".gemini/settings.json": "\xff\xfe{\x00}\x00", ".codex/config.toml": "a = 1\nb = = 2\n", ".mcp.json": `{"mcpServers": 3}`,
		"AGENTS.md": "<!-- coldstart:start -->\nMine.\n", "CLAUDE.md": "```\nopen\n", "GEMINI.md": "a\rb\r",
	}
	s := newSite(t, broken)
	report := s.wire(everything())
	for path, reason := range (files{
		".claude/settings.json": "not valid JSON: line 2", ".codex/hooks.json": `"hooks" is not an object`,
		".cursor/hooks.json": "not a JSON object", ".gemini/settings.json": "not UTF-8", ".codex/config.toml": "not valid TOML: line 2",
		".mcp.json": `"mcpServers" is not an object`, "AGENTS.md": "has no matching", "CLAUDE.md": "inside a code block", "GEMINI.md": "bare CR",
	}) {
		s.mustSkip(report, path, reason)
	}
	s.mustHold(".github/hooks/coldstart.json", "coldstart hook")
	s.unwire(true)
	for path, text := range broken {
		s.mustRead(path, text)
	}
}

func TestLinksAreFollowedOnlyInsideTheWorkTree(t *testing.T) {
	outside := newSite(t, files{"rules.md": "Mine.\n"})
	before := outside.snapshot()
	s := newSite(t, files{
		"CLAUDE.md": "-> " + outside.Dir + "/rules.md", ".cursor": "-> " + outside.Dir, "AGENTS.md": "-> .git/description",
		".mcp.json": "-> " + outside.Dir + "/absent", "GEMINI.md": "-> docs/rules.md", "docs/rules.md": "Be brief.\n",
		".gitattributes": "-> docs/rules.md",
	})
	report := s.wire(everything())
	s.mustSkip(report, ".gitattributes", "git does not read")
	for _, path := range []string{"CLAUDE.md", ".cursor/hooks.json", "AGENTS.md"} {
		s.mustSkip(report, path, "outside the work tree")
	}
	s.mustSkip(report, ".mcp.json", "leads to nothing")
	s.mustRead("docs/rules.md", "Be brief.\n\n@./coldstart.md\n")
	if !isLink(filepath.Join(s.Dir, "GEMINI.md")) {
		t.Error("GEMINI.md is no longer a link")
	}
	outside.mustBe(before, "after init")
}

func TestGuidanceReachesClaudeOnce(t *testing.T) {
	const mention = "See @coldstart.md one day.\n\n```\n@coldstart.md\n```\n"
	for name, c := range map[string]struct {
		content files
		with    []clients.Name
		want    string
	}{
		"new":                {nil, nil, "@coldstart.md\n"},
		"a mention":          {files{"CLAUDE.md": mention}, nil, mention + "\n@coldstart.md\n"},
		"already imported":   {files{"CLAUDE.md": "@./coldstart.md\nMore.\n"}, nil, "@./coldstart.md\nMore.\n"},
		"beside AGENTS.md":   {files{"AGENTS.md": "Run make.\n"}, nil, agentsBridge + "\n@coldstart.md\n"},
		"through AGENTS.md":  {files{"AGENTS.md": "Run make.\n"}, []clients.Name{clients.Codex}, agentsBridge},
		"AGENTS.md is ours":  {nil, []clients.Name{clients.Codex}, "@coldstart.md\n"},
		"AGENTS.md was lost": {files{"AGENTS.md": "Run make.\n", "CLAUDE.md": "Mine.\n"}, nil, "Mine.\n\n@coldstart.md\n"},
		"a link to AGENTS.md": {
			files{"AGENTS.md": "Run make.\n", "CLAUDE.md": "-> AGENTS.md"}, []clients.Name{clients.Codex},
			"Run make.\n\n" + guidanceBlock().Wrap(cliGuidance),
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, c.content)
			s.wire(only(CLI, append(c.with, clients.Claude)...))
			s.mustRead("CLAUDE.md", c.want)
		})
	}
}

func TestGuidanceGoesWhereCodexReadsIt(t *testing.T) {
	s := newSite(t, files{"AGENTS.md": strings.Repeat("A rule.\n", 5000), "AGENTS.override.md": "Mine.\n"})
	if next := s.wire(only(CLI, clients.Codex)).Next; !strings.Contains(strings.Join(next, "\n"), "first 32 KiB") {
		t.Errorf("no word of the limit in %v", next)
	}
	s.mustHold("AGENTS.override.md", cliGuidance)
}

func TestGuidanceIsShort(t *testing.T) {
	for _, text := range []string{cliGuidance, mcpGuidance} {
		if size := len(cursorHeader + text + markdownMark); size > 2500 {
			t.Errorf("the guidance has %d bytes", size)
		}
	}
}

func TestUnwireKeepsWhatTheUserAddedSince(t *testing.T) {
	s := newSite(t, files{".codex/hooks.json": "{}", "AGENTS.md": "Run make.\n"})
	s.wire(only(MCP, clients.Claude, clients.Codex))
	ours := clients.Codex.Command(clients.Stop)
	s.Write(".codex/hooks.json", `{"hooks":{"Stop":[{"hooks":[{"command":"`+ours+`"},{"command":"make; `+ours+`"}]}]}}`)
	s.Write("AGENTS.md", s.read("AGENTS.md")+"\nLater.\n")
	s.Write("CLAUDE.md", s.read("CLAUDE.md")+"Later.\n")
	s.Write(".codex/config.toml", s.read(".codex/config.toml")+"\n# later\n[tools]\nx = 1\n")
	s.Write(".claude/commands/seed-notes.md", strings.Replace(s.read(".claude/commands/seed-notes.md"), markdownMark, "", 1))
	s.Write(notes.Dir+"/.raw/a.jsonl", "{}\n")

	s.unwire(false)
	s.mustRead(".codex/hooks.json", `{"hooks":{"Stop":[{"hooks":[{"command":"make; `+ours+`"}]}]}}`)
	s.mustRead("AGENTS.md", "Run make.\n\nLater.\n")
	s.mustRead("CLAUDE.md", "@AGENTS.md\nLater.\n")
	s.mustRead(".codex/config.toml", "\n# later\n[tools]\nx = 1\n")
	s.mustHold(".claude/commands/seed-notes.md", "kb seed")
	s.mustRead(notes.Dir+"/.raw/a.jsonl", "{}\n")
	s.mustHold(".gitignore", ignoreEntries)
	s.mustHold(".gitattributes", notes.AttributesLine)
}

func npmWiring() files {
	const hook = `{"type": "command", "command": "node \"/opt/lib/@cstart/coldstart/hooks/kb-elicit.mjs\""}`
	return files{
		".claude/settings.json":             `{"hooks": {"Stop": [{"hooks": [` + hook + `, {"command": "make lint"}]}], "SubagentStop": [{"hooks": [` + hook + `]}]}}`,
		".cursor/hooks.json":                `{"hooks": {"stop": [{"command": "node \"/opt/lib/hooks/cursor-kb-elicit.mjs\""}]}, "version": 1}`,
		".mcp.json":                         `{"mcpServers": {"coldstart": {"command": "npx", "args": ["-y", "coldstart-mcp", "--root", "/opt/repo"]}}}`,
		".codex/hooks.json":                 `{"hooks": {"Stop": [{"hooks": [` + hook + `]}]}}`,
		".codex/config.toml":                "[mcp_servers.coldstart]\ncommand = \"node\"\nargs = [\"/opt/lib/dist/index.js\"]\n",
		"coldstart.md":                      "# coldstart — from /opt\n",
		".cursor/rules/coldstart.mdc":       "---\nalwaysApply: true\n---\n\n# coldstart — from /opt\n",
		"CLAUDE.md":                         "# Project guidance\n\n@coldstart.md\n",
		"AGENTS.md":                         "# AGENTS.md\n\n<!-- coldstart:start -->\n/opt\n<!-- coldstart:end -->\n",
		".claude/commands/capture-notes.md": "!`node \"/opt/lib/hooks/kb-elicit.mjs\" --manual`\n",
		".claude/commands/repair-notes.md":  "/opt/coldstart kb repair --root .\n",
	}
}

func TestReplacesTheNPMPackagesWiringForEveryClient(t *testing.T) {
	for _, experience := range []Experience{CLI, MCP} {
		s := newSite(t, npmWiring())
		if report := s.wire(only(experience, clients.Claude)); len(report.Skipped) > 0 {
			t.Errorf("skipped %v", report.Skipped)
		}
		for path := range npmWiring() {
			if strings.Contains(s.read(path), "/opt") {
				t.Errorf("%s: %s is still\n%s", experience, path, s.read(path))
			}
		}
		s.mustHold(".claude/settings.json", "make lint")
		s.mustHold(".cursor/hooks.json", clients.Cursor.Command(clients.Stop))
		if hasServer := strings.Contains(s.read(".mcp.json"), `"coldstart"`); hasServer != (experience == MCP) {
			t.Errorf("%s: .mcp.json is %s", experience, s.read(".mcp.json"))
		}
	}
}

func TestUnwireRemovesTheNPMPackagesWiring(t *testing.T) {
	s := newSite(t, npmWiring())
	s.unwire(false)
	if left := s.Git("ls-files", "--others"); left != ".claude/settings.json" {
		t.Errorf("left %s", left)
	}
	s.mustRead(".claude/settings.json", `{"hooks": {"Stop": [{"hooks": [{"command": "make lint"}]}]}}`)
}

func TestAnOwnServerEntryIsKept(t *testing.T) {
	const entry = `{"mcpServers": {"coldstart": {"command": "docker", "args": ["run", "coldstart"]}}}`
	s := newSite(t, files{".mcp.json": entry})
	s.wire(everything())
	s.mustRead(".mcp.json", entry)
	s.unwire(true)
	s.mustRead(".mcp.json", entry)
}

// Codex withdraws its approval of a hook that moves or changes.
func TestCurrentHooksStayAsTheyAreAndOlderOnesAreReplaced(t *testing.T) {
	stop := `"Stop":[{"hooks":[{"command":"` + clients.Codex.Command(clients.Stop) + `","timeout":99}]},{"hooks":[{"command":"mine"}]}]`
	older := `"PreToolUse":[{"matcher":"Older","hooks":[{"command":"` + clients.Codex.Command(clients.PreTool) + `"}]}]`
	s := newSite(t, files{".codex/hooks.json": `{"hooks":{` + stop + "," + older + `}}`})
	s.wire(only(CLI, clients.Codex))
	s.mustHold(".codex/hooks.json", `{"hooks":{`+stop+`,"PreToolUse":[{"matcher":"Bash|`)
}

func TestSharing(t *testing.T) {
	s := newSite(t, files{".coldstart/policies.yaml": "rules: []\n"})
	visible := func() string { return s.Git("ls-files", "--others", "--exclude-standard", ".coldstart") }
	if SharingChosen(s.repo) {
		t.Error("chosen before any init")
	}
	s.wire(Options{})
	if got := visible(); got != ".coldstart/policies.yaml" || !SharingChosen(s.repo) {
		t.Errorf("a private notebook shows %q", got)
	}
	s.wire(Options{CommitNotebook: true})
	s.wire(Options{})
	s.Write(".coldstart/.coldstartignore", "docs/\n")
	if got := visible(); !strings.Contains(got, "okf.yaml") || strings.Contains(got, ".coldstartignore") {
		t.Errorf("a shared notebook shows %q", got)
	}
	s.Write(".git/info/exclude", ".cold*\n")
	if next := s.wire(Options{CommitNotebook: true}).Next; !strings.Contains(strings.Join(next, "\n"), ".git/info/exclude:1:.cold*") {
		t.Errorf("the rule that hides it is not named: %v", next)
	}
}

func TestALinkedWorktreeSetsUpTheClonesPrivateNotebook(t *testing.T) {
	main := newSite(t, nil)
	main.Commit("one")
	linked := &site{Repo: main.At(filepath.Join(t.TempDir(), "linked")), t: t}
	main.Git("worktree", "add", "-q", linked.Dir)
	var err error
	linked.repo, err = gitint.Open(linked.Dir)
	main.check(err)
	before := main.snapshot()

	linked.wire(Options{})
	if !notes.HasPrivateNotebook(main.repo) {
		t.Error("the main worktree has no notebook")
	}
	if status := main.Git("status", "--porcelain"); status != "" || exists(linked.Dir+"/"+notes.Dir) {
		t.Errorf("the main worktree shows %q, or the linked one has a notebook", status)
	}
	linked.unwire(true)
	main.mustBe(before, "after unwire --purge")
}
