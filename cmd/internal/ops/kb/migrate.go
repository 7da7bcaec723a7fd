package kb

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
)

// KBMigrateResult counts the notes, and what was gathered.
type KBMigrateResult struct {
	Format int `json:"format"`
	Notes  int `json:"notes"`
	// Parts were gathered into Logs.
	Parts int `json:"parts"`
	Logs  int `json:"logs"`
	ops.KBWarnings
}

// KBMigrate gathers the parts of a shared notebook into one log for each note, which is the form that older programs read.
func (w Operations) KBMigrate(struct{}) (*KBMigrateResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBMigrateResult, error) {
		logs, parts, err := nb.Migrate()
		if err != nil {
			return nil, err
		}
		all, err := nb.All()
		return &KBMigrateResult{1, len(all), parts, logs, nb.WarningsSoFar()}, err
	})
}

// Text says what is left to do.
func (r *KBMigrateResult) Text() string {
	if r.Parts == 0 {
		return fmt.Sprintf("kb migrate: nothing to do; %s, each in one log\n", text.Counted(r.Notes, "note"))
	}
	return fmt.Sprintf("kb migrate: gathered %s into %s\nCommit this on the main branch only (`coldstart kb commit`): "+
		"two branches that each gather a note can conflict.\n", text.Counted(r.Parts, "part"), text.Counted(r.Logs, "log"))
}
