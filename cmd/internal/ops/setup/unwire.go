package setup

import (
	"coldstart/cmd/internal/ops/setup/wiring"
)

// UnwireRequest says how much to remove.
type UnwireRequest struct {
	Purge  bool `json:"purge" help:"Also delete the notebook, its local state and the index."`
	DryRun bool `json:"dryRun" help:"Say what would change, and change nothing."`
}

// Unwire removes what Init added, for every client. It asks for no confirmation, also not to purge.
func (w Operations) Unwire(request UnwireRequest) (*SetupResult, error) {
	report, err := wiring.Unwire(w.Repo, request.Purge, request.DryRun)
	if err != nil {
		return nil, err
	}
	return setupResult(report, request.DryRun), nil
}
