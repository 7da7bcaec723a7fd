package sdk

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"coldstart/cmd/internal/pages"
	"coldstart/nav"
	"coldstart/notes"
)

const graphPage = ".coldstart/graph.html"

// GraphRequest asks for the page that shows the repository as a graph.
type GraphRequest struct {
	Out string `json:"out,omitempty" placeholder:"PATH" help:"Write the page here instead of .coldstart/graph.html."`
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
	KBWarnings
}

// Graph writes one HTML file with every indexed file and its relations.
func (w *Workspace) Graph(request GraphRequest) (*GraphResult, error) {
	graph, err := fromIndex(w, (*nav.Index).Graph)
	if err != nil {
		return nil, err
	}
	return withNotebook(w, func(nb *notebook) (*GraphResult, error) {
		all, err := nb.All()
		if err != nil {
			return nil, err
		}
		reports := nb.Assess(slices.DeleteFunc(all, func(n *notes.Note) bool { return n.Status != notes.Active })...)
		page, counts, err := pages.Graph(w.name(), graph, reports)
		if err != nil {
			return nil, err
		}
		path, err := savePage(page, request.Out, w.repo.Root, graphPage)
		if err != nil {
			return nil, err
		}
		return &GraphResult{
			Path: path, Files: counts.Files, Clusters: counts.Folders, Edges: counts.Edges(), Isolated: counts.Isolated, Notes: len(reports),
			ByKind: [4]int{counts.Imports, counts.Calls, counts.Together, counts.SameNote}, KBWarnings: nb.warnings(),
		}, nil
	})
}

// Text implements Result.
func (r *GraphResult) Text() string {
	return fmt.Sprintf("%s, %s, %s:\n%s\n", counted(r.Files, "file"), counted(r.Edges, "relation"), counted(r.Notes, "note"), r.Path)
}

func (w *Workspace) name() string { return filepath.Base(w.repo.MainRoot()) }

// savePage writes a page at out, or else at its usual place below top, and gives its absolute path.
func savePage(page []byte, out, top, usual string) (path string, err error) {
	if out == "" {
		path, err = filepath.Join(top, filepath.FromSlash(usual)), pages.SaveIgnored(top, usual, page)
	} else if path, err = filepath.Abs(out); err == nil {
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = os.WriteFile(path, page, 0o666)
		}
	}
	if err != nil {
		return "", fmt.Errorf("cannot write the page: %w; --out names another file", err)
	}
	return path, nil
}
