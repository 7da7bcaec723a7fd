package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/setup"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/setup/wiring"
)

func setupCommands() []command {
	return []command{
		custom[initCommand]("init", "Wire coding clients, the notebook and git").
			explained("On a terminal it asks for what the flags leave open. Running it again changes nothing."),
		custom[kbInitCommand]("kb init", "Set up the notebook, merge driver and git hooks, and no client"),
		operation("doctor", "Check the set-up, and print the fix for each fault", setup.Operations.Doctor),
		custom[unwireCommand]("unwire", "Remove what init added, and keep the notebook"),
		custom[mergeDriverCommand]("merge-driver", ""),
		custom[gitHookCommand]("git-hook", ""),
	}
}

type initCommand struct {
	setup.InitRequest
}

func (c *initCommand) run(s *session) error {
	if ask := s.questions(); ask != nil {
		if err := c.complete(s, ask); err != nil {
			return err
		}
	}
	return perform(s, setup.Operations.Init, c.InitRequest)
}

func (c *initCommand) complete(s *session, ask *questions) error {
	for len(c.Clients) == 0 {
		answer, err := ask.line("Which clients? claude, codex, cursor, gemini, copilot, other", "claude")
		if err != nil {
			return err
		}
		names := strings.Fields(strings.ReplaceAll(answer, ",", " "))
		if !slices.ContainsFunc(names, func(name string) bool { _, known := clients.Parse(name); return !known }) {
			c.Clients = names
		}
	}
	if c.Experience == "" {
		var err error
		if c.Experience, err = ask.choice("Should the agent call coldstart in its shell, or as MCP tools? cli, mcp", "cli", "mcp"); err != nil {
			return err
		}
	}
	return askAboutSharing(s, ask, &c.KBInitRequest)
}

// askAboutSharing leaves the choice to a person, once.
func askAboutSharing(s *session, ask *questions, request *setup.KBInitRequest) error {
	workspace, err := s.workspace()
	if err != nil || ask == nil || request.CommitNotebook || wiring.SharingChosen(workspace.Repo) {
		return err
	}
	answer, err := ask.choice("Commit the notebook, so that the team shares its notes (recommended)? yes, no", "yes", "no")
	request.CommitNotebook = answer == "yes"
	return err
}

type kbInitCommand struct {
	setup.KBInitRequest
}

func (c *kbInitCommand) run(s *session) error {
	if err := askAboutSharing(s, s.questions(), &c.KBInitRequest); err != nil {
		return err
	}
	return perform(s, setup.Operations.KBInit, c.KBInitRequest)
}

type unwireCommand struct {
	setup.UnwireRequest
	Yes bool `short:"y" help:"Purge without asking."`
}

func (c *unwireCommand) run(s *session) error {
	if c.Purge && !c.Yes && !c.DryRun {
		ask := s.questions()
		if ask == nil {
			return errors.New("--purge deletes the notebook, uncommitted notes included; add --yes to confirm")
		}
		if answer, err := ask.choice("Delete the notebook, uncommitted notes included? yes, no", "no", "yes"); err != nil || answer == "no" {
			return errNotConfirmed()
		}
	}
	return perform(s, setup.Operations.Unwire, c.UnwireRequest)
}

func errNotConfirmed() error { return errors.New("stopped; nothing was changed") }

// questions asks the person at the terminal.
type questions struct {
	s       *session
	answers *bufio.Scanner
}

// questions is nil where nobody is there to answer.
func (s *session) questions() *questions {
	if !isTerminal(s.stdin) || !isTerminal(s.stderr) {
		return nil
	}
	return &questions{s, bufio.NewScanner(s.stdin)}
}

func (q *questions) line(question, preset string) (string, error) {
	fmt.Fprintf(q.s.stderr, "%s [%s]: ", question, preset)
	if !q.answers.Scan() {
		fmt.Fprintln(q.s.stderr)
		return "", errNotConfirmed()
	}
	if answer := strings.TrimSpace(q.answers.Text()); answer != "" {
		return strings.ToLower(answer), nil
	}
	return preset, nil
}

// choice asks until the answer begins one of the options. The first is the preset.
func (q *questions) choice(question string, options ...string) (string, error) {
	for {
		answer, err := q.line(question, options[0])
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(options, func(option string) bool { return strings.HasPrefix(option, answer) }); i >= 0 {
			return options[i], nil
		}
	}
}
