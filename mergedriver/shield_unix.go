//go:build unix

package mergedriver

import (
	"os/exec"
	"syscall"
)

// shield keeps a signal to our process group from a git that holds config.lock, which would stay and block the next.
func shield(git *exec.Cmd) { git.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
