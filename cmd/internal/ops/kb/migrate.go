package kb

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
)

// KBMigrateResult gives the notebook's format.
type KBMigrateResult struct {
	Format int `json:"format"`
	Notes  int `json:"notes"`
	ops.KBWarnings
}

// KBMigrate reads every log. There is one format so far, so it changes nothing.
func (w Operations) KBMigrate(struct{}) (*KBMigrateResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBMigrateResult, error) {
		all, err := nb.All()
		return &KBMigrateResult{1, len(all), nb.WarningsSoFar()}, err
	})
}

// Text says that there is nothing to do.
func (r *KBMigrateResult) Text() string {
	return fmt.Sprintf("kb migrate: nothing to do; %s in format %d, the current one\n", text.Counted(r.Notes, "note"), r.Format)
}
