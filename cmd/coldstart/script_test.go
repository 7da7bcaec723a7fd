package main

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"coldstart/fixtures/testrepo"
	"coldstart/gitint"
	"coldstart/notes"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"coldstart": main, "git-coldstart": main, "coldstart-mcp": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		UpdateScripts:       *update,
		Setup:               isolate,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"commit":  commit,
			"exits":   exits,
			"maxsize": maxSize,
			"share":   share,
		},
	})
}

// isolate gives a script a home of its own beside its work folder, and a git that reads no one's settings.
func isolate(env *testscript.Env) error {
	scratch := env.T().(testing.TB).TempDir()
	env.Vars = append(env.Vars, testrepo.Env(scratch)...)
	env.Setenv("TMPDIR", scratch)
	env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
	return os.RemoveAll(filepath.Join(env.WorkDir, ".tmp"))
}

// commit [MESSAGE] commits everything in the current folder, which it first makes a repository if it is none.
// It runs no hook, since a detached indexer would outlive the script.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "-q"))
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "-c", "core.hooksPath=/dev/null", "commit", "-q", "--allow-empty", "--allow-empty-message", "-m", strings.Join(args, " ")))
}

// share makes the notebook a shared one, which without init it is not. Unlike init it installs no hook.
func share(ts *testscript.TestScript, _ bool, _ []string) {
	repo, err := gitint.Open(ts.MkAbs("."))
	ts.Check(err)
	_, err = notes.Publish(repo)
	ts.Check(err)
}

// exits STATUS PROGRAM ARGS... is exec with an exact exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	status := 0
	if failure, ok := err.(interface{ ExitCode() int }); ok {
		status = failure.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// maxsize FILE BYTES fails if the file, or stdout, is longer.
func maxSize(ts *testscript.TestScript, _ bool, args []string) {
	limit, err := strconv.Atoi(args[1])
	ts.Check(err)
	if size := len(ts.ReadFile(args[0])); size > limit {
		ts.Fatalf("%s has %d bytes, more than %d", args[0], size, limit)
	}
}
