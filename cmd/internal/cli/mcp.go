package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"coldstart/cmd/internal/mcpserver"
)

type mcpCommand struct {
	Misplaced []string `arg:"" optional:"" passthrough:"" hidden:""`
}

func (c *mcpCommand) run(s *session) error {
	if len(c.Misplaced) > 0 {
		return fmt.Errorf("unexpected argument %q; a command comes before its flags, see coldstart --help", c.Misplaced[0])
	}
	options := s.options()
	options.Progress = nil
	return mcpserver.Serve(s.stdin, s.stdout, s.flags.Root, options)
}

// meansServer reports whether the program was started as an MCP client starts the npm package: with no command, and
// either under the name coldstart-mcp or with its input connected to a program. Node connects it by a socket.
func (s *session) meansServer(program string, args []string) bool {
	if len(args) > 0 && (!strings.HasPrefix(args[0], "--") || isHelp(args[0])) {
		return false
	}
	if strings.TrimSuffix(filepath.Base(program), ".exe") == "coldstart-mcp" {
		return true
	}
	input, ok := s.stdin.(*os.File)
	if !ok {
		return false
	}
	info, err := input.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}
