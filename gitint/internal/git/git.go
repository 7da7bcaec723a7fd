// Package git runs the git program. Only gitint can import it, so every other package uses a named operation.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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

// A Runner runs git in one work tree.
type Runner struct {
	Root, GitDir string
}

// In gives the runner of a work tree, whose git folder is "" outside git.
func In(root, gitDir string) Runner { return Runner{root, gitDir} }

// Run runs git at the root and gives what it printed, also when it fails.
func (r Runner) Run(args ...string) ([]byte, error) { return Output(r.Command(args...)) }

// RunWithInput is Run with bytes on its standard input.
func (r Runner) RunWithInput(input []byte, args ...string) ([]byte, error) {
	cmd := r.Command(args...)
	if input != nil {
		cmd.Stdin = bytes.NewReader(input)
	}
	return Output(cmd)
}

// RunToItsEnd keeps a signal to our process group from a git that holds a lock, which would stay and block the next.
func (r Runner) RunToItsEnd(args ...string) error {
	cmd := r.Command(args...)
	leaveProcessGroup(cmd)
	_, err := Output(cmd)
	return err
}

// Output runs a prepared command, and gives a failure as an Error.
func Output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		complaint := strings.TrimSpace(stderr.String())
		return out, &Error{Args: cmd.Args[1:], ExitCode: cmd.ProcessState.ExitCode(), Stderr: complaint, Err: err}
	}
	return out, nil
}

// InitScratch makes an empty git folder, with which git can judge a folder that has none. The caller removes it.
func InitScratch() (string, error) {
	scratch, err := os.MkdirTemp("", "coldstart-git-")
	if err != nil {
		return "", err
	}
	if _, err := In(scratch, "").Run("init", "--quiet", "--bare", "--template="); err != nil {
		return "", errors.Join(err, os.RemoveAll(scratch))
	}
	return scratch, nil
}

// Command prepares git to run at the root. It never fetches, prompts or refreshes git's index unasked.
func (r Runner) Command(args ...string) *exec.Cmd {
	cmd := r.AsTheUser(args...)
	cmd.Env = append(cmd.Env,
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=none", // stops the lazy fetch of a git too old for the line above
		"GIT_TERMINAL_PROMPT=0",
		"LC_ALL=C",
	)
	return cmd
}

// AsTheUser prepares git as if it were typed at the root. It is for a person's command that runs their hooks or filters.
func (r Runner) AsTheUser(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.Root, slices.DeleteFunc(os.Environ(), namesAnotherRepository)
	// Naming the git folder would skip git's check of who owns it, so that is done only where git cannot find it.
	if _, err := os.Lstat(filepath.Join(r.Root, ".git")); err != nil && r.GitDir != "" {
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
