//go:build !unix

package git

import "os/exec"

func leaveProcessGroup(*exec.Cmd) {}
