package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"coldstart/cmd/internal/ops/capture"
	"coldstart/cmd/internal/ops/kb"
	"coldstart/notes"
)

func readingCommands() []command {
	return []command{
		operation("kb search", "Find notes by topic", kb.Operations.KBSearch),
		operation("kb lookup", "Show the notes on a file, and whether each claim still holds", kb.Operations.KBLookup),
		operation("kb show", "Show one note in full", kb.Operations.KBShow),
		operation("kb list", "List notes, with filters", kb.Operations.KBList),
		operation("kb log", "Show a note's history", kb.Operations.KBLog),
	}
}

func writingCommands() []command {
	return []command{
		operation("kb add", "Write a note on a file, symbol or folder, without JSON", kb.Operations.KBAdd),
		custom[kbWriteCommand]("kb write", "Write notes from JSON specs; alone, print the guide"),
		operation("kb worklist", "List the files that this conversation touched, for notes", capture.Operations.KBWorklist),
		operation("kb retract", "Withdraw a note or a facet", kb.Operations.KBRetract),
		operation("kb supersede", "Put one note in another's place, with a reason", kb.Operations.KBSupersede),
		custom[kbReviewCommand]("kb review", "Show, approve or reject held writes; for people"),
	}
}

func upkeepCommands() []command {
	return []command{
		operation("kb status", "Say what in the notebook needs doing, with the command for each", kb.Operations.KBStatus),
		operation("kb diff", "Show how anchored code has changed since it was verified", kb.Operations.KBDiff),
		operation("kb verify", "Record that claims hold for the code as it is now", kb.Operations.KBVerify),
		operation("kb check", "List stale claims, and fail for CI", kb.Operations.KBCheck),
		operation("kb lint", "List contested, damaged, dead and duplicate notes", kb.Operations.KBLint),
		operation("kb prune", "Offer old threads for retraction", kb.Operations.KBPrune),
		operation("kb repair", "List what notes lack to be found", kb.Operations.KBRepair),
		operation("kb repair-aliases", "List the notes whose aliases are due for review", kb.Operations.KBRepairAliases),
	}
}

func storageCommands() []command {
	return []command{
		operation("kb commit", "Commit the notebook and nothing else", kb.Operations.KBCommit),
		operation("kb import", "Read notes from knowledge files, ADRs, Markdown or an export", kb.Operations.KBImport),
		operation("kb export", "Print the notes as JSON or tagged Markdown", kb.Operations.KBExport),
		operation("kb share", "Copy notes to another repository's notebook", kb.Operations.KBShare),
		operation("kb recover", "Bring back uncommitted notes after a clean or reset", kb.Operations.KBRecover),
		operation("kb forget", "Erase a note and its history", kb.Operations.KBForget),
		operation("kb render", "Write the notes as Markdown", kb.Operations.KBRender),
		operation("kb embed", "Get the vectors that notes lack, for recall by meaning", kb.Operations.KBEmbed),
		operation("kb migrate", "Gather each shared note's parts into one log", kb.Operations.KBMigrate),
	}
}

type kbWriteCommand struct {
	File string `arg:"" optional:"" help:"A file of JSON, or - for standard input."`
	kb.KBWriteRequest
}

func (c *kbWriteCommand) run(s *session) (err error) {
	if c.File == "" {
		return s.print(writeGuide{notes.Guide(), notes.SpecSchema()})
	}
	input := s.stdin
	if c.File != "-" {
		file, err := os.Open(c.File)
		if err != nil {
			return fmt.Errorf("cannot read the spec: %w; give a file of JSON, or - for standard input", err)
		}
		defer file.Close()
		input = file
	}
	if c.Specs, err = io.ReadAll(io.LimitReader(input, notes.MaxInput+1)); err != nil {
		return fmt.Errorf("cannot read the spec: %w", err)
	}
	return perform(s, kb.Operations.KBWrite, c.KBWriteRequest)
}

type writeGuide struct {
	Guide  string         `json:"guide"`
	Schema map[string]any `json:"schema"`
}

func (g writeGuide) Text() string { return g.Guide }

type kbReviewCommand struct {
	kb.KBReviewRequest
}

// agentVariables are set by coding agents in the shells that they start.
var agentVariables = []string{"CLAUDECODE", "CODEX_THREAD_ID", "CODEX_SANDBOX", "CURSOR_AGENT", "GEMINI_CLI", "COPILOT_CLI"}

// run keeps an agent that follows a hint from approving its own write. It is no defence against one that means to.
func (c *kbReviewCommand) run(s *session) error {
	byAgent := slices.ContainsFunc(agentVariables, func(name string) bool { return os.Getenv(name) != "" })
	if byAgent && !isTerminal(s.stdin) && (c.Reveal || c.Action == "approve" || c.Action == "reject") {
		return errors.New("held writes are for a person to judge; ask the user to run `coldstart kb review` in a terminal")
	}
	return perform(s, kb.Operations.KBReview, c.KBReviewRequest)
}
