package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/fixtures/testrepo"
)

func feed(t *testing.T, dir, input string, args ...string) string {
	t.Helper()
	cmd := exec.Command("coldstart", args...)
	cmd.Dir, cmd.Env, cmd.Stdin = dir, append(os.Environ(), testrepo.Env(t.TempDir())...), strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("coldstart %v: %v", args, err)
	}
	return string(out)
}

func TestMCPAnswersFromTheCallersWorktree(t *testing.T) {
	repo := taxRepository(t)
	repo.Run("coldstart", "kb", "add", "src/tax.py", "rate", "-m", "Twenty everywhere.")
	repo.Git("worktree", "add", "-q", ".claude/worktrees/w")
	linked := repo.At(filepath.Join(repo.Dir, ".claude/worktrees/w"))
	linked.Write("src/tax.py", "def rate(region):\n    return 777\n")
	session := connect(t, newClient(), "", repo.Dir, "coldstart", "mcp")

	there := filepath.Join(linked.Dir, "src/tax.py")
	mustAnswer(t, session, "gs", arguments{"file_path": there + ":rate"}, "return 777")
	mustAnswer(t, session, "find", arguments{"query": "rate", "path": linked.Dir}, "return 777")
	mustAnswer(t, session, "kb_lookup", arguments{"path": ".claude/worktrees/w/src/tax.py"}, "[evidence changed")
	mustAnswer(t, session, "kb_lookup", arguments{"path": "src/tax.py"}, "[fresh]")
	both := arguments{"paths": []string{there, filepath.Join(repo.Dir, "src/cart.py")}}
	if text, failed := callTool(t, session, "context", both); !failed || !strings.Contains(text, "several work trees") {
		t.Errorf("paths of two work trees give %s", text)
	}

	const hook = `{"session_id":"s","agent_id":"a","cwd":%q,"tool_name":"mcp__coldstart__find","tool_input":{},"tool_use_id":"toolu_1"}`
	feed(t, linked.Dir, fmt.Sprintf(hook, linked.Dir), "hook", "--client", "claude", "--event", "pre-tool")
	for _, c := range []struct {
		meta mcp.Meta
		want string
	}{
		{mcp.Meta{"claudecode/toolUseId": "toolu_2"}, "return 20"},
		{mcp.Meta{"claudecode/toolUseId": "toolu_1"}, "return 777"},
		{mcp.Meta{"x-codex-turn-metadata": arguments{"workspaces": arguments{linked.Dir: nil}}}, "return 777"},
		{mcp.Meta{"x-codex-turn-metadata": arguments{"workspaces": arguments{taxRepository(t).Dir + "/src": nil}}}, "return 20"},
	} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Meta: c.meta, Name: "find", Arguments: arguments{"query": "rate"}})
		if err != nil || !strings.Contains(result.Content[0].(*mcp.TextContent).Text, c.want) {
			t.Errorf("%v: want %q: %v, %+v", c.meta, c.want, err, result.Content[0])
		}
	}

	spec := arguments{"type": "file-single", "path": there, "summary": "Returns 777."}
	mustAnswer(t, session, "kb_write", arguments{"specs": []arguments{spec}}, `"written":1`)
	if here := repo.Run("coldstart", "kb", "lookup", "src/tax.py"); !strings.Contains(here, "[evidence changed: src/tax.py]: Returns 777.") {
		t.Errorf("in the main tree:\n%s", here)
	}
}

func TestMCPAnswersABatchWithOneArray(t *testing.T) {
	out := feed(t, taxRepository(t).Dir, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
[{"jsonrpc":"2.0","method":"notifications/initialized"}]
[{"jsonrpc":"2.0","id":2,"method":"ping"},7,{"jsonrpc":"2.0","id":"f","method":"tools/call","params":{"name":"find","arguments":{"query":"rate"}}}]
[]
`, "mcp")
	var arrays []string
	for line := range strings.Lines(out) {
		var answers []arguments
		if json.Unmarshal([]byte(line), &answers) == nil && len(answers) == 3 {
			arrays = append(arrays, line)
		}
	}
	if len(arrays) != 1 || strings.Count(out, "\n") != 3 || strings.Count(out, "-32600") != 2 || !strings.Contains(arrays[0], "return 20") {
		t.Errorf("the answers are\n%s", out)
	}
}

func TestMCPObjectSchemasHaveProperties(t *testing.T) {
	list, err := connect(t, newClient(), "", t.TempDir(), "coldstart", "mcp").ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var check func(at string, schema arguments)
	check = func(at string, schema arguments) {
		properties, declared := schema["properties"].(arguments)
		if isArgument := strings.Contains(at, "."); schema["type"] == "object" && (!declared || isArgument && len(properties) == 0) {
			t.Errorf("%s is an object without properties", at)
		}
		for name, property := range properties {
			check(at+"."+name, property.(arguments))
		}
		if items, ok := schema["items"].(arguments); ok {
			check(at+"[]", items)
		}
	}
	for _, tool := range list.Tools {
		check(tool.Name, tool.InputSchema.(arguments))
	}
}
