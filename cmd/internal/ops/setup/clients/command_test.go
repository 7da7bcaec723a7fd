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
		Claude.Command(Stop):            true,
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

// On Windows the clients hand the stored lines to PowerShell.
func TestStoredCommandsRunInPowerShell(t *testing.T) {
	pwsh, err := exec.LookPath("pwsh")
	if err != nil {
		t.Skip("PowerShell is not installed")
	}
	for name, c := range map[string]struct{ script, want string }{
		"absent":   {},
		"refusing": {script: "echo 'Unknown command' >&2; exit 2"},
		"ours":     {script: `read -r line; echo "$* $line"`, want: "hook --client copilot --event pre-tool {\"é\":1}\n"},
	} {
		dir := t.TempDir()
		if c.script != "" {
			if err := os.WriteFile(filepath.Join(dir, "coldstart"), []byte("#!/bin/sh\n"+c.script+"\n"), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		lines := map[string]bool{Copilot.Command(PreTool): name != "absent", Copilot.PowerShellCommand(PreTool): true}
		for line, isSilent := range lines {
			var stderr strings.Builder
			cmd := exec.Command(pwsh, "-NoProfile", "-NonInteractive", "-Command", line)
			cmd.Env = []string{"PATH=" + dir, "HOME=" + dir, "DOTNET_ROOT=" + os.Getenv("DOTNET_ROOT"), "LANG=C.UTF-8",
				"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"}
			cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader("{\"é\":1}\n"), &stderr
			if out, err := cmd.Output(); err != nil || string(out) != c.want || isSilent && stderr.Len() > 0 {
				t.Errorf("%s, coldstart %s: %v, printed %q and %q", line, name, err, out, &stderr)
			}
		}
	}
}
