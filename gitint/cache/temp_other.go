//go:build !unix

package cache

import (
	"os"
	"path/filepath"
)

// TempPath is a folder in the temporary one, which on Windows is the user's own.
func TempPath() string { return filepath.Join(os.TempDir(), "coldstart") }

// MakeTemp sees to it that TempPath exists.
func MakeTemp() error { return os.MkdirAll(TempPath(), 0o700) }
