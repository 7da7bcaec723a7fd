package notes

import (
	"maps"
	"slices"

	"coldstart/notes/internal/catalog"
	"coldstart/notes/internal/fold"
)

// OnSymbols gives the notes with a claim on any of some symbols, which are listed by file, each with only those claims.
// It is for a page of code that must stay quick: it judges no other claim, and does not look at each of very many logs.
func (nb *Notebook) OnSymbols(declared map[string][]string) (reports []Report, err error) {
	nb.check = catalog.ChangedFolders
	paths := slices.Sorted(maps.Keys(declared))
	notes, err := nb.notesAbout(paths, nil, false)
	if err != nil || nb.index == nil {
		return nil, err
	}
	arrived := setOf(nb.arrivedIDs(nb.index, paths))
	for _, id := range slices.Sorted(maps.Keys(arrived)) {
		if slices.ContainsFunc(notes, func(n *Note) bool { return n.ID == id }) {
			continue
		}
		if note := nb.ActiveNote(id); note != nil {
			notes = append(notes, note)
		}
	}
	for _, note := range notes {
		report := Report{Note: note}
		for _, c := range note.Claims() {
			names := declared[nb.judge.Where(c)]
			if nb.isOnAny(c, names) || (len(names) > 0 || arrived[note.ID]) && nb.judge.Strayed(c) {
				report.Claims = append(report.Claims, nb.judged(note, c))
			}
		}
		if len(report.Claims) > 0 {
			reports = append(reports, report)
		}
	}
	return reports, nil
}

func (nb *Notebook) isOnAny(c fold.Claim, declared []string) bool {
	return slices.ContainsFunc(c.Symbols, func(typed string) bool {
		return slices.ContainsFunc(declared, func(name string) bool { return nb.code.SymbolMeans(typed, name) })
	})
}
