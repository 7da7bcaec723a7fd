package notes

import (
	"slices"

	"coldstart/notes/internal/fold"
)

// A hook that runs out of time keeps nothing, so it looks for moved symbols in the notes of this many files, and the next goes on.
const filesPerTouch, filesPerStart = 16, 128

// CoveringAsWritten is Covering without following lost files, which takes a look at every anchored folder, and git.
// Of the notes on folders and globs it gives those of some kinds, and it leaves out the ids in except. It does follow a symbol
// that has moved to one of the paths.
func (nb *Notebook) CoveringAsWritten(paths, kinds, except []string) ([]Report, error) {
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
	ids = append(ids, nb.arrivedIDs(index, paths, filesPerTouch)...)
	for _, pattern := range nb.matching(index.Patterns(), paths) {
		for _, kind := range kinds {
			ofKind := setOf(index.OfKind(kind))
			ids = append(ids, slices.DeleteFunc(slices.Clone(index.Covering(pattern)), func(id string) bool { return !ofKind[id] })...)
		}
	}
	ids = slices.DeleteFunc(distinct(ids), func(id string) bool { return slices.Contains(except, id) })
	if len(ids) == 0 {
		return nil, nil
	}
	return nb.Assess(slices.DeleteFunc(nb.loadAll(ids), func(n *Note) bool { return n.Status != Active })...), nil
}

// MovedFiles lists the files that have notes under an earlier path, and so those for which CoveringAsWritten is not enough.
func (nb *Notebook) MovedFiles() (paths []string, err error) {
	if !nb.Exists() {
		return nil, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil, err
	}
	nb.arrivedIDs(index, nil, filesPerStart) // This spares the first reads the search for symbols that have moved.
	absent, err := nb.absent(false)
	if err != nil || len(absent) == 0 {
		return nil, err
	}
	var claims []fold.Claim
	for _, path := range absent {
		claims = append(claims, nb.claimsAt(path)...)
	}
	nb.judge.Follow(claims)
	for _, c := range claims {
		if now := nb.judge.Where(c); now != "" && now != c.Path {
			paths = append(paths, now)
		}
	}
	return distinct(paths), nil
}
