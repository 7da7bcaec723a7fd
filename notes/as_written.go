package notes

import "slices"

// AnchoredAsWritten is Anchored without following lost files, which takes git, and without the notes of some ids.
// Where no other note has a claim on the paths, it reads no log.
func (nb *Notebook) AnchoredAsWritten(paths, except []string) ([]Report, error) {
	if len(paths) == 0 || !nb.Exists() {
		return nil, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, path := range paths {
		ids = append(ids, index.At(path)...)
	}
	ids = slices.DeleteFunc(distinct(ids), func(id string) bool { return slices.Contains(except, id) })
	if len(ids) == 0 {
		return nil, nil
	}
	return nb.Assess(slices.DeleteFunc(nb.loadAll(ids), func(n *Note) bool { return n.Status != Active })...), nil
}
