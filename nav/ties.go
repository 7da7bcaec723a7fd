package nav

import (
	"maps"
	"path"
	"slices"

	"coldstart/nav/internal/resolve"
)

// Ties are the files one step from a file. Each list puts first those most often edited with it.
type Ties struct {
	Imports        []string    `json:"imports"`
	UsedBy         []string    `json:"usedBy"` // tests apart
	Tests          []string    `json:"tests"`
	EditedTogether []Companion `json:"editedTogether"`
}

// Ties gives the nearest neighbours of the file at a path. One that is not indexed has only those of its history.
func (x *Index) Ties(path string) Ties {
	ties := Ties{EditedTogether: x.companions([]Target{{Path: path}})}
	file, ok := x.indexed(path)
	if !ok {
		return ties
	}
	together := map[string]int{}
	for _, partner := range x.files.History.Partners(path) {
		together[partner.Path] = partner.Together
	}
	nearestFirst := func(found []resolve.Link) []Link {
		links := x.links(found)
		slices.SortStableFunc(links, func(a, b Link) int { return together[b.Path] - together[a.Path] })
		return links
	}
	for _, link := range nearestFirst(x.resolver().Imports(file)) {
		ties.Imports = append(ties.Imports, link.Path)
	}
	for _, link := range nearestFirst(x.resolver().UsedBy(file)) {
		if link.Test {
			ties.Tests = append(ties.Tests, link.Path)
		} else {
			ties.UsedBy = append(ties.UsedBy, link.Path)
		}
	}
	return ties
}

// Standing is how much a source file, or the source files directly in a folder, are changed and used.
type Standing struct {
	Path      string `json:"path"`
	Commits   int    `json:"commits"`   // among the recent ones, as in Activity
	Importers int    `json:"importers"` // source files; of a folder, those outside it
}

// Standings gives the standing of every source file, and of every folder with several. It resolves all imports.
func (x *Index) Standings() (files, folders []Standing) {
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
	for _, file := range source {
		for _, link := range x.resolver().Imports(file) {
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
	standings := func(tallies map[string]*tally) (all []Standing) {
		for _, name := range slices.Sorted(maps.Keys(tallies)) {
			all = append(all, Standing{name, len(tallies[name].commits), len(tallies[name].importers)})
		}
		return all
	}
	return standings(ofFile), standings(ofFolder)
}
