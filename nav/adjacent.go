package nav

import (
	"slices"

	"coldstart/nav/internal/resolve"
)

// Adjacent is the files one step from a file. Each list puts first those most often edited with it.
type Adjacent struct {
	Imports        []string    `json:"imports"`
	UsedBy         []string    `json:"usedBy"` // tests apart
	Tests          []string    `json:"tests"`
	EditedTogether []Companion `json:"editedTogether"`
}

// Adjacent gives the nearest neighbours of the file at a path. One that is not indexed has only those of its history.
func (x *Index) Adjacent(path string) Adjacent {
	adjacent := Adjacent{EditedTogether: x.companions([]Target{{Path: path}})}
	file, ok := x.indexed(path)
	if !ok {
		return adjacent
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
		adjacent.Imports = append(adjacent.Imports, link.Path)
	}
	for _, link := range nearestFirst(x.resolver().UsedBy(file)) {
		if link.Test {
			adjacent.Tests = append(adjacent.Tests, link.Path)
		} else {
			adjacent.UsedBy = append(adjacent.UsedBy, link.Path)
		}
	}
	return adjacent
}

// filesPerResolver bounds memory: a resolver keeps tens of kilobytes for each file whose users it has sought.
const filesPerResolver = 256

// AdjacentToEach is Adjacent for any number of paths.
func (x *Index) AdjacentToEach(paths []string) []Adjacent {
	all := make([]Adjacent, len(paths))
	for i, path := range paths {
		if i > 0 && i%filesPerResolver == 0 {
			x.resolved = nil
		}
		all[i] = x.Adjacent(path)
	}
	return all
}

// Lacks reports whether the index has no text for a path.
func (x *Index) Lacks(path string) bool {
	_, ok := x.indexed(path)
	return !ok
}
