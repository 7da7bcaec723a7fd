package spec

import "slices"

// Closest keeps, of the files that a name could mean, those that share the most folders with the file that uses it.
func Closest(r Corpus, user int, files []int) []int {
	if len(files) < 2 {
		return files
	}
	for dir := range Ancestors(Dir(r.Path(user))) {
		from, to := r.Under(dir)
		if near := slices.DeleteFunc(slices.Clone(files), func(i int) bool { return i < from || i >= to }); len(near) > 0 {
			return near
		}
	}
	return nil
}
