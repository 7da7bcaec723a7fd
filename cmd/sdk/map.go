package sdk

import (
	"cmp"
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
	names := shortNames(r.Folders)
	folders := func(described, mostUses int) []entry {
		described = min(len(r.Folders), described)
		lines := entries(mapped(r.Folders[:described], func(f nav.Folder) string { return folderLine(f, names, mostUses) }))
		return append(lines, packed(mapped(r.Folders[described:], func(f nav.Folder) string { return f.Path + "/" }))...)
	}
	title := counted(r.Files, "file") + ". Main folders"
	changed := mapped(r.MostChanged, func(f nav.ChangedFile) string { return fmt.Sprintf("%s (%d)", f.Path, f.Commits) })
	writeSections(&page, mapPageSize,
		section{title: title, count: len(r.Folders), forms: [][]entry{folders(mapFolders, 4), folders(mapFolders, 3), folders(mapFolders*3/4, 3)}, share: 6, rest: "--json"},
		section{title: "Entry points", count: len(r.EntryPoints), forms: [][]entry{packed(r.EntryPoints[:min(len(r.EntryPoints), 6)])}, share: 2, rest: "--json"},
		section{title: "Most changed in the last " + counted(r.Commits, "commit"), count: len(changed), forms: [][]entry{packed(changed)}, share: 2, rest: "--json"})
	return page.String()
}

// shortNames calls a deep folder by the end of its path, where no other folder ends so.
func shortNames(folders []nav.Folder) map[string]string {
	names := map[string]string{}
	for _, f := range folders {
		names[f.Path] = f.Path
		sameEnd := where(folders, func(other nav.Folder) bool { return path.Base(other.Path) == path.Base(f.Path) })
		if strings.Count(f.Path, "/") > 1 && len(sameEnd) == 1 {
			names[f.Path] = "…/" + path.Base(f.Path)
		}
	}
	return names
}

func folderLine(f nav.Folder, names map[string]string, mostUses int) string {
	var holds []string
	if f.Source > 0 {
		holds = append(holds, fmt.Sprint(f.Source, " ", cmp.Or(f.Language, "source")))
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
			if use.Path == f.Uses[0].Path {
				return names[use.Path] + " in " + counted(use.Files, "file")
			}
			return fmt.Sprint(names[use.Path], " in ", use.Files)
		}), mostUses)
	}
	return line
}
