package worktree

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// fstatat is unix.Fstatat without its allocation and its call on the scheduler, which a sweep would pay for each file.
func fstatat(dir int, path string, st *unix.Stat_t, flags int) error {
	var name [256]byte
	if copy(name[:], path) == len(name) {
		return unix.Fstatat(dir, path, st, flags)
	}
	_, _, errno := unix.RawSyscall6(unix.SYS_NEWFSTATAT,
		uintptr(dir), uintptr(unsafe.Pointer(&name)), uintptr(unsafe.Pointer(st)), uintptr(flags), 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
