package hooks

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/fixtures/testrepo"
)

// sample is a payload, the client and event of the stored command that gets it, and what it means.
type sample struct {
	name, input, want string
	owner             clients.Name
	kind              clients.Event
}

func samples(t testing.TB) (all []sample) {
	files, _ := filepath.Glob("testdata/payloads/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		group := strings.TrimSuffix(filepath.Base(file), ".txtar")
		owner := clients.Name(strings.Split(group, "-")[0])
		for _, entry := range archive.Files {
			input, want, _ := strings.Cut(strings.TrimSpace(string(entry.Data)), "\n")
			i := slices.IndexFunc(owner.Hooks(), func(h clients.Hook) bool { return h.Native == strings.Split(entry.Name, ".")[0] })
			all = append(all, sample{group + "/" + entry.Name, input, want, owner, owner.Hooks()[i].Event})
		}
	}
	if len(all) == 0 {
		t.Fatal("no samples")
	}
	return all
}

func describe(caller clients.Name, e event) string {
	parts := []string{string(caller), string(e.kind), fmt.Sprintf("%.4s/%.4s", e.session, e.agent)}
	add := func(when bool, part ...any) {
		if when {
			parts = append(parts, fmt.Sprint(part...))
		}
	}
	pathOf := func(part shell.Part) string { return part.Path }
	words, fromPerson := ownWords(e.prompt)
	add(e.dir != "/repo", "in ", e.dir)
	add(e.kind == clients.Prompt && fromPerson, "words=", words)
	add(e.call.Reads != nil, "reads", lists.Map(e.call.Reads, pathOf))
	add(e.call.Edits != nil, "edits", lists.Map(e.call.Edits, pathOf))
	add(e.call.Outlines != nil, "outlines", e.call.Outlines)
	add(e.call.Find != nil, "find", e.call.Find)
	add(e.call.Searches, "searches")
	add(e.compacted, "compacted")
	add(e.resumed, "resumed")
	add(e.failed, "failed")
	add(e.continued, "continued")
	add(e.unsettled, "unsettled")
	return strings.Join(parts, " ")
}

func TestEachClientsPayloadsBecomeNeutralEvents(t *testing.T) {
	t.Setenv("COPILOT_CLI", "1")
	for _, s := range samples(t) {
		p, err := parsePayload([]byte("\ufeff\ufeff" + s.input + "\r\n"))
		if err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		caller := p.caller(s.owner)
		if got := describe(caller, p.event(caller, s.kind)); got != s.want {
			t.Errorf("%s\n got: %s\nwant: %s", s.name, got, s.want)
		}
		if unnamed := p.event(caller, ""); p.Event != "" && unnamed.kind != s.kind {
			t.Errorf("%s without --event is %q", s.name, unnamed.kind)
		}
	}
}

func TestAnswersTakeEachClientsForm(t *testing.T) {
	const (
		nested = `{"hookSpecificOutput":{"additionalContext":"x","hookEventName":"E"}}`
		denied = `{"hookSpecificOutput":{"hookEventName":"E","permissionDecision":"deny","permissionDecisionReason":"x"}}`
		block  = `{"decision":"block","reason":"x"}`
	)
	for client, want := range map[clients.Name][3]string{
		clients.Claude:  {nested, denied, block},
		clients.Codex:   {nested, denied, block},
		clients.Gemini:  {nested, `{"decision":"deny","reason":"x"}`, `{"decision":"deny","reason":"x"}`},
		clients.Cursor:  {`{"additional_context":"x"}`, `{"agent_message":"x","permission":"deny","user_message":"x"}`, `{"followup_message":"x"}`},
		clients.Copilot: {`{"additionalContext":"x"}`, `{"permissionDecision":"deny","permissionDecisionReason":"x"}`, block},
	} {
		for i, r := range []reply{{context: "x"}, {deny: "x"}, {proceed: "x"}} {
			if got, _ := json.Marshal(answer(client, event{native: "E"}, r)); string(got) != want[i] {
				t.Errorf("%s: got %s, want %s", client, got, want[i])
			}
		}
	}
}

