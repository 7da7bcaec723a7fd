package setup

import (
	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/cmd/internal/ops/setup/wiring"
)

// checkEmbeddings says nothing unless the user has named an endpoint.
func checkEmbeddings(w *ops.Workspace) []wiring.Check {
	found, _ := ops.WithNotebook(w, func(nb *ops.Notebook) (meaning.Diagnosis, error) { return meaning.Diagnose(nb), nil })
	check := wiring.Check{Name: "embeddings", Status: wiring.OK, Detail: found.Detail, Fix: found.Fix}
	switch {
	case found.Detail == "":
		return nil
	case found.Broken:
		check.Status = wiring.Fault
	case found.Fix != "":
		check.Status = wiring.Note
	}
	return []wiring.Check{check}
}
