package nav

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/store"
)

const (
	// largestShare is the part of all code above which a folder is shown by its subfolders.
	largestShare  = 0.4
	mostBusiest   = 8
	mostLanguages = 3
)

// Layout is a repository, or one folder of it, at a glance.
type Layout struct {
	Folder      string        `json:"folder,omitempty"`    // the one that was opened
	OwnSource   []string      `json:"ownSource,omitempty"` // the source files directly in it, the most changed first
	Files       int           `json:"files"`
	Folders     []Folder      `json:"folders"` // those with the most code first; each file is in one
	EntryPoints []string      `json:"entryPoints"`
	MostChanged []ChangedFile `json:"mostChanged"`
	Commits     int           `json:"commits"` // how many of the latest were read
}

// Folder is a main folder, without those below it that are listed themselves. The root is ".".
type Folder struct {
	Path     string      `json:"path"`
	Files    int         `json:"files"`
	Source   int         `json:"source"`
	Tests    int         `json:"tests"`
	Language string      `json:"language,omitempty"` // of nine tenths of its source; several are joined by "+"
	Uses     []FolderUse `json:"uses,omitempty"`
}

// FolderUse says how many source files of a folder import from another.
type FolderUse struct {
	Path  string `json:"path"`
	Files int    `json:"files"`
}

// ChangedFile is a source file, and the commits that touched it.
type ChangedFile struct {
	Path    string `json:"path"`
	Commits int    `json:"commits"`
}

// Layout is LayoutOf the whole repository.
func (x *Index) Layout(uses bool) *Layout { return x.LayoutOf(".", uses) }

// LayoutOf gives the main folders, the entry points and the most changed files below a folder. With uses, it
// resolves the imports of every source file there, which takes far longer than the rest.
func (x *Index) LayoutOf(top string, uses bool) *Layout {
	indexed, source := x.filesBelow(top)
	folderOf := x.mainFolders(top, source)
	folders, languages := map[string]*Folder{}, map[string]map[string]int{}
	for _, file := range indexed {
		name := folderOf(file)
		if folders[name] == nil {
			folders[name], languages[name] = &Folder{Path: strings.Clone(name)}, map[string]int{}
		}
		folders[name].Files++
		if x.isTest(file) {
			folders[name].Tests++
		}
	}
	code := map[string]int{}
	for _, file := range source {
		name := folderOf(file)
		folders[name].Source++
		if language := x.files.Language(file); language != "" {
			languages[name][language]++
			code[name]++
		}
	}
	var used map[string]map[string]int
	if uses {
		used = x.folderUses(top, source, folderOf)
	}
	layout := &Layout{
		Files: len(indexed), Folders: []Folder{}, Commits: x.files.History.Commits(),
		EntryPoints: x.entryPoints(source), MostChanged: x.mostChanged(source),
	}
	if top != "." {
		layout.Folder, layout.OwnSource = top, x.ownSource(top, source)
	}
	for name, folder := range folders {
		folder.Language = mainLanguages(languages[name], folder.Source)
		for _, other := range mostFirst(used[name]) {
			folder.Uses = append(folder.Uses, FolderUse{strings.Clone(other), used[name][other]})
		}
		layout.Folders = append(layout.Folders, *folder)
	}
	slices.SortFunc(layout.Folders, func(a, b Folder) int {
		return cmp.Or(code[b.Path]-code[a.Path], b.Source-a.Source, b.Files-a.Files, strings.Compare(a.Path, b.Path))
	})
	return layout
}

func (x *Index) filesBelow(folder string) (indexed, source []int) {
	from, to := x.files.Under(folder)
	for file := from; file < to; file++ {
		if x.files.Rows()[file].Skip == store.Indexed {
			indexed = append(indexed, file)
			if x.files.Class(file) == class.Source {
				source = append(source, file)
			}
		}
	}
	return indexed, source
}

// folderUses counts, for each main folder below top, its source files that import from each other folder.
func (x *Index) folderUses(top string, source []int, folderOf func(file int) string) map[string]map[string]int {
	from, to := x.files.Under(top)
	_, allSource := x.filesBelow(".")
	folderOutside := x.mainFolders(".", allSource)
	used := map[string]map[string]int{}
	for _, importer := range x.resolver().Survey(source) {
		name := folderOf(importer.File)
		if used[name] == nil {
			used[name] = map[string]int{}
		}
		counted := []string{name}
		for _, link := range importer.Imports {
			other := folderOutside(link.File)
			if from <= link.File && link.File < to {
				other = folderOf(link.File)
			} else if other != "." && strings.HasPrefix(top, other+"/") {
				other = path.Dir(x.files.Path(link.File)) // a folder that holds the opened one would say nothing
			}
			if !slices.Contains(counted, other) {
				counted = append(counted, other)
				used[name][other]++
			}
		}
	}
	return used
}

func (x *Index) ownSource(folder string, source []int) (paths []string) {
	commits := map[string]int{}
	for _, file := range source {
		if name := x.path(file); path.Dir(name) == folder {
			paths, commits[name] = append(paths, name), len(x.recentCommitsOf(name))
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return commits[b] - commits[a] })
	return paths
}

// mainLanguages names the few languages that nearly all of some files are in, or gives "".
func mainLanguages(counts map[string]int, files int) string {
	commonest, covered := mostFirst(counts), 0
	for i, language := range commonest[:min(len(commonest), mostLanguages)] {
		covered += counts[language]
		if covered*10 >= files*9 {
			return strings.Join(commonest[:i+1], "+")
		}
	}
	return ""
}

func mostFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}

// mainFolders gives the way from a file below top to its main folder: the first on its path that is not too large
// to say anything.
func (x *Index) mainFolders(top string, source []int) func(file int) string {
	// Files of an unknown kind count as source, and a heap of such samples must not make the code look small.
	code := slices.DeleteFunc(slices.Clone(source), func(file int) bool { return x.files.Language(file) == "" })
	if len(code)*10 < len(source) {
		code = source
	}
	sizes := map[string]int{}
	for _, file := range code {
		name := x.files.Path(file)
		for end := strings.LastIndexByte(name, '/'); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			sizes[name[:end]]++
		}
	}
	start := len(top + "/")
	if top == "." {
		start = 0
	}
	return func(file int) string {
		name, folder := x.files.Path(file), top
		for end := start; end < len(name); end++ {
			if name[end] != '/' {
				continue
			}
			// A subfolder with hardly any code stays with its parent.
			if folder != top && sizes[name[:end]]*100 < len(code) {
				break
			}
			folder = name[:end]
			if float64(sizes[folder]) <= max(largestShare*float64(len(code)), 10) {
				break
			}
		}
		return folder
	}
}

func (x *Index) mostChanged(source []int) []ChangedFile {
	changed := []ChangedFile{}
	for _, file := range source {
		if past, ok := x.files.InHistory(file); ok {
			if commits := len(slices.Collect(x.files.History.CommitsOf(past))); commits > 1 {
				changed = append(changed, ChangedFile{x.path(file), commits})
			}
		}
	}
	slices.SortStableFunc(changed, func(a, b ChangedFile) int { return b.Commits - a.Commits })
	return changed[:min(len(changed), mostBusiest)]
}
