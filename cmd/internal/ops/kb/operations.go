// Package kb has the notebook's verbs, one to a file.
package kb

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
