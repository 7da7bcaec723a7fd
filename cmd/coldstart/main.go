// Command coldstart is codebase memory for AI coding agents.
package main

import (
	"os"

	"coldstart/cmd/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args, os.Stdin, os.Stdout, os.Stderr))
}
