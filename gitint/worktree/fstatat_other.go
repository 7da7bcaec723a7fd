//go:build unix && !(linux && amd64)

package worktree

import "golang.org/x/sys/unix"

func fstatat(dir int, path string, st *unix.Stat_t, flags int) error {
	return unix.Fstatat(dir, path, st, flags)
}
