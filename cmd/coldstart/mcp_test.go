//lint:file-ignore SA1019 Clients still rely on roots.

package main

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"coldstart/fixtures/testrepo"
)

type arguments = map[string]any

func taxRepository(t *testing.T) *testrepo.Repo {
	repo := testrepo.New(t)
	repo.Write("src/tax.py", "def rate(region):\n    return 20\n")
	repo.Write("src/cart.py", "from src.tax import rate\n\ndef total(n):\n    return n * rate('eu')\n")
	repo.Commit("Add the cart")
	return repo
}

// connect starts a real server in dir, and speaks to it in one version of the protocol.
func connect(t *testing.T, client *mcp.Client, protocol, dir, program string, args ...string) *mcp.ClientSession {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), testrepo.Env(t.TempDir())...)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end by itself when its input closed: %v", err)
		}
	})
	return session
}

func newClient() *mcp.Client { return mcp.NewClient(&mcp.Implementation{Name: "test"}, nil) }

func callTool(t *testing.T, session *mcp.ClientSession, name string, given arguments) (text string, failed bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: given})
	if err != nil || len(result.Content) != 1 {
		t.Fatalf("%s: %v, %+v", name, err, result)
	}
	return strings.TrimSpace(result.Content[0].(*mcp.TextContent).Text), result.IsError
}

func mustAnswer(t *testing.T, session *mcp.ClientSession, name string, given arguments, want string) {
	t.Helper()
	if text, failed := callTool(t, session, name, given); failed || !strings.Contains(text, want) {
		t.Errorf("%s %v: want %q in\n%s", name, given, want, text)
	}
}

func TestMCPToolListIsSmallAndAnnotated(t *testing.T) {
	list, err := connect(t, newClient(), "", t.TempDir(), "coldstart", "mcp").ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var reading, writing []string
	for _, tool := range list.Tools {
		if tool.Annotations.ReadOnlyHint {
			reading = append(reading, tool.Name)
		} else if hint := tool.Annotations.DestructiveHint; hint != nil && !*hint {
			writing = append(writing, tool.Name)
		}
	}
	if !slices.Equal(reading, []string{"context", "find", "gs", "kb_lookup", "kb_repair_aliases", "kb_search", "kb_status"}) ||
		!slices.Equal(writing, []string{"kb_repair", "kb_write", "run"}) || len(reading)+len(writing) != len(list.Tools) {
		t.Errorf("of %d tools, %v read and %v write", len(list.Tools), reading, writing)
	}
	encoded, _ := json.Marshal(list.Tools)
	if t.Logf("the tool list has %d bytes", len(encoded)); len(encoded) > 9000 {
		t.Error("that is more than 9000")
	}
}

func TestMCPAnswersAsTheCommandLineDoes(t *testing.T) {
	repo := taxRepository(t)
	session := connect(t, newClient(), "", repo.Dir, "coldstart-mcp")
	spec := arguments{"type": "file-single", "path": "src/tax.py", "summary": "Rates are <percent>."}
	mustAnswer(t, session, "kb_write", arguments{"spec": spec, "session": "s"}, `{"status":"written"`)
	mustAnswer(t, session, "kb_repair", nil, "filled in the symbols of 1")
	for _, c := range []struct {
		tool    string
		given   arguments
		command string
	}{
		{"find", arguments{"query": "rate total"}, "find rate total"},
		{"find", arguments{"domain_filter": "rate", "path": "src/c*", "max": "1", "tests": nil}, "find rate --path src/c* --max 1"},
		{"gs", arguments{"file_path": "tax.py"}, "gs tax.py"},
		{"gs", arguments{"file": "src/tax.py", "symbol": "rate,total", "view": ""}, "gs src/tax.py --symbol rate,total"},
		{"gs", arguments{"file_path": "rate,cart.py:4"}, "gs rate cart.py:4"},
		{"gs", arguments{"symbol": "rate", "view": "history"}, "gs rate --view history"},
		{"run", arguments{"action": "trace", "from": "total", "to": "rate"}, "trace total rate"},
		{"kb_search", arguments{"query": "rates"}, "kb search rates"},
		{"kb_lookup", arguments{"path": "src/tax.py"}, "kb lookup src/tax.py"},
		{"kb_lookup", arguments{"file_path": "src/cart.py"}, "kb lookup src/cart.py"},
		{"kb_write", nil, "kb write"},
		{"kb_status", nil, "kb status --json"},
		{"kb_status", arguments{"paths": []string{"src/tax.py"}}, "kb status --paths src/tax.py --json"},
		{"kb_repair_aliases", arguments{"limit": 1}, "kb repair-aliases --limit 1"},
		{"kb_repair", nil, "kb repair"},
		{"context", nil, "context"},
		{"context", arguments{"paths": []string{"src/tax.py"}, "budget": 60, "explain": true}, "context src/tax.py --budget 60 --explain"},
		{"context", arguments{"file_path": "src/tax.py", "task": "rates"}, "context src/tax.py --task rates"},
		{"run", arguments{"action": "worklist"}, "kb worklist"},
		{"run", arguments{"action": "kb diff", "path": "src/tax.py"}, "kb diff src/tax.py"},
		{"run", arguments{"action": "impact", "paths": []string{"src/tax.py:rate"}, "depth": 1}, "impact src/tax.py:rate --depth 1"},
		{"run", arguments{"action": "map", "paths": []string{}, "git": false, "title": ""}, "map"},
		{"run", arguments{"action": "risk", "paths": "src/tax.py"}, "risk src/tax.py"},
		{"run", arguments{"action": "suggest", "git": true}, "suggest --git"},
		{"run", arguments{"action": "seed"}, "kb seed"},
	} {
		want, _ := repo.Try("coldstart", strings.Fields(c.command)...)
		want = strings.NewReplacer("--view ", "view: ", "--depth ", "depth: ").Replace(want) // A tool names its own arguments.
		if got, failed := callTool(t, session, c.tool, c.given); failed || got != want {
			t.Errorf("%s %v gives\n%s\nand %s gives\n%s", c.tool, c.given, got, c.command, want)
		}
	}

	repo.Write("src/tax.py", "def levy(region):\n    return 21\n")
	mustAnswer(t, session, "find", arguments{"query": "levy"}, "def levy")
	mustAnswer(t, session, "kb_lookup", arguments{"path": "src/tax.py"}, "[evidence changed")
	both := []string{"src/cart.py", "src/tax.py"}
	mustAnswer(t, session, "run", arguments{"action": "diff", "paths": both}, "+def levy")
	mustAnswer(t, session, "run", arguments{"action": "diff", "since": "HEAD"}, "+def levy")
	mustAnswer(t, session, "run", arguments{"action": "verify", "paths": both, "since": "HEAD"}, "src/tax.py")
	mustAnswer(t, session, "kb_lookup", arguments{"path": "src/tax.py"}, "[fresh]")
}

