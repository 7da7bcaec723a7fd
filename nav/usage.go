package nav

import (
	"maps"
	"path"
	"slices"

	"coldstart/nav/internal/resolve"
)

// Usage is how much a source file, or the source files directly in a folder, are changed and used.
type Usage struct {
	Path      string `json:"path"`
	Commits   int    `json:"commits"`   // among the recent ones, as in Activity
	Importers int    `json:"importers"` // source files; of a folder, those outside it
}

// Usage gives the usage of every source file, and of every folder with several. It resolves all imports.
func (x *Index) Usage() (files, folders []Usage) {
	type tally struct {
		files              int
		commits, importers map[int]bool
	}
	ofFile, ofFolder := map[string]*tally{}, map[string]*tally{}
	var source []int
	for file := range x.files.Len() {
		name := x.path(file)
		if !x.IsSource(name) {
			continue
		}
		source = append(source, file)
		ofFile[name] = &tally{commits: map[int]bool{}, importers: map[int]bool{}}
		if ofFolder[path.Dir(name)] == nil {
			ofFolder[path.Dir(name)] = &tally{commits: map[int]bool{}, importers: map[int]bool{}}
		}
		ofFolder[path.Dir(name)].files++
		for _, commit := range x.recentCommitsOf(name) {
			ofFile[name].commits[commit], ofFolder[path.Dir(name)].commits[commit] = true, true
		}
	}
	for i, imports := range resolveEach(x, source, (*resolve.Resolver).Imports) {
		file := source[i]
		for _, link := range imports {
			name := x.files.Path(link.File)
			if ofFile[name] == nil {
				continue
			}
			ofFile[name].importers[file] = true
			if path.Dir(name) != path.Dir(x.files.Path(file)) {
				ofFolder[path.Dir(name)].importers[file] = true
			}
		}
	}
	maps.DeleteFunc(ofFolder, func(name string, t *tally) bool { return t.files < 2 || name == "." })
	usages := func(tallies map[string]*tally) (all []Usage) {
		for _, name := range slices.Sorted(maps.Keys(tallies)) {
			all = append(all, Usage{name, len(tallies[name].commits), len(tallies[name].importers)})
		}
		return all
	}
	return usages(ofFile), usages(ofFolder)
}
