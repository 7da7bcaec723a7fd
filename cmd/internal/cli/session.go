package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/savings"
	"coldstart/cmd/internal/ops/text"
)

// commonFlags are taken by every command.
type commonFlags struct {
	Root     string `placeholder:"DIR" help:"Work in this folder's repository instead of the current one's."`
	JSON     bool   `name:"json" help:"Print JSON, also on a miss or an error."`
	CacheDir string `hidden:"" help:"Keep the index below this folder."`
}

// session is one run of the program.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	flags          commonFlags
	exitCode       int
	opened         *ops.Workspace
}

// options are those of a workspace that parses through this very program.
func (s *session) options() ops.Options {
	binary, _ := os.Executable() // if unknown, the one on PATH serves
	return ops.Options{Binary: binary, CacheDir: s.flags.CacheDir, Progress: s.progress()}
}

func (s *session) workspace() (_ *ops.Workspace, err error) {
	s.opened, err = ops.Open(cmp.Or(s.flags.Root, "."), s.options())
	return s.opened, err
}

// print writes a result. Its warnings go to stderr.
func (s *session) print(result ops.Result) error {
	s.exitCode = s.statusOf(result)
	if noisy, ok := result.(ops.Noisy); ok {
		for _, line := range noisy.Diagnostics() {
			s.warn(line)
		}
	}
	if s.flags.JSON {
		return s.printJSON(result)
	}
	size, err := io.WriteString(s.stdout, ops.Render(result))
	if s.opened != nil {
		savings.Served(s.opened, result, size)
	}
	return err
}

func (s *session) printJSON(value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON lets these control characters stand, but a terminal obeys some of them.
	var escapes []string
	for r := '\x7f'; r <= '\u009f'; r++ {
		if strings.ContainsRune(encoded.String(), r) {
			escapes = append(escapes, string(r), fmt.Sprintf(`\u%04x`, r))
		}
	}
	_, err := io.WriteString(s.stdout, strings.NewReplacer(escapes...).Replace(encoded.String()))
	return err
}

func (s *session) warn(message string) {
	fmt.Fprintf(s.stderr, "coldstart: %s\n", text.Printable(message))
}

// fail reports an error, and gives the exit status.
func (s *session) fail(err error) int {
	if !s.flags.JSON || s.printJSON(map[string]string{"error": err.Error()}) != nil {
		s.warn(err.Error())
	}
	return statusOfError(err)
}

// progress draws a counter on a terminal, once the work has lasted long enough to be noticed.
func (s *session) progress() func(done, total int) {
	if !isTerminal(s.stderr) {
		return nil
	}
	last, drawn := time.Now(), false
	return func(done, total int) {
		switch {
		case done == total && drawn:
			fmt.Fprint(s.stderr, "\r\x1b[K")
		case done < total && time.Since(last) > 100*time.Millisecond:
			fmt.Fprintf(s.stderr, "\r\x1b[Kreading %d of %d", done, total)
			last, drawn = time.Now(), true
		}
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