func TestMCPCarriesAPlanThroughAndCountsItsCost(t *testing.T) {
	repo := taxRepository(t)
	session := connect(t, newClient(), "", repo.Dir, "coldstart", "mcp")
	mustAnswer(t, session, "run", arguments{"action": "plan_new", "title": "Round", "paths": []string{"src/tax.py"}, "out_of_scope": []string{"coupons"}}, "draft")
	mustAnswer(t, session, "run", arguments{"action": "plan_amend", "plan": "round", "risks": []string{"A cent off"}}, "draft")
	mustAnswer(t, session, "run", arguments{"action": "plan_approve"}, "approved")
	mustAnswer(t, session, "run", arguments{"action": "plan_start"}, "active")
	mustAnswer(t, session, "context", arguments{"plan": "round"}, "risks: A cent off\n  out of scope: coupons")
	mustAnswer(t, session, "run", arguments{"action": "plan_complete"}, "completed in")
	if _, err := session.ListTools(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if log := repo.Run("coldstart", "savings", "--json"); !strings.Contains(log, `"context","count":1`) || !strings.Contains(log, `"tool list","count":1`) {
		t.Errorf("savings: %s", log)
	}
}

func TestMCPWritesBatchesAndCannotForce(t *testing.T) {
	session := connect(t, newClient(), "", taxRepository(t).Dir, "coldstart")
	facet := func(detail string) arguments {
		return arguments{"type": "file-hub", "path": "src/tax.py", "facets": []arguments{{"symbol": "rate", "detail": detail}}}
	}
	mustAnswer(t, session, "kb_write", arguments{"specs": []arguments{facet("In percent."), {"type": "nonsense"}}}, `"written":1`)
	mustAnswer(t, session, "kb_write", arguments{"spec": facet("A fraction."), "force": true}, "pass into: ID")
	mustAnswer(t, session, "kb_write", arguments{"spec": `{"type":"file-single","path":"src/cart.py","summary":"Sent as a string."}`}, `"status":"written"`)
	mustAnswer(t, session, "kb_lookup", arguments{"path": "src/tax.py", "depth": 2}, "In percent.\nIgnored, since kb_lookup has no such argument: depth")
}

func TestMCPFailuresNameTheirCause(t *testing.T) {
	session := connect(t, newClient(), "", taxRepository(t).Dir, "coldstart", "mcp")
	for _, c := range []struct {
		tool  string
		given arguments
		want  string
	}{
		{"find", nil, "query is required"},
		{"run", arguments{"action": "commit"}, "action must be one of worklist, diff"},
		{"run", arguments{"action": "diff"}, "path, paths and since is required"},
		{"run", arguments{"action": "verify", "paths": []string{"a.py", "b.py"}, "symbol": "f"}, "exactly one path"},
		{"find", arguments{"query": "rate", "max": "many"}, "max must be of type integer"},
		{"gs", arguments{"file_path": "absent.py"}, "absent.py"},
		{"gs", arguments{"file_path": "../elsewhere.py"}, "outside the repository"},
		{"kb_write", arguments{"spec": arguments{"type": "nonsense"}}, "nonsense"},
	} {
		var failure struct{ Error string }
		text, failed := callTool(t, session, c.tool, c.given)
		if !failed || json.Unmarshal([]byte(text), &failure) != nil || !strings.Contains(failure.Error, c.want) {
			t.Errorf("%s %v: %s", c.tool, c.given, text)
		}
	}
}

func TestMCPFollowsTheClientsRoots(t *testing.T) {
	first, second := taxRepository(t), testrepo.New(t)
	second.Write("a b/levy.py", "def rate():\n    pass\n")
	uri := func(dir string) string { return (&url.URL{Scheme: "file", Path: dir}).String() }
	for _, protocol := range []string{"2025-06-18", "2026-07-28"} {
		client := newClient()
		client.AddRoots(&mcp.Root{URI: uri(first.Dir)})
		session := connect(t, client, protocol, t.TempDir(), "coldstart")
		pinned := connect(t, client, protocol, t.TempDir(), "coldstart", "--root", second.Dir)
		mustAnswer(t, session, "find", arguments{"query": "rate"}, "src/tax.py")
		mustAnswer(t, pinned, "find", arguments{"query": "rate"}, "a b/levy.py")

		client.RemoveRoots(uri(first.Dir))
		client.AddRoots(&mcp.Root{URI: uri(second.Dir + "/a b")})
		mustAnswer(t, session, "find", arguments{"query": "rate"}, "a b/levy.py")
	}
}
