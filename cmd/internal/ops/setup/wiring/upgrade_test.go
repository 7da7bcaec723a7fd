package wiring

import (
	"strings"
	"testing"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring/edit"
)

func TestHooksOfAnEarlierReleaseAreReplacedOrRemoved(t *testing.T) {
	line := func(client string) string {
		return `"command":"coldstart hook --client ` + client + ` --event stop 2>/dev/null || true"`
	}
	for client, stored := range map[clients.Name]string{
		clients.Claude:  `{"hooks":{"Stop":[{"hooks":[{"type":"command",` + line("claude") + `,"timeout":10}]}]}}`,
		clients.Gemini:  `{"hooks":{"AfterAgent":[{"hooks":[{"type":"command",` + line("gemini") + `,"timeout":10000}]}]}}`,
		clients.Cursor:  `{"version":1,"hooks":{"stop":[{` + line("cursor") + `,"timeout":10}]}}`,
		clients.Copilot: `{"version":1,"hooks":{"agentStop":[{"type":"command",` + line("copilot") + `,"timeoutSec":10}]}}`,
	} {
		with := func(text string, wanted []clients.Hook) string {
			doc, err := edit.ParseJSON(text)
			if err != nil || setHooks(doc.Root(), client, wanted) != nil {
				t.Fatalf("%s: cannot edit %s", client, text)
			}
			return doc.String()
		}
		upgraded := with(stored, client.Hooks())
		if strings.Contains(upgraded, "|| true") || strings.Count(upgraded, client.Command(clients.Stop)) != 1 {
			t.Errorf("%s is upgraded to %s", client, upgraded)
		}
		for _, text := range []string{stored, upgraded} {
			if left := with(text, nil); strings.TrimSpace(left) != "{}" {
				t.Errorf("%s is left with %s", client, left)
			}
		}
	}
}
