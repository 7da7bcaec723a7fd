package capture

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

const (
	seedFiles = 10
	seedGuide = `Read each before you write. Say what it is for and what is easy to get wrong, and skip it if you would only repeat the code.
Write them in one batch, with coldstart kb write - (or the kb_write tool):
[{"type":"file-single","path":"FILE","summary":"…"},
 {"type":"lesson","kind":"subsystem","covers":["FOLDER"],"body":"…","owns":["…"],"readsFrom":["…"],"writesTo":["…"]}]
coldstart kb write alone shows the other forms. Then run this again for the next ones.
`
)

// KBSeedRequest asks where a first note would help most.
type KBSeedRequest struct {
	Max int `json:"max,omitempty" placeholder:"N" help:"List this many files (10), and half as many folders."`
}

// KBSeedResult is the most changed and most used source files and folders that have no note.
type KBSeedResult struct {
	Files   []nav.Usage `json:"files"`
	Folders []nav.Usage `json:"folders"`
	ops.KBWarnings
}

// KBSeed lists the places for a first pass over an empty notebook.
func (w Operations) KBSeed(request KBSeedRequest) (*KBSeedResult, error) {
	if err := w.NotNegative("max", request.Max); err != nil {
		return nil, err
	}
	var files, folders []nav.Usage
	if err := w.ReadIndex(func(index *nav.Index) error { files, folders = index.Usage(); return nil }); err != nil {
		return nil, err
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBSeedResult, error) {
		all, err := nb.All()
		noted := map[string]bool{}
		for _, r := range nb.Assess(ops.ActiveOf(all)...) {
			// A decision or a trap at some place does not say what the place is for.
			if r.Type == notes.File || r.Kind == notes.Subsystem {
				for _, place := range text.PlacesOf(r) {
					noted[strings.TrimSuffix(place, "/**")] = true
				}
			}
		}
		most := cmp.Or(request.Max, seedFiles)
		return &KBSeedResult{foremost(files, noted, most), foremost(folders, noted, (most+1)/2), nb.WarningsSoFar()}, err
	})
}

// foremost gives the places without a note that are both changed and used the most.
func foremost(places []nav.Usage, noted map[string]bool, most int) []nav.Usage {
	worth := func(s nav.Usage) float64 { return math.Log(float64(2+s.Commits)) * math.Log(float64(2+s.Importers)) }
	places = append([]nav.Usage{}, lists.Filter(places, func(s nav.Usage) bool { return !noted[s.Path] })...)
	slices.SortStableFunc(places, func(a, b nav.Usage) int { return cmp.Compare(worth(b), worth(a)) })
	return places[:min(len(places), most)]
}

// Text implements Result.
func (r *KBSeedResult) Text() string {
	if len(r.Files)+len(r.Folders) == 0 {
		return "No source file or folder lacks a note.\n"
	}
	var page strings.Builder
	for _, list := range []struct {
		noun, suffix string
		places       []nav.Usage
	}{{"Files", "", r.Files}, {"Folders", "/", r.Folders}} {
		if len(list.places) > 0 {
			fmt.Fprintf(&page, "%s with no note, the most changed and most used first:\n", list.noun)
		}
		for _, place := range list.places {
			fmt.Fprintf(&page, "  %s%s  %s, %s\n", place.Path, list.suffix, text.Counted(place.Commits, "recent commit"), text.Counted(place.Importers, "importer"))
		}
	}
	return page.String() + seedGuide
}
