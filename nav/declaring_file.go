package nav

import (
	"slices"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

// DeclaringFile gives the source file that declares a symbol, spelled exactly so, or "" if none or several do.
// Of a name with segments, the last counts.
func (x *Index) DeclaringFile(symbol string) (path string) {
	name := lastSegment(symbol)
	declares := func(s facts.Symbol) bool { return s.Name == name && !s.Is(facts.Local|facts.Extension|facts.Prototype) }
	for file := range x.files.Postings(segment.Defines, terms.Whole(name)) {
		if x.files.Class(file) != class.Source || !slices.ContainsFunc(x.files.Facts(file).Symbols, declares) {
			continue
		}
		if path != "" {
			return ""
		}
		path = x.path(file)
	}
	return path
}
