package gitint

import (
	"bytes"

	"coldstart/gitint/internal/git"
)

func (r *Repo) runner() git.Runner { return git.In(r.Root, r.GitDir) }

func (r *Repo) git(args ...string) ([]byte, error) { return r.runner().Run(args...) }

func trimmed(out []byte) string { return string(bytes.TrimSpace(out)) }
