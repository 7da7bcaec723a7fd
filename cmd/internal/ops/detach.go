package ops

import "os/exec"

// StartDetached starts a program and does not wait. The child has a session of its own and none of our streams,
// so neither git, a client nor a pipe waits for it.
func StartDetached(binary string, args ...string) error {
	child := exec.Command(binary, args...)
	child.SysProcAttr = detached()
	if err := child.Start(); err != nil {
		return err
	}
	go child.Wait() // A server that lives on must leave no zombie.
	return nil
}
