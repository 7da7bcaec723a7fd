package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"coldstart/cmd/sdk"
	"coldstart/notes"
)

func notebookCommands() []command {
	return []command{
		operation("kb search", "Find notes by topic", (*sdk.Workspace).KBSearch),
		operation("kb lookup", "Show the notes on a file, and whether each claim still holds", (*sdk.Workspace).KBLookup),
		operation("kb show", "Show one note in full", (*sdk.Workspace).KBShow),
		operation("kb list", "List notes, with filters", (*sdk.Workspace).KBList),
		operation("kb add", "Write a note on a file, symbol or folder, without JSON", (*sdk.Workspace).KBAdd),
		custom[kbWriteCommand]("kb write", "Write notes from JSON specs; alone, print the guide"),
		operation("kb worklist", "List the files that this conversation touched, and how to write their notes", (*sdk.Workspace).KBWorklist),
		operation("kb retract", "Withdraw a note or a facet", (*sdk.Workspace).KBRetract),
		operation("kb supersede", "Put one note in another's place, with a reason", (*sdk.Workspace).KBSupersede),
		operation("kb prune", "Offer old threads for retraction", (*sdk.Workspace).KBPrune),
		custom[kbReviewCommand]("kb review", "Show, approve or reject held writes; for people"),
		custom[kbStatusCommand]("kb status", "Count the notes and the states of their claims"),
		operation("kb diff", "Show how anchored code has changed since it was verified", (*sdk.Workspace).KBDiff),
		operation("kb verify", "Record that claims hold for the code as it is now", (*sdk.Workspace).KBVerify),
		operation("kb check", "List stale claims, and fail for CI", (*sdk.Workspace).KBCheck),
		operation("kb commit", "Commit the notebook and nothing else", (*sdk.Workspace).KBCommit),
		operation("kb import", "Read notes from knowledge files, ADRs, Markdown or an export", (*sdk.Workspace).KBImport),
		operation("kb export", "Print the notes as JSON or tagged Markdown", (*sdk.Workspace).KBExport),
		operation("kb share", "Copy notes to another repository's notebook", (*sdk.Workspace).KBShare),
		operation("kb log", "Show a note's history", (*sdk.Workspace).KBLog),
		operation("kb recover", "Bring back uncommitted notes after a clean or reset", (*sdk.Workspace).KBRecover),
		operation("kb forget", "Erase a note and its history", (*sdk.Workspace).KBForget),
		operation("kb lint", "List contested, damaged, dead and duplicate notes", (*sdk.Workspace).KBLint),
		operation("kb repair", "List what notes lack to be found", (*sdk.Workspace).KBRepair),
		operation("kb repair-aliases", "List the notes whose aliases are due for review", (*sdk.Workspace).KBRepairAliases),
		operation("kb render", "Write the notes as Markdown", (*sdk.Workspace).KBRender),
		operation("kb migrate", "Check that the notebook is in the current format", (*sdk.Workspace).KBMigrate),
	}
}

type kbWriteCommand struct {
	File string `arg:"" optional:"" help:"A file of JSON, or - for standard input."`
	sdk.KBWriteRequest
	// The npm package logs these as a local metric. They are taken so that its prompts keep working.
	Decision string `hidden:""`
	ID       string `hidden:""`
	Why      string `hidden:""`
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
	return perform(s, (*sdk.Workspace).KBWrite, c.KBWriteRequest)
}

type writeGuide struct {
	Guide  string         `json:"guide"`
	Schema map[string]any `json:"schema"`
}

func (g writeGuide) Text() string { return g.Guide }

type kbStatusCommand struct {
	sdk.KBStatusRequest
}

// run gives status 2 where there is no notebook, except with --json, which hooks call in any repository.
func (c *kbStatusCommand) run(s *session) error {
	return perform(s, func(w *sdk.Workspace, request sdk.KBStatusRequest) (*sdk.KBStatusResult, error) {
		result, err := w.KBStatus(request)
		if err == nil && !result.HasNotebook() && !s.flags.JSON {
			s.exitCode = 2
		}
		return result, err
	}, c.KBStatusRequest)
}

type kbReviewCommand struct {
	sdk.KBReviewRequest
}

// agentVariables are set by coding agents in the shells that they start.
var agentVariables = []string{"CLAUDECODE", "CODEX_THREAD_ID", "CODEX_SANDBOX", "CURSOR_AGENT", "GEMINI_CLI", "COPILOT_CLI"}

// run keeps an agent that follows a hint from approving its own write. It is no defence against one that means to.
func (c *kbReviewCommand) run(s *session) error {
	byAgent := slices.ContainsFunc(agentVariables, func(name string) bool { return os.Getenv(name) != "" })
	if byAgent && !isTerminal(s.stdin) && (c.Reveal || c.Action == "approve" || c.Action == "reject") {
		return errors.New("held writes are for a person to judge; ask the user to run `coldstart kb review` in a terminal")
	}
	return perform(s, (*sdk.Workspace).KBReview, c.KBReviewRequest)
}
