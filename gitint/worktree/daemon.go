package worktree

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"time"

	"coldstart/gitint"
)

// askDaemon asks git's fsmonitor--daemon, if git has started it.
func askDaemon(repo *gitint.Repo, token string, patience time.Duration) ([]byte, error) {
	daemon, err := dialDaemon(filepath.Join(repo.GitDir, "fsmonitor--daemon.ipc"))
	if err != nil {
		return nil, err
	}
	defer daemon.Close()
	var answer bytes.Buffer
	if err := within(patience, func() error { return exchange(daemon, token, &answer) }); err != nil {
		return nil, err
	}
	return answer.Bytes(), nil
}

// exchange speaks git's pkt-line: each packet begins with its length in four hex digits, and 0000 ends a message.
func exchange(daemon io.ReadWriter, question string, answer io.Writer) error {
	var header [4]byte
	if _, err := fmt.Fprintf(daemon, "%04x%s0000", len(header)+len(question), question); err != nil {
		return err
	}
	for {
		if _, err := io.ReadFull(daemon, header[:]); err != nil {
			return err
		}
		size, err := strconv.ParseUint(string(header[:]), 16, 16)
		if err != nil || size == 0 {
			return err
		}
		if _, err := io.CopyN(answer, daemon, int64(size)-int64(len(header))); err != nil {
			return err
		}
	}
}
