package cli

import (
	"fmt"
	"io"
	"slices"

	"coldstart/cmd/sdk"
	"coldstart/nav"
)

func navigationCommands() []command {
	return []command{
		custom[findCommand]("find", "Which files matter for a task: words, names, paths or a bug report"),
		operation("gs", "What a file defines and imports, and who uses it", (*sdk.Workspace).GS),
		operation("impact", "What depends on files, symbols or the current change, and its tests", (*sdk.Workspace).Impact),
		operation("map", "One screen on the repository", (*sdk.Workspace).Map),
		custom[consumersCommand]("consumers", "Count the importers of files"),
	}
}

func indexCommands() []command {
	return []command{
		operation("index", "Build the index now; every command keeps it current", (*sdk.Workspace).Index),
		operation("status", "What is indexed, what was skipped, and the cache", (*sdk.Workspace).Status),
		operation("eval", "Measure find on this repository's own commits", (*sdk.Workspace).Eval),
		custom[restartCommand]("restart", "").explained("Brings the index up to date. There is no background process to restart."),
		custom[stopCommand]("stop", "").explained("Does nothing: there is no background process."),
	}
}

type findCommand struct {
	sdk.FindRequest
	Page string `hidden:""` // the npm package takes and ignores it
}

func (c *findCommand) run(s *session) error {
	if i := slices.Index(c.Terms, "-"); i >= 0 {
		text, err := io.ReadAll(io.LimitReader(s.stdin, nav.MaxQuery+1))
		if err != nil {
			return fmt.Errorf("cannot read the query: %w", err)
		}
		c.Terms[i] = string(text)
	}
	return perform(s, (*sdk.Workspace).Find, c.FindRequest)
}

type consumersCommand struct {
	sdk.ConsumersRequest
	More []string `name:"paths" placeholder:"A,B" help:"The files, separated by commas."`
}

func (c *consumersCommand) run(s *session) error {
	return perform(s, (*sdk.Workspace).Consumers, sdk.ConsumersRequest{Paths: append(c.Paths, c.More...)})
}

// stopCommand and restartCommand serve scripts that were written for the npm package's background indexer.
type stopCommand struct {
	All bool `help:"Accepted, and without effect."`
}

func (*stopCommand) run(s *session) error { return s.print(nothingRunning{}) }

type nothingRunning struct {
	Stopped int `json:"stopped"`
}

func (nothingRunning) Text() string { return "Nothing to stop: coldstart has no background process.\n" }

type restartCommand stopCommand

func (c *restartCommand) run(s *session) error {
	workspace, err := s.workspace()
	// With --all, a script may run it from any folder, and none but a repository is meant.
	if c.All && (err != nil || !workspace.Repo().IsGit()) {
		return s.print(nothingRunning{})
	}
	return perform(s, (*sdk.Workspace).Index, sdk.IndexRequest{})
}
