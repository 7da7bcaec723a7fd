// Package setup wires coldstart into a repository and its coding clients, checks that, and undoes it.
package setup

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
