package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb"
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
	if err != nil || !workspace.Repo.IsGit() || !c.movesHead(workspace.Repo) {
		return err
	}
	if c.Hook == "post-merge" || c.Hook == "post-rewrite" {
		fmt.Fprint(s.stdout, mergeNews(s))
	}
	return warmIndex(workspace.Repo, s.options().Binary)
}

// mergeNews is one line on the notes that a merge or rebase left stale or
// contested, or nothing. git is waiting, so a slow check is given up.
func mergeNews(s *session) string {
	const patience = 2 * time.Second
	const command = "`coldstart kb check --since ORIG_HEAD`"
	options := s.options()
	options.NoWait = true
	workspace, err := ops.Open(cmp.Or(s.flags.Root, "."), options)
	if err != nil {
		return ""
	}
	checked := make(chan []kb.KBFinding, 1)
	go func() {
		result, err := kb.Operations{Workspace: workspace}.KBCheck(kb.KBCheckRequest{Since: "ORIG_HEAD"})
		if err != nil { // as after a first pull, which has no ORIG_HEAD
			result = new(kb.KBCheckResult)
		}
		checked <- result.Findings
	}()
	select {
	case findings := <-checked:
		if counts := countNotes(findings); counts != "" {
			return "coldstart: " + counts + "; " + command + " has the details\n"
		}
		return ""
	case <-time.After(patience):
		return "coldstart: the notes took too long to check; " + command + " lists any that went stale\n"
	}
}

func countNotes(findings []kb.KBFinding) string {
	stale, contested := map[string]bool{}, map[string]bool{}
	for _, finding := range findings {
		switch finding.Check {
		case kb.UnreadableLog: // It is reported whatever caused it, so it is no news of this merge.
		case kb.ContestedNote:
			contested[finding.Note] = true
		default:
			stale[finding.Note] = true
		}
	}
	var counts []string
	count := func(n int, one, many string) {
		if n == 1 {
			counts = append(counts, "1 note "+one)
		} else if n > 1 {
			counts = append(counts, fmt.Sprint(n, " notes ", many))
		}
	}
	count(len(stale), "went stale", "went stale")
	count(len(contested), "is contested", "are contested")
	return strings.Join(counts, ", ")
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
	return !repo.Rebasing()
}

// warmIndex starts `coldstart index` and does not wait.
func warmIndex(repo *gitint.Repo, binary string) error {
	return ops.StartDetached(binary, "index", "--root", repo.Root)
}
