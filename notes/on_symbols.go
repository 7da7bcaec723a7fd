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
	notes, err := nb.notesAbout(slices.Sorted(maps.Keys(declared)), nil, false)
	for _, note := range notes {
		report := Report{Note: note}
		for _, c := range note.Claims() {
			if names := declared[nb.judge.Where(c)]; nb.isOnAny(c, names) || len(names) > 0 && nb.judge.MayBeRenamed(c) {
				report.Claims = append(report.Claims, nb.judged(note, c))
			}
		}
		if len(report.Claims) > 0 {
			reports = append(reports, report)
		}
	}
	return reports, err
}

func (nb *Notebook) isOnAny(c fold.Claim, declared []string) bool {
	return slices.ContainsFunc(c.Symbols, func(typed string) bool {
		return slices.ContainsFunc(declared, func(name string) bool { return nb.code.SymbolMeans(typed, name) })
	})
}
