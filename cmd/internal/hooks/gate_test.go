package hooks_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

const (
	decision = "Async was tried, and lost writes."
	askFirst = "cite it and ask before reversing it"
)

// decided puts one decision on a.go and b.go.
func decided(t *testing.T) *talk {
	k := newTalk(t)
	k.coldstart(`{"type":"lesson","kind":"decision","title":"The cache is synchronous","body":"`+decision+`",
		"anchors":[{"path":"a.go"},{"path":"b.go"}],"verified":["a.go","b.go"]}`, "kb", "write", "-")
	return k
}

func TestADecisionArrivesOnceWithTheFirstTouchOfAFile(t *testing.T) {
	k := decided(t)
	k.silent(k.read("c.go"), k.toRun("cat a.go"))
	k.says(k.read("a.go"), decision, askFirst, "reference data", "!DENY")
	k.silent(k.read("a.go"), k.read("b.go"), k.tryEdit("a.go"), k.prompt("Is the cache synchronous? See a.go"))

	for name, touch := range map[string]func(*talk) string{
		"gs":       func(k *talk) string { return k.ran("coldstart gs a.go") },
		"gs tool":  func(k *talk) string { return k.send("post-tool", k.fileTool("mcp__coldstart__gs", "a.go")) },
		"sed":      func(k *talk) string { return k.ran("sed -n 1,9p b.go") },
		"edit":     func(k *talk) string { return k.tryEdit("a.go") },
		"redirect": func(k *talk) string { return k.toRun("echo >> a.go") },
	} {
		other := k.with(object{"session_id": name})
		other.says(touch(other), decision, "!DENY")
		other.silent(other.send("post-tool", k.fileTool("Edit", "a.go")))
	}
	k.says(k.with(object{"agent_id": "sub1"}).read("a.go"), decision)
	k.compact()
	k.says(k.read("b.go"), decision)
}

func TestASymbolGivenToGSTouchesItsFile(t *testing.T) {
	k := decided(t)
	k.Write("a.go", "package a\n\nfunc Flush() {}\n")
	k.Write("c.go", "package a\n\nfunc Other() {}\n")
	k.coldstart("", "index")
	k.silent(k.ran("coldstart gs Other"))
	for _, names := range []string{"Flush", "a.go:Flush", "a.go:3", "Other Flush --view uses", "Other,Flush"} {
		other := k.with(object{"session_id": names})
		other.says(other.ran("coldstart gs "+names), decision)
	}
}

func TestParallelReadsGetADecisionOnce(t *testing.T) {
	k := decided(t)
	var hooks sync.WaitGroup
	var first, second string
	hooks.Go(func() { first = k.read("a.go") })
	hooks.Go(func() { second = k.read("b.go") })
	if hooks.Wait(); strings.Count(first+second, decision) != 1 {
		t.Errorf("the reads got:\n%s\n%s", first, second)
	}
}

func TestGeminiGetsADecisionAfterTheEditSinceItDropsOneBefore(t *testing.T) {
	k := decided(t)
	k.client = "gemini"
	k.silent(k.tryEdit("a.go"))
	k.says(k.edit("2", "a.go"), decision)
}

func TestGateBlockTurnsAnUnreadEditBackOnce(t *testing.T) {
	k := decided(t)
	k.Write(".coldstart/policies.yaml", "\ufeffgate: block\r\nrules:\r\n  - id: schema\r\n    pattern: db/**\r\n    message: Migrations are append-only.\r\n")
	k.says(k.tryEdit("a.go"), "DENY ", decision, askFirst, "make the same call again")
	k.silent(k.tryEdit("a.go"), k.tryEdit("c.go"), k.toRun("cat db/new.sql"))
	patch := "*** Begin Patch\n*** Add File: db/new.sql\n+x\n*** Update File: b.go\n*** End Patch"
	k.says(k.send("pre-tool", object{"tool_name": "apply_patch", "tool_input": object{"command": patch}}), "DENY ", "append-only", "!"+decision)

	reader := k.with(object{"session_id": "two"})
	reader.says(reader.read("a.go"), decision, "!DENY")
	reader.silent(reader.tryEdit("a.go"))
	k.says(k.with(object{"session_id": ""}).tryEdit("a.go"), decision, "!DENY")
}

