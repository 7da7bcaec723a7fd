package mergedriver

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
	"coldstart/notes"
)

const log = notes.Dir + "/.raw/a.jsonl"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(second string) string {
	return `{"v":1,"ts":"2026-01-01T00:00:` + second + `.000Z","id":"a","type":"lesson","op":"put","body":"` + second + `"}` + "\n"
}

func TestMergeWritesTheOrderedUnionOrNothing(t *testing.T) {
	ours, theirs := filepath.Join(t.TempDir(), "ours"), filepath.Join(t.TempDir(), "theirs")
	ourLog := record("01") + strings.TrimSpace(record("03"))
	must(t, os.WriteFile(ours, []byte(ourLog), 0o666))
	if err := Merge(ours, theirs); err == nil {
		t.Error("merged with a file that is not there")
	}
	if got, _ := os.ReadFile(ours); string(got) != ourLog {
		t.Errorf("a failed merge left %q", got)
	}

	must(t, os.WriteFile(theirs, []byte(strings.ReplaceAll(record("01")+record("02"), "\n", "\r\n")), 0o666))
	must(t, Merge(ours, theirs))
	if got, _ := os.ReadFile(ours); string(got) != record("01")+record("02")+record("03") {
		t.Errorf("merged to %q", got)
	}
}

func TestGitLosesNothingWhenTheBinaryFails(t *testing.T) {
	for name, script := range map[string]string{"missing": "exit 127", "another program": "echo 'Unknown command' >&2; exit 2"} {
		t.Run(name, func(t *testing.T) {
			bin := t.TempDir()
			must(t, os.WriteFile(filepath.Join(bin, "coldstart"), []byte("#!/bin/sh\ntouch \"$0.ran\"\n"+script+"\n"), 0o755))
			r := testrepo.New(t).WithEnv("PATH=" + bin + ":" + os.Getenv("PATH"))
			repo, err := gitint.Open(r.Dir)
			must(t, err)
			must(t, Register(repo))
			r.Write(log, record("01"))
			r.Commit("base")
			r.Git("branch", "theirs")
			r.Write(log, record("01")+record("03"))
			r.Commit("ours")
			r.Git("switch", "-q", "theirs")
			r.Write(log, record("01")+record("02"))
			r.Commit("theirs")

			out := r.Git("merge", "main")
			got, _ := os.ReadFile(repo.Abs(log))
			if string(got) != record("01")+record("02")+record("03") || strings.Contains(out, "Unknown") {
				t.Errorf("merged to %q, saying %q", got, out)
			}
			_, err = os.Stat(filepath.Join(bin, "coldstart.ran"))
			must(t, err)
		})
	}
}

func TestRegisterComesOutExactly(t *testing.T) {
	for _, attributes := range []string{"", "*.png binary", "\ufeff*.png binary\r\n"} {
		r := testrepo.New(t)
		r.Write(".git/info/attributes", attributes)
		repo, err := gitint.Open(r.Dir)
		must(t, err)
		both := func() string { return r.Run("cat", ".git/config", ".git/info/attributes", ".git/HEAD") }
		mustBe := func(want State) {
			t.Helper()
			if got, err := Check(repo); got != want || err != nil {
				t.Errorf("with %q the state is %v, %v; want %v", attributes, got, err, want)
			}
		}
		before := both()
		mustBe(Absent)
		must(t, Register(repo))
		r.Git("config", section+".driver", "an older line")
		mustBe(Incomplete)
		must(t, Register(repo))
		mustBe(Registered)
		must(t, Unregister(repo))
		if after := both(); after != before {
			t.Errorf("got\n%q, want\n%q", after, before)
		}
	}
}
