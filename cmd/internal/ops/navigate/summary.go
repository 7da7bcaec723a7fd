package navigate

import (
	"fmt"
	"slices"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// NoteSummary is a file's note in one line, as find and gs show it.
type NoteSummary struct {
	ID string `json:"id"`
	// Summary is the note's summary or, for a hub without one, the start of its facets.
	Summary string      `json:"summary"`
	State   notes.State `json:"state"`
	Label   string      `json:"label"`
	// Facets counts the claims on single symbols, which kb lookup shows.
	Facets int `json:"facets,omitempty"`
	// ofFacets says that the note has no summary of its own.
	ofFacets bool
}

// Line is the summary as it is printed, without a newline.
func (n *NoteSummary) Line() string {
	line := "Summary: " + n.Summary + " " + n.Label
	if n.Facets > 0 {
		line += " (" + text.Counted(n.Facets, "facet") + " in kb lookup)"
	}
	return line
}

// summaryLabel is the label of the claims that are shown. It gives no all-clear beside facets that are stale.
func summaryLabel(r notes.Report, shown []notes.Claim) string {
	stale := lists.Filter(r.Claims, func(c notes.Claim) bool { return c.Kind == notes.FacetClaim && c.State.Stale() })
	if state := notes.Worst(shown).State; len(stale) > 0 && !state.Stale() {
		return fmt.Sprintf("[%s stale; summary %s]", text.Counted(len(stale), "facet"), state)
	}
	return text.WorstLabel(shown)
}

// noteSummaries gives the summary of each of the files that has a note.
// A notebook that cannot be read costs navigation only these lines; the notebook's own verbs report it.
func noteSummaries(w *ops.Workspace, paths []string) map[string]*NoteSummary {
	summaries, _ := ops.WithNotebook(w, func(nb *ops.Notebook) (map[string]*NoteSummary, error) { return summariesIn(nb, paths), nil })
	return summaries
}

func summariesIn(nb *ops.Notebook, paths []string) map[string]*NoteSummary {
	reports, _ := nb.FileNotes(paths)
	summaries := map[string]*NoteSummary{}
	for path, r := range reports {
		shown := r.Claims
		if i := slices.IndexFunc(shown, func(c notes.Claim) bool { return c.Kind == notes.SummaryClaim }); i >= 0 {
			shown = shown[i : i+1]
		}
		if gist := text.MainGist(r, text.GistLength); gist != "" {
			summary := &NoteSummary{r.ID, gist, notes.Worst(shown).State, summaryLabel(r, shown), len(r.Facets), r.Summary == ""}
			summaries[path] = summary
			if len(r.Contests) > 0 {
				summary.Label += " [contested]"
			}
		}
	}
	return summaries
}
