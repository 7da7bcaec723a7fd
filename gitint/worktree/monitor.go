package worktree

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"

	"coldstart/gitint"
	"coldstart/gitint/internal/git"
)

// A Monitor is what the user's core.fsmonitor names: git's own daemon, or a hook. We ask it as git does, with a token
// of our own, which spares reading git's index. The zero value is the daemon.
type Monitor struct{ hook string }

// A Report is a monitor's answer.
type Report struct {
	// Token stands for the moment of the answer.
	Token string
	// Paths are the files and folders that may have changed. They are all that did, unless Anything is set.
	Paths    []string
	Anything bool
}

// MonitorOf gives the work tree's monitor, if it has one. A hook's command comes from git's configuration
// on each call, and is never stored: no other file decides what is run.
func MonitorOf(repo *gitint.Repo) (Monitor, bool) {
	if !repo.IsGit() {
		return Monitor{}, false
	}
	out, _ := git.In(repo.Root, repo.GitDir).Run("config", "-z", "--get-regexp", `^core\.fsmonitor`) // It fails if none is set.
	return monitorIn(git.SplitNUL(out))
}

// monitorIn reads settings as git config lists them. The first form of the hook, which has no token, counts as none.
func monitorIn(settings []string) (Monitor, bool) {
	chosen, hookVersion := "", ""
	for _, setting := range settings {
		switch key, value, hasValue := strings.Cut(setting, "\n"); {
		case key == "core.fsmonitor" && !hasValue:
			chosen = "true"
		case key == "core.fsmonitor":
			chosen = value
		case key == "core.fsmonitorhookversion":
			hookVersion = value
		}
	}
	if on, isBoolean := gitBoolean(chosen); isBoolean {
		return Monitor{}, on
	}
	return Monitor{hook: chosen}, hookVersion != "1"
}

func gitBoolean(value string) (on, isBoolean bool) {
	switch strings.ToLower(value) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off", "":
		return false, true
	}
	number, err := strconv.Atoi(value)
	return number != 0, err == nil
}

// ID tells monitors apart, since a token means something only to the one that gave it.
func (m Monitor) ID() uint64 { return xxhash.Sum64String(m.hook) }

// Since asks what has changed since a token. Without one, the report serves only for its own token.
// A monitor that takes too long gives os.ErrDeadlineExceeded.
func (m Monitor) Since(repo *gitint.Repo, token string, patience time.Duration) (*Report, error) {
	question := token
	if token == "" {
		question = strconv.FormatInt(time.Now().UnixNano(), 10) // as git begins
	}
	ask := m.askHook
	if m.hook == "" {
		ask = askDaemon
	}
	answer, err := ask(repo, question, patience)
	if err != nil {
		return nil, err
	}
	items := strings.Split(string(answer), "\x00")
	if len(items) < 2 || items[0] == "" {
		return nil, errors.New("the monitor gave no token")
	}
	report := &Report{Token: items[0], Anything: token == ""}
	for _, item := range slices.DeleteFunc(items[1:], func(item string) bool { return item == "" }) {
		changed := filepath.ToSlash(filepath.Clean(item))
		report.Anything = report.Anything || changed == "." || !filepath.IsLocal(changed) // "/" is the word for it
		report.Paths = append(report.Paths, changed)
	}
	return report, nil
}

// askHook runs the hook as an alias, so that it gets the shell and the folder that git gives it, on Windows too.
func (m Monitor) askHook(repo *gitint.Repo, token string, patience time.Duration) ([]byte, error) {
	const alias = "coldstart-fsmonitor-hook"
	cmd := git.In(repo.Root, repo.GitDir).AsTheUser("-c", "alias."+alias+"=!"+m.hook, alias, "2", token)
	var answer bytes.Buffer
	cmd.Stdout = &answer
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	err := within(patience, cmd.Wait)
	if err == nil {
		return answer.Bytes(), nil
	}
	// git passes this signal on to the hook. Windows has none.
	if errors.Is(err, os.ErrDeadlineExceeded) && cmd.Process.Signal(syscall.SIGTERM) != nil {
		_ = cmd.Process.Kill()
	}
	return nil, err
}

// within stops waiting for work that takes too long. The caller ends it.
func within(patience time.Duration, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return os.ErrDeadlineExceeded
	}
}
