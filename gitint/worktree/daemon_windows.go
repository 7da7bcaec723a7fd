package worktree

import (
	"io"
	"os"
	"strings"

	"golang.org/x/sys/windows"
)

// dialDaemon opens the pipe that git names after the path. It is overlapped, so that closing it ends a read.
func dialDaemon(path string) (io.ReadWriteCloser, error) {
	return os.OpenFile(`\\.\pipe\`+strings.Replace(path, ":", "_", 1), os.O_RDWR|windows.O_FILE_FLAG_OVERLAPPED, 0)
}
