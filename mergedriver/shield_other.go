//go:build !unix

package mergedriver

import "os/exec"

func shield(*exec.Cmd) {}
