package gitint

import (
	"bytes"

	"coldstart/gitint/internal/git"
)

func (r *Repo) runner() git.Runner { return git.In(r.Root, r.GitDir) }

func (r *Repo) git(args ...string) ([]byte, error) { return r.runner().Run(args...) }

func trimmed(out []byte) string { return string(bytes.TrimSpace(out)) }

// Git runs git at the root and gives what it printed, also when it fails.
func (r *Repo) Git(args ...string) ([]byte, error) { return r.git(args...) }

// ExitCode is the status with which git ended in err, or -1.
func ExitCode(err error) int { return git.ExitCode(err) }

// SplitNUL splits output whose every item ends in a NUL byte.
func SplitNUL(out []byte) []string { return git.SplitNUL(out) }
