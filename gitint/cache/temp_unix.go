//go:build unix

package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// TempPath is this user's temporary folder. Nothing in it may be used unless MakeTemp succeeds.
func TempPath() string { return filepath.Join(os.TempDir(), fmt.Sprintf("coldstart-%d", os.Getuid())) }

// MakeTemp sees to it that TempPath is a folder that only this user can enter.
func MakeTemp() error {
	dir := TempPath()
	_ = os.Mkdir(dir, 0o700) // what matters is what is there afterwards
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() || info.Mode().Perm() != 0o700 || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a private folder", dir)
	}
	return nil
}
