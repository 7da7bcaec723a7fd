package wiring

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"coldstart/cmd/internal/ops/setup/clients"
)

const workingBinary = `[ "$1" = --version ] && echo 3.0.0 || echo "` + clients.ProbeReply + `"`

func findings(s *site) string {
	var text strings.Builder
	for _, c := range slices.DeleteFunc(Diagnose(s.repo, "3.0.0"), func(c Check) bool { return c.Status == OK }) {
		fmt.Fprintf(&text, "%s %s: %s => %s\n", c.Status, c.Name, c.Detail, c.Fix)
	}
	return text.String()
}

func TestDoctorNamesEachFaultAndItsFix(t *testing.T) {
	remove := func(path string) func(*site) {
		return func(s *site) { s.check(os.Remove(filepath.Join(s.Dir, path))) }
	}
	replace := func(path, old, new string) func(*site) {
		return func(s *site) { s.Write(path, strings.Replace(s.read(path), old, new, 1)) }
	}
	for want, spoil := range map[string]func(*site){
		"fault claude: missing or out of date: .claude/settings.json => coldstart init --client claude --experience mcp": remove(".claude/settings.json"),
		"fault gemini: missing or out of date: GEMINI.md => coldstart init --client gemini --experience cli":             remove("GEMINI.md"),
		"fault codex: missing or out of date: .codex/config.toml => coldstart init --client codex --experience mcp":      remove(".codex/config.toml"),
		"fault git hooks: missing or out of date: .git/hooks/post-merge => coldstart kb init":                            remove(".git/hooks/post-merge"),
		"fault claude: its permission rules":                        replace(".claude/settings.json", "Bash(coldstart find:*)", "Bash(make)"),
		"fault codex: its permission rules":                         remove(codexRules),
		"fault gemini: its permission rules":                        replace(".gemini/settings.json", geminiPolicy, "other.toml"),
		"fault merge driver: half registered":                       func(s *site) { s.Git("config", "--remove-section", "merge.coldstart") },
		"fault merge driver: .gitattributes lacks":                  remove(".gitattributes"),
		"fault claude: .claude/settings.json: not valid JSON":       replace(".claude/settings.json", "{", ""),
		"its hooks are ignored => Remove the comments":              replace(".claude/settings.json", "{", "{ // mine"),
		"its hooks are ignored => Remove disableAllHooks":           replace(".claude/settings.json", "{", `{"disableAllHooks": true,`),
		"its hooks are ignored => Remove the key $schema":           replace(".codex/hooks.json", "{", `{"$schema": "",`),
		".cursor/hooks.json still runs the npm package's hooks":     func(s *site) { s.Write(".cursor/hooks.json", npmWiring()[".cursor/hooks.json"]) },
		`whose version is "2.3.5"`:                                  func(s *site) { s.fakeBinary("echo 2.3.5") },
		"fault codex: no answer from: coldstart hook":               func(s *site) { s.fakeBinary(`[ "$1" = --version ] && echo 3.0.0`) },
		"note hook log: 4 logged\nsecond\nthird\nfourth => no turn": func(s *site) { s.Write(".git/coldstart-local/"+clients.FailureLog, "first\nsecond\nthird\nfourth\n") },
	} {
		s := newSite(t, nil)
		s.fakeBinary(workingBinary)
		s.wire(only(MCP, clients.Claude, clients.Codex))
		s.wire(only(CLI, clients.Gemini))
		if got := findings(s); got != "" {
			t.Fatalf("a fresh init has faults:\n%s", got)
		}
		spoil(s)
		before := s.snapshot()
		if got := findings(s); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
		s.mustBe(before, "after doctor")
	}
}

func TestDoctorRunsOnlyOurExactCommands(t *testing.T) {
	s := newSite(t, nil)
	s.fakeBinary(workingBinary)
	s.wire(only(CLI, clients.Claude))
	stop := clients.Claude.Command(clients.Stop)
	s.Write(".claude/settings.json", strings.Replace(s.read(".claude/settings.json"), stop, stop+"; touch ran", 1))
	if got := findings(s); !strings.Contains(got, "not run, because init did not write it") || exists(s.Dir+"/ran") {
		t.Errorf("ran a command that is not ours, or did not say so:\n%s", got)
	}
}

func TestDoctorCallsAnEarlierReleasesHookOutOfDate(t *testing.T) {
	s := newSite(t, nil)
	s.fakeBinary(workingBinary)
	s.wire(only(CLI, clients.Claude))
	const earlier = "coldstart hook --client claude --event stop 2>/dev/null || true"
	s.Write(".claude/settings.json", strings.Replace(s.read(".claude/settings.json"), clients.Claude.Command(clients.Stop), earlier, 1))
	if got := findings(s); !strings.Contains(got, "out of date") || strings.Contains(got, "init did not write it") {
		t.Errorf("want only that it is out of date:\n%s", got)
	}
}
