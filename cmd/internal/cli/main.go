// Package cli is the command line: a thin door to the operations.
package cli

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"coldstart/cmd/internal/hooks"
	"coldstart/cmd/internal/ops"
	"coldstart/nav"
)

// Main runs the program with its arguments, its own name first, and gives the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := &session{stdin: stdin, stdout: stdout, stderr: stderr}
	program, args := args[0], args[1:]
	if len(args) > 0 && (args[0] == "--version" || args[0] == "-v") {
		fmt.Fprintln(stdout, ops.Version)
		return 0
	}
	// A hook parses its own arguments, since not even a wrong one may change its exit status.
	if len(args) > 0 && args[0] == "hook" {
		hooks.Run(args[1:], stdin, stdout)
		return 0
	}
	if len(args) > 0 && args[0] == nav.ParserCommand {
		if err := nav.ServeParser(stdin, stdout); err != nil {
			return s.fail(err)
		}
		return 0
	}
	if s.meansServer(program, args) {
		args = append([]string{"mcp"}, args...)
	}
	putOffCollecting()
	if err := s.dispatch(args); err != nil {
		// An error may come before the flags are parsed.
		s.flags.JSON = s.flags.JSON || slices.Contains(beforeDashes(args), "--json")
		return s.fail(err)
	}
	return s.exitCode
}

// putOffCollecting lets the heap reach 32 MB before its first collection, and most commands end sooner.
func putOffCollecting() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func (s *session) dispatch(args []string) error {
	if len(args) > 1 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if len(args) == 0 || isHelp(args[0]) {
		return printOverview(s.stdout)
	}
	found, rest := lookUp(args)
	if found == nil {
		return s.unknown(args)
	}
	grammar := found.grammar()
	helped := false
	parser, err := kong.New(grammar, kong.Embed(&s.flags),
		kong.Name("coldstart "+found.name),
		kong.Description(strings.TrimSpace(found.summary+"\n\n"+found.detail)),
		kong.Writers(s.stdout, s.stderr),
		kong.Exit(func(int) { helped = true }))
	if err != nil {
		return err
	}
	if _, err := parser.Parse(rest); helped {
		return nil
	} else if err != nil {
		return fmt.Errorf("%w; see coldstart %s --help", err, found.name)
	}
	return grammar.run(s)
}

// lookUp finds the command with the longest name that the arguments begin with.
func lookUp(args []string) (found *command, rest []string) {
	for _, g := range groups() {
		for i, c := range g.commands {
			words := strings.Count(c.name, " ") + 1
			if words <= len(args) && c.name == strings.Join(args[:words], " ") && (found == nil || len(c.name) > len(found.name)) {
				found, rest = &g.commands[i], args[words:]
			}
		}
	}
	return found, rest
}

func isHelp(arg string) bool { return arg == "--help" || arg == "-h" || arg == "help" }

func beforeDashes(args []string) []string {
	if i := slices.Index(args, "--"); i >= 0 {
		return args[:i]
	}
	return args
}
