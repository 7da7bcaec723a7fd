package kb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/nav"
	"coldstart/notes"
)

// KBRetractRequest names what is no longer true.
type KBRetractRequest struct {
	ID     string `json:"id" arg:"" paths:"" help:"A note's id, or the path of a file with a note."`
	Symbol string `json:"symbol,omitempty" arg:"" optional:"" help:"Retract only this facet."`
}

// KBRetract withdraws a note or one facet. The log keeps its history; KBForget does not.
func (w Operations) KBRetract(request KBRetractRequest) (*KBWriteResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBWriteResult, error) {
		note, err := noteOrFileNote(nb, request.ID)
		if err != nil {
			return nil, err
		}
		target := map[string]string{"kind": "note"}
		if request.Symbol != "" {
			var all, meant []string
			for _, facet := range note.Facets {
				all = append(all, facet.Symbol)
				if nav.SymbolMeans(request.Symbol, facet.Symbol) {
					meant = append(meant, facet.Symbol)
				}
			}
			if slices.Contains(meant, request.Symbol) {
				meant = []string{request.Symbol}
			}
			if len(meant) != 1 {
				return nil, fmt.Errorf("%q is not one facet of %s, which has: %s", request.Symbol, note.ID, cmp.Or(strings.Join(all, ", "), "none"))
			}
			target = map[string]string{"kind": "facet", "key": meant[0]}
		}
		return retract(nb, note.ID, target)
	})
}

func retract(nb *ops.Notebook, id string, target map[string]string) (*KBWriteResult, error) {
	return writeOne(nb, map[string]any{"op": "retract", "id": id, "target": target}, notes.WriteOptions{})
}
