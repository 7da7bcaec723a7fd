package navigate

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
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
type MapResult struct {
	nav.Layout
	spell text.Spelling
}

// Map describes the repository on one screen.
func (w Operations) Map(request MapRequest) (*MapResult, error) {
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*MapResult, error) {
		return &MapResult{*index.Layout(!request.Outline), w.Spell}, nil
	})
}

// Text implements Result.
func (r *MapResult) Text() string {
	if r.Files == 0 {
		return "No files.\n"
	}
	var page strings.Builder
	names := shortNames(r.Folders)
	folders := func(described, mostUses int) []text.Entry {
		described = min(len(r.Folders), described)
		lines := text.Entries(lists.Map(r.Folders[:described], func(f nav.Folder) string { return folderLine(f, names, mostUses) }))
		return append(lines, text.Packed(lists.Map(r.Folders[described:], func(f nav.Folder) string { return f.Path + "/" }))...)
	}
	title := text.Counted(r.Files, "file") + ". Main folders"
	changed := lists.Map(r.MostChanged, func(f nav.ChangedFile) string { return fmt.Sprintf("%s (%d)", f.Path, f.Commits) })
	text.WriteSections(&page, mapPageSize,
		text.Section{Title: title, Count: len(r.Folders), Forms: [][]text.Entry{folders(mapFolders, 4), folders(mapFolders, 3), folders(mapFolders*3/4, 3)}, Share: 6, Rest: r.spell.Arg("json")},
		text.Section{Title: "Entry points", Count: len(r.EntryPoints), Forms: [][]text.Entry{text.Packed(r.EntryPoints[:min(len(r.EntryPoints), 6)])}, Share: 2, Rest: r.spell.Arg("json")},
		text.Section{Title: "Most changed in the last " + text.Counted(r.Commits, "commit"), Count: len(changed), Forms: [][]text.Entry{text.Packed(changed)}, Share: 2, Rest: r.spell.Arg("json")})
	return page.String()
}

// shortNames calls a deep folder by the end of its path, where no other folder ends so.
func shortNames(folders []nav.Folder) map[string]string {
	names := map[string]string{}
	for _, f := range folders {
		names[f.Path] = f.Path
		sameEnd := lists.Filter(folders, func(other nav.Folder) bool { return path.Base(other.Path) == path.Base(f.Path) })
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
		holds = append(holds, text.Counted(f.Tests, "test"))
	}
	if other := f.Files - f.Source - f.Tests; other > 0 {
		holds = append(holds, fmt.Sprint(other, " other"))
	}
	line := f.Path + "/  " + strings.Join(holds, ", ")
	if len(f.Uses) > 0 {
		line += "; uses " + text.FirstOf(lists.Map(f.Uses, func(use nav.FolderUse) string {
			if use.Path == f.Uses[0].Path {
				return names[use.Path] + " in " + text.Counted(use.Files, "file")
			}
			return fmt.Sprint(names[use.Path], " in ", use.Files)
		}), mostUses)
	}
	return line
}
