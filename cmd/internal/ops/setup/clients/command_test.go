package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestStoredCommandsAreHarmless(t *testing.T) {
	refusing := t.TempDir()
	script := "#!/bin/sh\necho 'Unknown command' >&2\nexit 2\n"
	if err := os.WriteFile(filepath.Join(refusing, "coldstart"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{t.TempDir(), refusing} {
		for _, client := range Names() {
			for _, hook := range client.Hooks() {
				line := client.Command(hook.Event)
				sh := exec.Command("/bin/sh", "-c", line)
				sh.Env = []string{"PATH=" + path}
				if out, err := sh.CombinedOutput(); err != nil || len(out) > 0 {
					t.Errorf("%s: %v, printed %q", line, err, out)
				}
				if strings.Contains(line, "//") || strings.Contains(line, "/*") {
					t.Errorf("%s: Cursor would cut this as a comment", line)
				}
			}
		}
	}
}

func TestIsCommand(t *testing.T) {
	ours := Codex.Command(SubagentStop)
	for line, want := range map[string]bool{
		ours:                            true,
		"make lint && " + ours:          false,
		ours + "; make lint":            false,
		ours + "; " + ours:              false,
		"coldstart hook --client codex": false,
	} {
		if IsCommand(line) != want {
			t.Errorf("IsCommand(%q) = %v", line, !want)
		}
	}
}
