package hooks_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"coldstart/cmd/internal/ops/setup/clients"
)

func TestBadInputIsLoggedAndHarmsNothing(t *testing.T) {
	k := newTalk(t)
	for _, input := range []string{"", "{", "[]", "\xff\x00", strings.Repeat("x", 16<<20), strings.Repeat(`{"a":`, 1<<20)} {
		k.silent(k.coldstart(input, "hook", "--client", "claude", "--event", "prompt"))
	}
	k.silent(k.coldstart("{}", "hook", "--no-such-flag"), k.coldstart("{}", "hook", "--client", "nobody"))
	if logged := strings.Count(k.failures(), "\n"); logged != 8 {
		t.Errorf("%d failures logged:\n%s", logged, k.failures())
	}
	report, _ := k.Try("coldstart", "doctor")
	k.says(report, "hook log: 8 logged", `unknown client "nobody"`)

	huge := strings.Repeat("cat a.go <reminder ", 1<<20)
	k.silent(k.prompt(huge), k.toRun(huge), k.send("of-a-later-release", nil), k.send("prompt", object{"prompt": 7, "cwd": "/no/such/folder"}))
	k.silent(k.with(object{"tool_response": huge}).read("b.go"))
	k.says(k.worklist(), "b.go")
}

func TestTheFailureLogIsBounded(t *testing.T) {
	k := newTalk(t)
	k.Write(".git/coldstart-local/"+clients.FailureLog, strings.Repeat("old failure\n", clients.FailureLogLimit/12))
	k.coldstart("", "hook")
	if log := k.failures(); len(log) > clients.FailureLogLimit || !strings.HasPrefix(log, "old failure\n") || !strings.HasSuffix(log, "JSON object\n") {
		t.Errorf("the log has %d bytes, and ends %q", len(log), log[len(log)-80:])
	}
}

// eachFile visits the files of the cache and of the local state.
func (k *talk) eachFile(visit func(path string)) {
	for _, dir := range []string{".git/coldstart", ".git/coldstart-local/conversations"} {
		err := filepath.WalkDir(filepath.Join(k.Dir, dir), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				visit(path)
			}
			return err
		})
		if err != nil {
			k.t.Fatal(err)
		}
	}
}

func TestHeldLocksAndDamagedFilesLoseNoWork(t *testing.T) {
	for name, harm := range map[string]func(t *testing.T, path string){
		"locked": func(t *testing.T, path string) {
			lock := flock.New(path)
			if err := lock.Lock(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { lock.Close() })
		},
		"damaged": func(t *testing.T, path string) {
			if err := os.WriteFile(path, []byte(strings.Repeat("\xffmain read \"", 999)), 0o666); err != nil {
				t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			k := newTalk(t)
			k.Write("billing/tax.go", source("Tax", "1"))
			k.coldstart("", "kb", "add", "billing/tax.go", "-m", "Rates are per region.")
			k.coldstart("", "find", "shop")
			k.ran("coldstart find shop")
			k.eachFile(func(path string) { harm(t, path) })

			k.Write("f.go", source("F", "2"))
			k.silent(k.toRun("coldstart find shop"), k.edit("2", "a.go", "b.go", "c.go"))
			k.says(k.prompt("Look at billing/tax.go"), "Rates are per region.")
			k.says(k.stop(), "Worklist (3 files)")
		})
	}
}

func TestHooksThatRunAtOnceLoseNothing(t *testing.T) {
	k := newTalk(t)
	var hooks sync.WaitGroup
	for i := range 12 {
		path := fmt.Sprintf("file%d.go", i)
		k.Write(path, "package shop\n")
		hooks.Go(func() { k.read(path) })
	}
	hooks.Wait()
	k.says(k.worklist(), "Worklist (12 files)")
}

func TestAToolHookWithNothingToSayStartsNoGit(t *testing.T) {
	k := newTalk(t)
	k.coldstart("", "kb", "add", "f.go", "--kind", "decision", "-m", "F stays one.")
	k.coldstart("", "kb", "add", "e.go", "-m", "This file will be gone.")
	k.Git("rm", "-q", "e.go")
	k.coldstart("", "find", "shop")
	k.send("session-start", nil)
	k.prompt("Change a few things")
	spies := k.At(t.TempDir())
	spies.Write("git", "#!/bin/sh\necho \"$@\" >>'"+spies.Dir+"/calls'\n")
	if err := os.Chmod(filepath.Join(spies.Dir, "git"), 0o755); err != nil {
		t.Fatal(err)
	}
	k.env = append(k.env, "PATH="+spies.Dir)
	k.silent(k.read("a.go"), k.tryEdit("a.go"), k.tryEdit("b.go"), k.edit("2", "a.go", "b.go", "new.go"), k.toRun("go test ./..."), k.ran("cat c.go"),
		k.toRun("coldstart find shop"), k.ran("coldstart find shop"), k.failures())
	calls, _ := os.ReadFile(filepath.Join(spies.Dir, "calls"))
	k.silent(string(calls))
}

func TestAClientThatRunsClaudeCodesHooksIsAnsweredOnce(t *testing.T) {
	k := newTalk(t)
	k.edit("2", "a.go", "b.go", "c.go")
	stop := fmt.Sprintf(`{"conversation_id":"one","cursor_version":"2","hook_event_name":"stop","workspace_roots":[%q],"status":"completed"}`, k.Dir)
	k.Write(clients.Cursor.HookFile(), clients.Cursor.Command(clients.Stop))
	k.silent(k.coldstart(stop, "hook", "--client", "claude", "--event", "stop"))
	k.Write(clients.Cursor.HookFile(), "{}")
	k.says(k.coldstart(stop, "hook", "--client", "claude", "--event", "stop"), `{"followup_message":"coldstart: `)
}

func TestSilentConversationsArePruned(t *testing.T) {
	k := newTalk(t)
	k.read("a.go")
	k.coldstart("", "index")
	longAgo := time.Now().AddDate(0, -1, 0)
	k.eachFile(func(path string) {
		if err := os.Chtimes(path, longAgo, longAgo); err != nil {
			t.Fatal(err)
		}
	})
	k.with(object{"session_id": "two"}).send("session-start", nil)
	k.says(k.worklist("--session", "one"), "no such conversation")
}
