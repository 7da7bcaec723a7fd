package hooks_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"coldstart/cmd/internal/cli"
	"coldstart/fixtures/testrepo"
)

// TestMain puts this binary on PATH as coldstart, so that each hook is a process, as it is for a client.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"coldstart": func() { os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr)) }})
}

type object = map[string]any

// talk is one agent of one conversation, which sends Claude Code's payloads.
type talk struct {
	*testrepo.Repo
	t      *testing.T
	client string
	common object
	env    []string
}

func source(name, result string) string {
	return "package shop\n\nfunc " + name + "() int {\n\treturn " + result + "\n}\n"
}

// newTalk starts in a repository with the files a.go to f.go, which declare A to F.
func newTalk(t *testing.T) *talk {
	t.Parallel()
	repo := testrepo.New(t)
	for _, name := range strings.Fields("a b c d e f") {
		repo.Write(name+".go", source(strings.ToUpper(name), "1"))
	}
	repo.Commit("Start")
	env := append(testrepo.Env(t.TempDir()), "PATH="+os.Getenv("PATH"), "TMPDIR="+t.TempDir())
	return &talk{repo, t, "claude", object{"session_id": "one", "cwd": repo.Dir}, env}
}

// with is the same repository, with other fields in each payload.
func (k *talk) with(fields object) *talk {
	other := *k
	other.common = maps.Clone(k.common)
	maps.Copy(other.common, fields)
	return &other
}

// coldstart runs a command that must succeed.
func (k *talk) coldstart(input string, args ...string) string {
	k.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command("coldstart", args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = k.Dir, k.env, strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil || args[0] == "hook" && stderr.Len() > 0 {
		k.t.Errorf("coldstart %v: %v\n%s%s", args, err, out, &stderr)
	}
	return string(out)
}

// send gives the text of the hook's answer, after "DENY " if it turns a call back.
func (k *talk) send(event string, fields object) string {
	k.t.Helper()
	input, _ := json.Marshal(k.with(fields).common)
	out := k.coldstart(string(input), "hook", "--client", k.client, "--event", event)
	if out == "" {
		return ""
	}
	var answer struct {
		Reason, AdditionalContext string
		HookSpecificOutput        struct{ AdditionalContext, PermissionDecisionReason string }
	}
	if err := json.Unmarshal([]byte(out), &answer); err != nil {
		k.t.Errorf("%v in %s", err, out)
	}
	if reason := answer.HookSpecificOutput.PermissionDecisionReason; reason != "" {
		return "DENY " + reason
	}
	return answer.Reason + answer.AdditionalContext + answer.HookSpecificOutput.AdditionalContext
}

func (k *talk) prompt(text string) string { return k.send("prompt", object{"prompt": text}) }
func (k *talk) stop() string              { return k.send("stop", nil) }
func (k *talk) compact() string           { return k.send("session-start", object{"source": "compact"}) }
func (k *talk) worklist(args ...string) string {
	return k.coldstart("", append([]string{"kb", "worklist"}, args...)...)
}

func (k *talk) fileTool(name, path string) object {
	if !filepath.IsAbs(path) {
		path = filepath.Join(k.Dir, path)
	}
	return object{"tool_name": name, "tool_input": object{"file_path": path}}
}

func bash(command string) object {
	return object{"tool_name": "Bash", "tool_input": object{"command": command}}
}

func (k *talk) read(path string) string     { return k.send("post-tool", k.fileTool("Read", path)) }
func (k *talk) tryEdit(path string) string  { return k.send("pre-tool", k.fileTool("Edit", path)) }
func (k *talk) ran(command string) string   { return k.send("post-tool", bash(command)) }
func (k *talk) toRun(command string) string { return k.send("pre-tool", bash(command)) }

// edit changes what the function of each file returns, and gives what the hooks said after that.
func (k *talk) edit(result string, paths ...string) (said string) {
	for _, path := range paths {
		k.Write(path, source(strings.ToUpper(filepath.Base(path)[:1]), result))
		said += k.send("post-tool", k.fileTool("Edit", path))
	}
	return said
}

func (k *talk) failures() string {
	log, _ := os.ReadFile(filepath.Join(k.Dir, ".git/coldstart-local/hook-failures.log"))
	return string(log)
}

// says fails unless the text has each part, and lacks each that begins with "!".
func (k *talk) says(text string, parts ...string) {
	k.t.Helper()
	for _, part := range parts {
		if wanted, absent := strings.CutPrefix(part, "!"); strings.Contains(text, wanted) == absent {
			k.t.Errorf("want %q in:\n%s\n%s", part, text, k.failures())
		}
	}
}

func (k *talk) silent(texts ...string) {
	k.t.Helper()
	for i, text := range texts {
		if text != "" {
			k.t.Errorf("answer %d should be empty:\n%s", i+1, text)
		}
	}
}

func (k *talk) fits(text string, limit int) {
	k.t.Helper()
	if k.t.Logf("%d bytes:\n%s", len(text), text); len(text) > limit || text == "" {
		k.t.Errorf("%d bytes, and the limit is %d", len(text), limit)
	}
}
