package nav

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
)

const (
	// largestShare is the part of all source files above which a folder is shown by its subfolders.
	largestShare  = 0.4
	mostBusiest   = 8
	mostLanguages = 3
	deeperThanAny = 1000
)

// Layout is a repository at a glance.
type Layout struct {
	Files       int           `json:"files"`
	Folders     []Folder      `json:"folders"` // those with the most source first; each file is in one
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

// Layout gives the main folders, the entry points and the most changed files. With uses, it resolves
// the imports of every source file, which takes far longer than the rest.
func (x *Index) Layout(uses bool) *Layout {
	var indexed, source []int
	for file, row := range x.files.Rows() {
		if row.Skip == store.Indexed {
			indexed = append(indexed, file)
			if x.files.Class(file) == class.Source {
				source = append(source, file)
			}
		}
	}
	folderOf := x.mainFolders(source)
	folders, languages, used := map[string]*Folder{}, map[string]map[string]int{}, map[string]map[string]int{}
	for _, file := range indexed {
		name := folderOf(file)
		if folders[name] == nil {
			folders[name], languages[name], used[name] = &Folder{Path: strings.Clone(name)}, map[string]int{}, map[string]int{}
		}
		folders[name].Files++
		if x.isTest(file) {
			folders[name].Tests++
		}
	}
	for _, file := range source {
		name := folderOf(file)
		folders[name].Source++
		if language := x.files.Language(file); language != "" {
			languages[name][language]++
		}
		if !uses {
			continue
		}
		counted := []string{name}
		for _, link := range x.resolver().Imports(file) {
			if other := folderOf(link.File); !slices.Contains(counted, other) {
				counted = append(counted, other)
				used[name][other]++
			}
		}
	}
	layout := &Layout{
		Files: len(indexed), Folders: []Folder{}, Commits: x.files.History.Commits(),
		EntryPoints: x.entryPoints(source), MostChanged: x.mostChanged(source),
	}
	for name, folder := range folders {
		folder.Language = mainLanguages(languages[name], folder.Source)
		for _, other := range mostFirst(used[name]) {
			folder.Uses = append(folder.Uses, FolderUse{strings.Clone(other), used[name][other]})
		}
		layout.Folders = append(layout.Folders, *folder)
	}
	slices.SortFunc(layout.Folders, func(a, b Folder) int {
		return cmp.Or(b.Source-a.Source, b.Files-a.Files, strings.Compare(a.Path, b.Path))
	})
	return layout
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

// mainFolders gives the way from a file to its main folder: the first on its path that is not too large to say anything.
func (x *Index) mainFolders(source []int) func(file int) string {
	sizes := map[string]int{}
	for _, file := range source {
		name := x.files.Path(file)
		for end := strings.LastIndexByte(name, '/'); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			sizes[name[:end]]++
		}
	}
	return func(file int) string {
		name := x.files.Path(file)
		folder := "."
		for end := range len(name) {
			if name[end] != '/' {
				continue
			}
			// A subfolder with hardly any source stays with its parent.
			if folder != "." && sizes[name[:end]]*100 < len(source) {
				break
			}
			folder = name[:end]
			if float64(sizes[folder]) <= max(largestShare*float64(len(source)), 10) {
				break
			}
		}
		return folder
	}
}

// entryPoints gives the source files at which a program starts, the likeliest to be the product's first.
func (x *Index) entryPoints(source []int) []string {
	declaresMain := map[int]bool{}
	for file := range x.files.Postings(segment.Defines, "main") {
		declaresMain[file] = x.files.Class(file) == class.Source && slices.ContainsFunc(x.files.Facts(file).Symbols, isMainFunction)
	}
	for file := range x.files.Postings(segment.Defines, "application") {
		if name := path.Base(x.files.Path(file)); name == "wsgi.py" || name == "asgi.py" {
			declaresMain[file] = true
		}
	}
	points := []string{}
	for _, file := range source {
		if declaresMain[file] || isEntryByName(x.files.Path(file)) {
			points = append(points, x.path(file))
		}
	}
	// A program's start is named so, or is at least imported by nothing; a class with a main method for its own upkeep is neither.
	doubt, commits := map[string]int{}, map[string]int{}
	for _, point := range points {
		commits[point] = len(x.recentCommitsOf(point))
		if isEntryByName(point) || strings.HasPrefix(strings.ToLower(path.Base(point)), "main.") {
			doubt[point] = strings.Count(point, "/") - deeperThanAny
		} else if importers, _ := x.Importers(point); slices.ContainsFunc(importers, func(l Link) bool { return !l.Test }) {
			doubt[point] = 1
		}
	}
	slices.SortStableFunc(points, func(a, b string) int { return cmp.Or(doubt[a]-doubt[b], commits[b]-commits[a]) })
	return points
}

func isMainFunction(s facts.Symbol) bool {
	isStaticMethod := s.Is(facts.Static) && strings.EqualFold(s.Name, "main")
	isFreeFunction := s.Parent < 0 && s.Owner == 0 && s.Name == "main"
	return s.Is(facts.Callable) && (isStaticMethod || isFreeFunction)
}

func isEntryByName(file string) bool {
	name, folder := path.Base(file), path.Base(path.Dir(file))
	switch name {
	case "__main__.py", "manage.py", "config.ru", "artisan", "Program.cs", "main.swift", "main.dart":
		return true
	case "lib.rs", "main.ts", "main.js", "main.tsx", "main.jsx",
		"index.ts", "index.js", "index.tsx", "index.jsx", "cli.ts", "cli.js", "server.ts", "server.js":
		return folder == "src" || folder == "."
	case "index.php":
		return folder == "public"
	}
	return folder == "bin" && (path.Ext(name) == ".js" || path.Ext(name) == ".mjs")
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
