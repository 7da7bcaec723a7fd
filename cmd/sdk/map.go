package sdk

import (
	"fmt"
	"path"
	"strings"

	"coldstart/nav"
)

const (
	mapFolders  = 16
	mapPageSize = 2800
)

// MapRequest asks for the repository at a glance.
type MapRequest struct {
	Outline bool `json:"outline,omitempty" help:"Leave out what depends on what, which takes the longest."`
}

// MapResult is the main folders, what depends on what, the entry points and the most changed files.
type MapResult struct{ nav.Layout }

// Map describes the repository on one screen.
func (w *Workspace) Map(request MapRequest) (*MapResult, error) {
	return fromIndex(w, func(index *nav.Index) (*MapResult, error) { return &MapResult{*index.Layout(!request.Outline)}, nil })
}

// Text implements Result.
func (r *MapResult) Text() string {
	if r.Files == 0 {
		return "No files.\n"
	}
	var page strings.Builder
	folders := func(most int) []entry {
		return entries(mapped(r.Folders[:min(len(r.Folders), mapFolders)], func(f nav.Folder) string { return folderLine(f, most) }))
	}
	changed := mapped(r.MostChanged, func(f nav.ChangedFile) string { return fmt.Sprint(f.Path, " ", f.Commits) })
	writeSections(&page, mapPageSize,
		section{title: counted(r.Files, "file") + " in main folders", count: len(r.Folders), forms: [][]entry{folders(4), folders(2)}, share: 6, rest: "--json"},
		section{title: "Entry points", count: len(r.EntryPoints), forms: [][]entry{packed(r.EntryPoints[:min(len(r.EntryPoints), 6)])}, share: 2, rest: "--json"},
		section{title: "Most changed in the last " + counted(r.Commits, "commit"), count: len(changed), forms: [][]entry{packed(changed)}, share: 2, rest: "--json"})
	return page.String()
}

func folderLine(f nav.Folder, mostUses int) string {
	var holds []string
	if f.Source > 0 {
		holds = append(holds, strings.TrimSpace(fmt.Sprint(f.Source, " source ", f.Language)))
	}
	if f.Tests > 0 {
		holds = append(holds, counted(f.Tests, "test"))
	}
	if other := f.Files - f.Source - f.Tests; other > 0 {
		holds = append(holds, fmt.Sprint(other, " other"))
	}
	line := f.Path + "/  " + strings.Join(holds, ", ")
	if len(f.Uses) > 0 {
		line += "; uses " + firstOf(mapped(f.Uses, func(use nav.FolderUse) string {
			// A long path that the two folders share is not worth repeating.
			if parent := path.Dir(f.Path); len(parent) > 8 && path.Dir(use.Path) == parent {
				return fmt.Sprintf("../%s (%d)", path.Base(use.Path), use.Files)
			}
			return fmt.Sprintf("%s (%d)", use.Path, use.Files)
		}), mostUses)
	}
	return line
}
