package navigate

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/gitint/spelling"
	"coldstart/nav"
)

const (
	mapFolders  = 16
	mapPageSize = 2800
	nearFolders = 5
)

// MapRequest asks for the repository, or a folder, at a glance.
type MapRequest struct {
	Folder  string `arg:"" optional:"" name:"dir" json:"folder,omitempty" paths:"" help:"Open this folder."`
	Outline bool   `json:"outline,omitempty" help:"Leave out what depends on what, which takes the longest."`
}

// MapResult is the main folders, what depends on what, the entry points and the most changed files.
type MapResult struct {
	nav.Layout
	spell text.Spelling
}

// Map describes the repository or a folder on one screen. An unknown folder is an ErrNotFound.
func (w Operations) Map(request MapRequest) (*MapResult, error) {
	return ops.FromIndex(w.Workspace, func(index *nav.Index) (*MapResult, error) {
		folder, err := w.folderMeant(index, request.Folder)
		if err != nil {
			return nil, err
		}
		return &MapResult{*index.LayoutOf(folder, !request.Outline), w.Spell}, nil
	})
}

// folderMeant reads a folder's path, or an end of it that no other folder has.
func (w Operations) folderMeant(index *nav.Index, typed string) (string, error) {
	if typed == "" {
		return ".", nil
	}
	folder, err := w.Path(typed)
	if err != nil || folder == "." || len(index.Paths(folder)) > 0 {
		return folder, err
	}
	var folders []string
	for _, file := range index.Paths(".") {
		if file == folder {
			return "", ops.NotFound("%s is a file; coldstart gs describes it", folder)
		}
		for above := path.Dir(file); above != "."; above = path.Dir(above) {
			folders = append(folders, above)
		}
	}
	folders = lists.Distinct(folders)
	meant := lists.Filter(folders, func(other string) bool { return strings.HasSuffix(other, "/"+folder) })
	if len(meant) == 1 {
		return meant[0], nil
	}
	if len(meant) > 1 {
		return "", ops.NotFound("%s is ambiguous: %s", typed, text.FirstOf(meant, mapFolders))
	}
	if near := spelling.NearestBy(path.Base(folder), folders, nearFolders, path.Base); len(near) > 0 {
		return "", ops.NotFound("no folder %s; near: %s", typed, strings.Join(near, ", "))
	}
	return "", ops.NotFound("no folder %s; coldstart map lists the main ones", typed)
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
	if r.Folder != "" {
		title = r.Folder + "/  " + title
	}
	changed := lists.Map(r.MostChanged, func(f nav.ChangedFile) string {
		return fmt.Sprintf("%s (%d)", strings.TrimPrefix(f.Path, r.Folder+"/"), f.Commits)
	})
	section := func(title string, count, share int, forms ...[]text.Entry) text.Section {
		return text.Section{Title: title, Count: count, Forms: forms, Share: share, Rest: r.spell.Arg("json")}
	}
	text.WriteSections(&page, mapPageSize,
		section(title, len(r.Folders), 6, folders(mapFolders, 4), folders(mapFolders, 3), folders(mapFolders*3/4, 3)),
		section("Its own source", len(r.OwnSource), 2, text.Packed(lists.Map(r.OwnSource, path.Base))),
		section("Entry points", len(r.EntryPoints), 2, text.Packed(r.EntryPoints[:min(len(r.EntryPoints), 6)])),
		section("Most changed in the last "+text.Counted(r.Commits, "commit"), len(changed), 2, text.Packed(changed)))
	return page.String()
}

// shortNames calls a deep folder by the end of its path, where no other folder ends so.
func shortNames(folders []nav.Folder) map[string]string {
	names := map[string]string{".": "./"}
	for _, f := range folders {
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
			name := cmp.Or(names[use.Path], use.Path)
			if use.Path == f.Uses[0].Path {
				return name + " in " + text.Counted(use.Files, "file")
			}
			return fmt.Sprint(name, " in ", use.Files)
		}), mostUses)
	}
	return line
}
