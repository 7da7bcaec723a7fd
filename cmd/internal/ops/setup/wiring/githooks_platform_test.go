package wiring

import "testing"

func TestHooksThatGitForWindowsRuns(t *testing.T) {
	// Go gives every writable file on Windows the mode 0666.
	if !gitRuns("windows", 0o666) || gitRuns("darwin", 0o666) || !gitRuns("darwin", 0o755) {
		t.Error("the executable bit must count everywhere but on Windows")
	}
	if !namesShell("#!C:/Program Files/Git/usr/bin/sh.exe") || namesShell("#!C:/Python/python.exe") {
		t.Error("a shell is not told by its Windows name")
	}
}
