package cli

import "coldstart/cmd/sdk"

func contextCommands() []command {
	return []command{
		operation("savings", "Estimate the context saved, less what hooks and guidance cost", (*sdk.Workspace).Savings),
	}
}
