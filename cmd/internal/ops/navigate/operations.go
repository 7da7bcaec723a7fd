// Package navigate answers questions about the code: find, gs, impact, map, and the state of the index.
package navigate

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
