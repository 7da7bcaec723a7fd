package ops

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached gives a child a console of its own with no window. With none at all, each git that it runs would open one.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
