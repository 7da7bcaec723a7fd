package nav

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

const (
	// rareName is in how many other files a name may stand and still tie them to its declaration.
	rareName       = 6
	mostNeighbours = 8
)

// Neighbour is a file that holds rare names of another, with no edge between them: a template, a setting, a doc.
type Neighbour struct {
	Path   string   `json:"path"`
	Shares []string `json:"shares"`
}

func (x *Index) neighbours(file int, d *Description) []Neighbour {
	linked := map[string]bool{d.Path: true}
	for _, link := range slices.Concat(d.Imports, d.Importers) {
		linked[link.Path] = true
	}
	for _, symbol := range d.Symbols {
		for _, caller := range symbol.Callers {
			linked[caller.Path] = true
		}
	}
	shares, worth, seen := map[int][]string{}, map[int]float64{}, map[string]bool{}
	for _, symbol := range x.files.Facts(file).Symbols {
		whole := terms.Whole(symbol.Name)
		if symbol.Is(facts.Local) || seen[whole] || len(whole) < 8 || len(terms.Words(nil, symbol.Name)) < 2 {
			continue
		}
		seen[whole] = true
		var withName []int
		for other := range x.files.Postings(segment.Text, whole) {
			withName = append(withName, other)
			if len(withName) > rareName+1 {
				withName = nil
				break
			}
		}
		for _, other := range withName {
			if !linked[x.files.Path(other)] && x.files.Class(other) < class.Generated {
				shares[other] = append(shares[other], strings.Clone(symbol.Name))
				worth[other] += 1 / float64(len(withName))
			}
		}
	}
	order := slices.SortedFunc(maps.Keys(shares), func(a, b int) int {
		return cmp.Or(cmp.Compare(worth[b], worth[a]), x.sourceFirst(a, b))
	})
	neighbours := []Neighbour{}
	for _, other := range order[:min(len(order), mostNeighbours)] {
		neighbours = append(neighbours, Neighbour{x.path(other), shares[other]})
	}
	return neighbours
}
