//go:build !windows

package safefile

func isInUse(error) bool { return false }
