package sdk

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"coldstart/cmd/internal/ops/pages"
	"coldstart/nav"
	"coldstart/notes"
)

const (
	graphPage    = ".coldstart/graph.html"
	notebookPage = notes.Dir + "/index.html"
)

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

// KBViewRequest asks for the page that shows the notebook.
type KBViewRequest struct {
	Out     string `json:"out,omitempty" placeholder:"PATH" help:"Write the page here instead of .coldstart/notebook/index.html."`
	Private bool   `json:"private,omitempty" help:"Include private notes, and writes that are held for review."`
}

// KBViewResult says where the page is, and how many notes and held writes it shows.
type KBViewResult struct {
	Path  string `json:"path"`
	Notes int    `json:"notes"` // retracted and superseded ones too
	Held  int    `json:"held"`
	KBWarnings
}

// KBView writes one HTML file with the notes, their states and their history.
func (w *Workspace) KBView(request KBViewRequest) (*KBViewResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBViewResult, error) {
		shown, err := nb.All()
		if err != nil {
			return nil, err
		}
		var held []notes.Held
		if request.Private {
			shown, held = append(shown, nb.PrivateNotes()...), nb.Queue(false)
		}
		page, err := pages.Notebook(w.name(), nb.Notebook, shown, held)
		if err != nil {
			return nil, err
		}
		path, err := savePage(page, request.Out, nb.Top(), notebookPage)
		if err != nil {
			return nil, err
		}
		return &KBViewResult{Path: path, Notes: len(shown), Held: len(held), KBWarnings: nb.warnings()}, nil
	})
}

// Text implements Result.
func (r *KBViewResult) Text() string {
	shown := counted(r.Notes, "note")
	if r.Held > 0 {
		shown += ", " + counted(r.Held, "held write")
	}
	return shown + ":\n" + r.Path + "\n"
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
