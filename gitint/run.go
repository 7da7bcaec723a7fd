package gitint

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Error is a git command that failed or could not start.
type Error struct {
	Args     []string
	ExitCode int // -1 if git did not start, or was killed
	Stderr   string
	Err      error
}

func (e *Error) Error() string {
	if errors.Is(e.Err, exec.ErrNotFound) {
		return "git is not on PATH; coldstart needs git 2.30 or later"
	}
	complaint := e.Stderr
	if complaint == "" {
		complaint = e.Err.Error()
	}
	return fmt.Sprintf("git %s: %s", strings.Join(e.Args, " "), complaint)
}

func (e *Error) Unwrap() error { return e.Err }

// ExitCode is the status with which git ended in err, or -1.
func ExitCode(err error) int {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.ExitCode
	}
	return -1
}

// Git runs git at the root and gives what it printed, also when it fails.
func (r *Repo) Git(args ...string) ([]byte, error) { return r.GitWithInput(nil, args...) }

// GitWithInput is Git with bytes on its standard input.
func (r *Repo) GitWithInput(input []byte, args ...string) ([]byte, error) {
	cmd := r.Command(args...)
	if input != nil {
		cmd.Stdin = bytes.NewReader(input)
	}
	return run(cmd, args)
}

func run(cmd *exec.Cmd, args []string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return out, &Error{Args: args, ExitCode: cmd.ProcessState.ExitCode(), Stderr: strings.TrimSpace(stderr.String()), Err: err}
	}
	return out, nil
}

// Command prepares git to run at the root. It never fetches, prompts or refreshes git's index unasked.
func (r *Repo) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Root
	cmd.Env = append(slices.DeleteFunc(os.Environ(), namesAnotherRepository),
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=none", // stops the lazy fetch of a git too old for the line above
		"GIT_TERMINAL_PROMPT=0",
		"LC_ALL=C",
	)
	// Naming the git folder would skip git's check of who owns it, so that is done only where git cannot find it.
	if _, err := os.Lstat(r.Abs(".git")); err != nil && r.IsGit() {
		cmd.Env = append(cmd.Env, "GIT_DIR="+r.GitDir, "GIT_WORK_TREE="+r.Root)
	}
	return cmd
}

// namesAnotherRepository picks out what git sets for its hooks, and what changes the meaning of our path arguments.
func namesAnotherRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	switch name {
	case "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
		"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
		return true
	}
	return false
}

// SplitNUL splits output whose every item ends in a NUL byte.
func SplitNUL(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

func trimmed(out []byte) string { return string(bytes.TrimSpace(out)) }
