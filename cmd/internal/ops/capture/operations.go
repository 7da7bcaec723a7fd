// Package capture says which files deserve a note: those of a conversation, and those of a first pass.
package capture

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
