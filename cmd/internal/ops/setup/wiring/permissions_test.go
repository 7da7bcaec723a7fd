package wiring

import (
	"strings"
	"testing"

	"coldstart/cmd/internal/ops/setup/clients"
)

func TestNoFileAllowsWhatIsThePersons(t *testing.T) {
	s := newSite(t, nil)
	s.wire(everything())
	s.mustHold(".claude/settings.json", `"Bash(coldstart find:*)"`)
	s.mustHold(geminiPolicy, `"coldstart kb add"`)
	paths := []string{".claude/settings.json", geminiPolicy}
	for _, c := range commands() {
		paths = append(paths, c.file(clients.Claude))
	}
	for _, command := range []string{"kb commit", "kb review", "kb forget", "kb share", "unwire", "init"} {
		s.mustHold(codexRules, `"`+strings.ReplaceAll(command, " ", `", "`)+`"], decision = "prompt"`)
		for _, path := range paths {
			for _, rule := range []string{"(coldstart " + command, `"coldstart ` + command, "coldstart kb:", "coldstart:"} {
				if strings.Contains(s.read(path), rule) {
					t.Errorf("%s holds %s", path, rule)
				}
			}
		}
	}
}

// The user's rules are the same as some of ours, and the clone that unwires has no receipt.
func TestUnwireKeepsTheUsersOwnRules(t *testing.T) {
	const claude, gemini = ".claude/settings.json", ".gemini/settings.json"
	own := files{
		claude: `{"permissions":{"allow":["Bash(coldstart find:*)","mcp__coldstart__gs"],"deny":["Bash(coldstart eval:*)"]}}`,
		gemini: `{"policyPaths":["~/.gemini/policies","team.toml"]}`,
	}
	s := newSite(t, own)
	s.unwire(false)
	s.wire(only(MCP, clients.Claude, clients.Gemini))
	s.wire(only(CLI, clients.Claude, clients.Gemini))

	addRule := strings.NewReplacer(`"allow":[`, `"allow":["Bash(make)",`).Replace
	clone := newSite(t, files{claude: addRule(s.read(claude)), gemini: s.read(gemini), geminiPolicy: s.read(geminiPolicy)})
	clone.unwire(false)
	clone.mustRead(claude, addRule(own[claude]))
	clone.mustRead(gemini, own[gemini])
	clone.mustRead(geminiPolicy, "")
}

func TestWiringWithoutRulesGetsThemAtTheNextInit(t *testing.T) {
	for _, client := range []clients.Name{clients.Claude, clients.Codex, clients.Gemini} {
		s := newSite(t, nil)
		s.fakeBinary(workingBinary)
		s.wire(only(CLI, client))
		p := newPlan(s.repo)
		p.disallow(client)
		p.apply(false)
		if got := findings(s); !strings.Contains(got, "fault "+string(client)+": its permission rules") {
			t.Errorf("doctor says\n%s", got)
		}

		next := strings.Join(s.wire(only(CLI, client)).Next, "\n")
		if got := findings(s); got != "" || !strings.Contains(next, "without asking") {
			t.Errorf("%s: init says\n%s\nand doctor\n%s", client, next, got)
		}
	}
}

func TestAPolicyThatTheUserTookOverStaysInForce(t *testing.T) {
	s := newSite(t, nil)
	s.wire(only(CLI, clients.Gemini))
	s.Write(geminiPolicy, strings.Replace(s.read(geminiPolicy), generatedMark, "", 1))
	s.unwire(false)
	s.mustHold(geminiPolicy, "coldstart find")
	s.mustHold(".gemini/settings.json", geminiPolicy)
}

func TestInitSaysWhatToDoWhereAProjectCannotAllow(t *testing.T) {
	for client, want := range map[clients.Name]string{
		clients.Cursor: "coldstart find, coldstart gs", clients.Copilot: "--deny-tool 'shell(coldstart kb commit:*)",
	} {
		next := strings.Join(newSite(t, nil).wire(only(CLI, client)).Next, "\n")
		if !strings.Contains(next, want) || strings.Contains(next, "without asking") {
			t.Errorf("%s: init says\n%s", client, next)
		}
	}
}
