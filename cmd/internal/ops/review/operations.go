// Package review judges a change: which files it has, their risk, and what to look at before it is committed.
package review

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
