// Package plan keeps plans: what a change is to touch, and how far it has come.
package plan

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
