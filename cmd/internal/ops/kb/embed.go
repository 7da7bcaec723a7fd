package kb

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/cmd/internal/ops/text"
)

// KBEmbedRequest has no options.
type KBEmbedRequest struct{}

// KBEmbedResult counts the active notes by what became of them.
type KBEmbedResult struct {
	Model string `json:"model"`
	// Vectors counts the notes that have one, and Sent those of them that had none.
	Vectors int `json:"vectors"`
	Sent    int `json:"sent"`
	// Withheld counts the private notes, if the endpoint is not on loopback.
	Withheld int `json:"withheld"`
	ops.KBWarnings
}

// KBEmbed gets the vectors that notes lack, from the endpoint that the user's git configuration names.
func (w Operations) KBEmbed(KBEmbedRequest) (*KBEmbedResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBEmbedResult, error) {
		filled, err := meaning.Fill(nb)
		if err != nil {
			return nil, err
		}
		return &KBEmbedResult{filled.Model, filled.Vectors, filled.Sent, filled.Withheld, nb.WarningsSoFar()}, nil
	})
}

// Text gives the counts.
func (r *KBEmbedResult) Text() string {
	line := fmt.Sprintf("kb embed: %s from %s, %d new", text.Counted(r.Vectors, "vector"), r.Model, r.Sent)
	if r.Withheld > 0 {
		line += "; " + meaning.WithheldText(r.Withheld)
	}
	return line + "\n"
}
