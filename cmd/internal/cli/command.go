package cli

import (
	"coldstart/cmd/internal/ops"
)

// command is one entry of the command line. Only the one that is named gets a parser, which keeps start-up flat.
type command struct {
	name    string // "find", or "kb write"
	summary string // one short line; a command with none is left out of the help
	detail  string // more help, for the command's own --help
	// grammar makes the struct that kong fills from the arguments.
	grammar func() runner
}

// runner is a parsed command.
type runner interface {
	run(s *session) error
}

// group is a heading of the help, with its commands.
type group struct {
	title    string
	commands []command
}

// operation makes a command of an operation: its request's kong tags give the arguments, and its result is printed.
func operation[Set ops.Operations, Request any, Result ops.Result](name, summary string, method func(Set, Request) (Result, error)) command {
	return command{name: name, summary: summary, grammar: func() runner {
		return &operationRunner[Set, Request, Result]{method: method}
	}}
}

// custom makes a command of a grammar that runs itself, for one that reads input or asks questions.
func custom[Grammar any, Pointer interface {
	*Grammar
	runner
}](name, summary string) command {
	return command{name: name, summary: summary, grammar: func() runner { return Pointer(new(Grammar)) }}
}

// explained adds help below the command's summary.
func (c command) explained(detail string) command {
	c.detail = detail
	return c
}

type operationRunner[Set ops.Operations, Request any, Result ops.Result] struct {
	Request Request `embed:""`
	method  func(Set, Request) (Result, error)
}

func (o *operationRunner[Set, Request, Result]) run(s *session) error {
	return perform(s, o.method, o.Request)
}

// perform calls an operation on the session's workspace, and prints its result.
func perform[Set ops.Operations, Request any, Result ops.Result](s *session, method func(Set, Request) (Result, error), request Request) error {
	workspace, err := s.workspace()
	if err != nil {
		return err
	}
	workspace, request, err = inTreeOfPaths(s, workspace, request)
	if err != nil {
		return err
	}
	result, err := method(Set{Workspace: workspace}, request)
	if err != nil {
		return err
	}
	return s.print(result)
}
