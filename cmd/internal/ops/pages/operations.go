package pages

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
