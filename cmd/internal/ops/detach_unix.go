//go:build unix

package ops

import "syscall"

// detached gives a child a session of its own, so that closing the terminal does not end it.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
