// Package hooks is `coldstart hook`: it turns a coding client's payload into a neutral event, decides what the
// agent should be told, and answers in that client's form. Whatever happens, it ends in time and harms no turn.
//
// Tool events come by the hundred, so one with nothing to say starts no process and sweeps no work tree.
package hooks

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"coldstart/cmd/internal/hooks/shell"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint"
	"coldstart/notes"
)

const (
	deadline = clients.Timeout * 2 / 5
	maxInput = 64 << 20
	// maxReply fits every client. Past 10,000 bytes they cut a text, or drop it.
	maxReply = 9800
)

const usage = `Usage: coldstart hook [--client NAME] [--event EVENT] < PAYLOAD

Answer a coding client's event. coldstart init stores these commands; the exit status is always 0.

  --client NAME   claude, codex, cursor, gemini or copilot: whose settings hold the command (claude)
  --event EVENT   session-start, pre-compact, prompt, pre-tool, post-tool, stop or subagent-stop (the payload's own)
`

// Run answers one event with one JSON object or with nothing.
func Run(args []string, stdin io.Reader, stdout io.Writer) {
	if os.Getenv(clients.ProbeEnv) != "" {
		fmt.Fprintln(stdout, clients.ProbeReply)
		return
	}
	call := new(invocation)
	output, err := within(deadline, func() ([]byte, error) { return call.run(args, stdin) })
	if len(output) > 0 {
		signal.Ignore(syscall.SIGPIPE)
		_, writeErr := stdout.Write(output)
		err = errors.Join(err, writeErr)
	}
	if err != nil {
		logFailure(cmp.Or(call.repo.Load(), findRepo(".")), strings.Join(args, " "), err)
	}
}

// within gives up on work that outlasts the limit, and makes an error of its panic.
func within(limit time.Duration, work func() ([]byte, error)) ([]byte, error) {
	type result struct {
		output []byte
		err    error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- result{err: fmt.Errorf("panic: %v", cause)}
			}
		}()
		output, err := work()
		done <- result{output, err}
	}()
	select {
	case r := <-done:
		return r.output, r.err
	case <-time.After(limit):
		return nil, fmt.Errorf("gave up after %s", limit)
	}
}

// invocation is one run of the hook. Its repository is also read by whoever logs a failure.
type invocation struct {
	repo atomic.Pointer[gitint.Repo]
}

// run may give an answer together with an error.
func (call *invocation) run(args []string, stdin io.Reader) ([]byte, error) {
	flags := flag.NewFlagSet("hook", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	client, kind := flags.String("client", string(clients.Claude), ""), flags.String("event", "", "")
	flagErr := flags.Parse(args)
	if errors.Is(flagErr, flag.ErrHelp) {
		return []byte(usage), nil
	}
	// The input is read in any case, or a client that is still writing would get an error.
	data, err := io.ReadAll(io.LimitReader(stdin, maxInput))
	_, drainErr := io.Copy(io.Discard, stdin)
	if err := cmp.Or(flagErr, err, drainErr); err != nil {
		return nil, err
	}
	owner, known := clients.Parse(*client)
	if !known {
		return nil, fmt.Errorf("unknown client %q", *client)
	}
	p, err := parsePayload(data)
	if err != nil {
		return nil, err
	}
	caller := p.caller(owner)
	e := p.event(caller, clients.Event(*kind))
	repo := findRepo(append(append([]string{e.dir}, e.roots...), os.Getenv("CLAUDE_PROJECT_DIR"))...)
	if repo == nil || caller != owner && caller.Wired(repo.Root) {
		return nil, nil
	}
	repo = worktreeOfCall(repo, e.call)
	call.repo.Store(repo)
	r, err := respond(repo, caller, e)
	if r.text() == "" {
		return nil, err
	}
	output, encodeErr := json.Marshal(answer(caller, e, reply{fit(r.context), fit(r.deny), fit(r.proceed)}))
	return append(output, '\n'), errors.Join(err, encodeErr)
}

// fit makes a text printable, and cuts it at a line if it is too long. Clients put a tag around it, which no note may close.
func fit(said string) string {
	said = strings.TrimSpace(text.Printable(strings.ReplaceAll(said, "</", `<\/`)))
	if len(said) <= maxReply {
		return said
	}
	said = strings.ToValidUTF8(said[:maxReply], "")
	if end := strings.LastIndexByte(said, '\n'); end > maxReply/2 {
		said = said[:end]
	}
	return said + "\n(cut here for length)"
}

// worktreeOfCall gives the work tree of the clone that a call's first file is in, since an agent may reach into another.
func worktreeOfCall(repo *gitint.Repo, call shell.Effects) *gitint.Repo {
	parts := slices.Concat(call.Edits, call.Reads)
	if len(parts) == 0 || !repo.HasSiblings() {
		return repo
	}
	return cmp.Or(repo.WorktreeOf(filepath.Dir(parts[0].Path)), repo)
}

// findRepo gives the first of the folders' projects that has been set up for coldstart, since an agent may have
// stepped into a submodule or out of the project. With none, it is the first in git, or nil.
func findRepo(dirs ...string) (inGit *gitint.Repo) {
	isSetUp := func(root string) bool {
		_, err := os.Stat(filepath.Join(root, ".coldstart", "notebook"))
		return err == nil
	}
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		repo, err := gitint.Open(dir)
		switch {
		case err != nil:
		case !repo.IsGit():
			for at := repo.Root; at != filepath.Dir(at); at = filepath.Dir(at) {
				if isSetUp(at) {
					return &gitint.Repo{Root: at}
				}
			}
		case isSetUp(repo.Root) || isSetUp(repo.MainRoot()) || notes.HasPrivateNotebook(repo):
			return repo
		default:
			inGit = cmp.Or(inGit, repo)
		}
	}
	return inGit
}
