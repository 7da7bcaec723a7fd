package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"coldstart/gitint"
	"coldstart/mergedriver"
)

// mergeDriverCommand takes the files that git names %O, %A and %B.
type mergeDriverCommand struct {
	Base   string `arg:"" help:"The common ancestor's log."`
	Ours   string `arg:"" help:"Our log, which becomes the result."`
	Theirs string `arg:"" help:"Their log."`
}

func (c *mergeDriverCommand) run(*session) error { return mergedriver.Merge(c.Ours, c.Theirs) }

// gitHookCommand is what our lines in git's hooks call.
type gitHookCommand struct {
	Hook string   `arg:"" help:"The hook's name."`
	Args []string `arg:"" optional:"" help:"The arguments that git gave it."`
}

func (c *gitHookCommand) run(s *session) error {
	workspace, err := s.workspace()
	if err != nil || !workspace.Repo().IsGit() || !c.movesHead(workspace.Repo()) {
		return err
	}
	return warmIndex(workspace.Repo(), s.options().Binary)
}

// movesHead picks the one call that ends a git command, so that a rebase of a
// hundred commits starts one indexer.
func (c *gitHookCommand) movesHead(repo *gitint.Repo) bool {
	if c.Hook == "post-rewrite" {
		return len(c.Args) > 0 && c.Args[0] == "rebase" // an amend also fires post-commit
	}
	if c.Hook == "post-checkout" && len(c.Args) == 3 && (c.Args[2] == "0" || c.Args[0] == c.Args[1]) {
		return false
	}
	for _, state := range []string{"rebase-merge", "rebase-apply"} {
		if _, err := os.Stat(filepath.Join(repo.GitDir, state)); err == nil {
			return false
		}
	}
	return true
}

// warmIndex starts `coldstart index` and does not wait. The child has a session
// of its own and none of our streams, so neither git nor a pipe waits for it.
func warmIndex(repo *gitint.Repo, binary string) error {
	index := exec.Command(binary, "index", "--root", repo.Root)
	index.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := index.Start(); err != nil {
		return err
	}
	return index.Process.Release()
}