func TestGateBlockLetsAnEditThroughIfItCannotRemember(t *testing.T) {
	k := decided(t)
	k.Write(".coldstart/policies.yaml", "gate: block\n")
	k.Write(".git/coldstart-local/conversations", "A file where the folder belongs.")
	k.says(k.tryEdit("a.go"), decision, "!DENY")
}

func TestGuardsBeyondTheBudgetComeWithTheNextTouch(t *testing.T) {
	const decisions = 40
	k := newTalk(t)
	var specs []string
	for i := range decisions {
		specs = append(specs, fmt.Sprintf(`{"type":"lesson","kind":"decision","title":"Choice <%d> %s","body":"Why.","anchors":[{"path":"a.go"}]}`, i, strings.Repeat("long ", 20)))
	}
	k.coldstart("["+strings.Join(specs, ",")+"]", "kb", "write", "-", "--new")
	all := k.read("a.go")
	k.says(all, "Dropped")
	for range 4 {
		all += k.read("a.go")
	}
	if got := strings.Count(all, "Choice <"); got != decisions {
		t.Errorf("%d decisions arrived:\n%s", got, all)
	}
}

func TestAConversationStartsWithTheProjectsContext(t *testing.T) {
	const habit = "We review before we merge."
	k := decided(t)
	k.silent(k.send("session-start", object{"source": "startup"}), k.compact())
	k.coldstart(`{"type":"lesson","kind":"collaboration","title":"Reviews","body":"`+habit+`"}`, "kb", "write", "-")

	k = k.with(object{"session_id": "two"})
	k.says(k.send("session-start", object{"source": "startup"}), habit, "!"+decision)
	k.silent(k.send("session-start", object{"source": "resume"}), k.prompt("Hello"))
	k.says(k.compact(), habit)

	// Cursor and Copilot tell of a compaction only beforehand.
	k.silent(k.send("pre-compact", nil))
	k.says(k.read("c.go"), habit)
	k.silent(k.read("d.go"), k.prompt("Hello"), k.send("pre-compact", nil))
	k.says(k.prompt("Hello"), habit)
	k.says(k.coldstart("", "savings"), "hook", "guidance")
	k.silent(k.failures())
}

func TestAMistakeInThePolicyIsSaidAndLeavesTheGateShut(t *testing.T) {
	k := newTalk(t)
	const sound = "gate: block\nrules:\n  - id: r\n    pattern: a.go\n    message: Never edit.\n"
	k.Write(".coldstart/policies.yaml", sound+"  - id: s\n    pattern: *.sql\n    message: x\n")
	k.says(k.tryEdit("a.go"), "DENY ", "Never edit.", "policies.yaml:7: not YAML", "Tell the user")
	k.silent(k.tryEdit("a.go"), k.tryEdit("b.go"))
	// The lost rule may be the one that covers the file.
	k.says(k.with(object{"session_id": "two"}).tryEdit("new.sql"), "DENY ", "policies.yaml:7")
	k.Write(".coldstart/policies.yaml", "gate: blok\n")
	k.says(k.with(object{"session_id": "three"}).read("a.go"), `not "blok"`)
}

func TestVSCodeIsAnsweredInsideHookSpecificOutput(t *testing.T) {
	k := decided(t)
	for _, owner := range []string{"copilot", "claude"} {
		send := func(event, native, fields string) string {
			common := fmt.Sprintf(`"hook_event_name":%q,"session_id":%q,"timestamp":"2026-01-01T00:00:00Z","cwd":%q`, native, owner, k.Dir)
			return k.coldstart("{"+common+fields+"}", "hook", "--client", owner, "--event", event)
		}
		const edits = `,"tool_name":"multi_replace_string_in_file",
			"tool_input":{"replacements":[{"filePath":"a.go"},{"filePath":"c.go"},{"filePath":"d.go"}]}`
		k.says(send("pre-tool", "PreToolUse", edits), `{"hookSpecificOutput":{"additionalContext":"Before`, `"hookEventName":"PreToolUse"`)
		k.silent(send("post-tool", "PostToolUse", edits))
		k.says(send("stop", "Stop", ""), `{"hookSpecificOutput":{"decision":"block","hookEventName":"Stop","reason":"coldstart: `)
	}
}
