package pages

import (
	"fmt"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// GraphRequest asks for the page that shows the repository as a graph.
type GraphRequest struct {
	Out string `json:"out,omitempty" placeholder:"PATH" help:"Write the page here instead of .coldstart/graph.html, or beside a private notebook."`
}

// GraphResult says where the page is, and what it shows.
type GraphResult struct {
	Path     string `json:"path"`
	Files    int    `json:"files"`
	Clusters int    `json:"clusters"` // main folders
	Edges    int    `json:"edges"`
	ByKind   [4]int `json:"byKind"` // imports, calls, edited together, same note
	Isolated int    `json:"isolated"`
	Notes    int    `json:"notes"`
	ops.KBWarnings

	caution string
}

// Graph writes one HTML file with every indexed file and its relations.
func (w Operations) Graph(request GraphRequest) (*GraphResult, error) {
	graph, err := ops.FromIndex(w.Workspace, (*nav.Index).Graph)
	if err != nil {
		return nil, err
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*GraphResult, error) {
		nb.ForOthers()
		all, err := nb.All()
		if err != nil {
			return nil, err
		}
		reports := nb.Assess(ops.ActiveOf(all)...)
		page, counts, err := Graph(repositoryName(w.Workspace), graph, nb.Notebook, reports)
		if err != nil {
			return nil, err
		}
		private := nb.IsPrivate() && len(reports) > 0
		path, err := w.savePage(nb, page, request.Out, graphPage, private)
		if err != nil {
			return nil, err
		}
		return &GraphResult{
			Path: path, Files: counts.Files, Clusters: counts.Folders, Edges: counts.Edges(),
			Isolated: counts.Isolated, Notes: len(reports),
			ByKind: [4]int{counts.Imports, counts.Calls, counts.Together, counts.SameNote}, KBWarnings: nb.WarningsSoFar(),
			caution: cautionFor(request.Out, private),
		}, nil
	})
}

// Text implements Result.
func (r *GraphResult) Text() string {
	files, relations, notes := text.Counted(r.Files, "file"), text.Counted(r.Edges, "relation"), text.Counted(r.Notes, "note")
	return fmt.Sprintf("%s, %s, %s%s:\n%s\n", files, relations, notes, r.caution, r.Path)
}
