//go:build !unix

package cache

import (
	"os"
	"path/filepath"
)

// privateTemp gives a folder in the temporary one, which on Windows is the user's own.
func privateTemp() (string, error) { return filepath.Join(os.TempDir(), "coldstart"), nil }
