// Package briefing says what to know before an edit, and packs it into a budget.
package briefing

import "coldstart/cmd/internal/ops"

// Operations has this package's commands as methods.
type Operations struct{ *ops.Workspace }
