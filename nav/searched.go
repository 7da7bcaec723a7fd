package nav

import (
	"coldstart/gitint/globs"
	"coldstart/nav/internal/store"
)

// Searched lists, sorted, the files within the globs whose text Mentioning looks at.
func (x *Index) Searched(patterns []string) ([]string, error) {
	filter, err := globs.New(patterns...)
	if err != nil {
		return nil, err
	}
	var paths []string
	for file, row := range x.files.Rows() {
		if row.Skip == store.Indexed && filter.Accepts(x.files.Path(file)) {
			paths = append(paths, x.path(file))
		}
	}
	return paths, nil
}
