package hooks

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"coldstart/cmd/internal/ops/capture/conversation"
	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint"
)

// logFailure adds a line to the log that doctor shows. Its own failure has nowhere to go.
func logFailure(repo *gitint.Repo, args string, failure error) {
	const lineLength = 400
	if repo == nil {
		return
	}
	dir := conversation.LocalFolder(repo)
	if dir == "" || os.MkdirAll(dir, 0o777) != nil {
		return
	}
	path := filepath.Join(dir, clients.FailureLog)
	line := fmt.Sprintf("%s %s\n", time.Now().UTC().Format(time.RFC3339), text.Gist(text.Printable(args+": "+failure.Error()), lineLength))
	if log, _ := os.ReadFile(path); len(log)+len(line) > clients.FailureLogLimit {
		_, newer, _ := bytes.Cut(log[len(log)-clients.FailureLogLimit/2:], []byte("\n"))
		_ = os.WriteFile(path, newer, 0o666)
	}
	if file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); err == nil {
		defer file.Close()
		_, _ = file.WriteString(line)
	}
}
