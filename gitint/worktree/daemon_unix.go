//go:build unix

package worktree

import (
	"io"
	"net"
	"os"
	"path/filepath"
)

// longestSocketPath is macOS' limit, which is the lowest.
const longestSocketPath = 103

func dialDaemon(socket string) (io.ReadWriteCloser, error) {
	if len(socket) > longestSocketPath {
		here, _ := os.Getwd()
		here, _ = filepath.EvalSymlinks(here)
		if near, err := filepath.Rel(here, socket); err == nil {
			socket = near
		}
	}
	return net.Dial("unix", socket)
}