func TestOwnWords(t *testing.T) {
	for prompt, want := range map[string]string{
		"<system-reminder>a\nb</system-reminder>fix it<ide_selection file=\"x\">c</ide_selection>": "fix it",
		"<command-name>/review</command-name><command-args>a.go</command-args>":                    "a.go",
		"<user_query>why?</user_query><attached_files>b.go</attached_files>":                       "why?",
		"what does <system-reminder> mean":                                                         "what does <system-reminder> mean",
		"keep <reminders>these</reminders> and <div>this</div>":                                    "keep <reminders>these</reminders> and <div>this</div>",
		"/review the backoff":      "the backoff",
		"$capture-notes":           "",
		"/src/a.go is broken":      "/src/a.go is broken",
		clients.GeneratedMark:      "",
		strings.Repeat("é", 5_000): strings.Repeat("é", promptLength/2),
	} {
		if got, fromPerson := ownWords(prompt); got != want || !fromPerson {
			t.Errorf("%.60q gives %.60q, %v", prompt, got, fromPerson)
		}
	}
	for _, prompt := range []string{" ", "<task-notification>a.go</task-notification>\n", captureOpening + "\n\na.go"} {
		if _, fromPerson := ownWords(prompt); fromPerson {
			t.Errorf("%q passes for a person's", prompt)
		}
	}
}

func TestWorkThatPanicsOrHangsBecomesAnError(t *testing.T) {
	if _, err := within(time.Minute, func() ([]byte, error) { panic(errors.New("boom")) }); err == nil || err.Error() != "panic: boom" {
		t.Errorf("a panic gives %v", err)
	}
	if out, err := within(time.Millisecond, func() ([]byte, error) { <-t.Context().Done(); return []byte("late"), nil }); out != nil || err == nil {
		t.Errorf("a hang gives %q, %v", out, err)
	}
}

func TestLongTextIsCutToWhatClientsDeliver(t *testing.T) {
	if got := fit(strings.Repeat("é\x1b line\n", 5000)); len(got) > 10_000 || !strings.HasSuffix(got, "line\n(cut here for length)") || strings.Contains(got, "\x1b") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-40:])
	}
}

// Whatever comes in, nothing panics, and what goes out is one JSON object or nothing.
func FuzzPayload(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(string(s.owner), string(s.kind), s.input)
	}
	for _, input := range []string{"", "null", "[]", "{", `{"prompt":7,"tool_input":[],"session_id":"../../x"}`, `{"prompt":"\u00ff\ud800 <reminder"}`} {
		f.Add("claude", "prompt", input)
	}
	for _, command := range []string{"cat ${x:?} $((1/0)) <(", "cd; sed -i", "git -C", "patch -i", "a=1 >b", "cat <<E", "env", "mv {a,b}.go '"} {
		f.Add("codex", "post-tool", fmt.Sprintf(`{"session_id":"s","tool_name":"Bash","tool_input":{"command":%q}}`, command))
	}
	repo := testrepo.New(f)
	repo.Write("a.go", "package a\n")
	f.Setenv("CLAUDE_PROJECT_DIR", "")
	f.Fuzz(func(t *testing.T, client, kind, input string) {
		p, err := parsePayload([]byte(strings.ReplaceAll(input, "/repo", repo.Dir)))
		if err != nil {
			return
		}
		// The fuzzer must not lead the hook into any other repository.
		p.Cwd, p.Roots = repo.Dir, nil
		confined, _ := json.Marshal(p)
		output, _ := new(invocation).run([]string{"--client=" + client, "--event=" + kind}, bytes.NewReader(confined))
		if output != nil && (json.Unmarshal(output, new(object)) != nil || bytes.Count(output, []byte("\n")) != 1) {
			t.Errorf("printed %q", output)
		}
		if entries, _ := os.ReadDir(repo.Dir); len(entries) != 2 {
			t.Errorf("the work tree now holds %v", entries)
		}
	})
}
