package cli

import (
	"fmt"
	"io"
	"slices"

	"coldstart/cmd/internal/ops/navigate"
	"coldstart/nav"
)

func navigationCommands() []command {
	return []command{
		custom[findCommand]("find", "Which files matter for a task: words, names, paths or a bug report"),
		operation("gs", "What a file or a symbol is, every use of it, and its history", navigate.Operations.GS),
		operation("trace", "The shortest chains of calls from one symbol to another", navigate.Operations.Trace),
		operation("impact", "What depends on files, symbols or the current change, and its tests", navigate.Operations.Impact),
		operation("map", "One screen on the repository", navigate.Operations.Map),
		custom[consumersCommand]("consumers", "Count the importers of files"),
	}
}

func indexCommands() []command {
	return []command{
		operation("index", "Build the index now; every command keeps it current", navigate.Operations.Index),
		operation("status", "What is indexed, what was skipped, and the cache", navigate.Operations.Status),
		operation("eval", "Measure find on this repository's own commits", navigate.Operations.Eval),
		operation("restart", "Discard the cache, and build the index anew", navigate.Operations.Restart),
	}
}

type findCommand struct {
	navigate.FindRequest
}

func (c *findCommand) run(s *session) error {
	if i := slices.Index(c.Terms, "-"); i >= 0 {
		text, err := io.ReadAll(io.LimitReader(s.stdin, nav.MaxQuery+1))
		if err != nil {
			return fmt.Errorf("cannot read the query: %w", err)
		}
		c.Terms[i] = string(text)
	}
	return perform(s, navigate.Operations.Find, c.FindRequest)
}

type consumersCommand struct {
	navigate.ConsumersRequest
	More []string `name:"paths" placeholder:"A,B" help:"The files, separated by commas."`
}

func (c *consumersCommand) run(s *session) error {
	return perform(s, navigate.Operations.Consumers, navigate.ConsumersRequest{Paths: append(c.Paths, c.More...)})
}
