package notes

import (
	"maps"
	"math"
	"slices"
	"sync"

	"coldstart/notes/internal/catalog"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// Glance is for a page of code that must stay quick, and writes nothing. The notebook then does not look at each of
// very many logs, and looks only once for the anchored files that are gone.
func (nb *Notebook) Glance() {
	nb.check = catalog.ChangedFolders
	nb.absentOnce = sync.OnceValues(func() ([]string, error) { return nb.findAbsent(false) })
}

// OnSymbols gives the notes with a claim on any of some symbols, which are listed by file, each with only those claims.
// It reads few other notes.
func (nb *Notebook) OnSymbols(declared map[string][]string) (reports []Report, err error) {
	if !nb.Exists() {
		return nil, nil
	}
	named, renamed, err := nb.idsOnSymbols(declared)
	notes := slices.DeleteFunc(nb.loadAll(distinct(append(named, renamed...))), func(n *Note) bool { return n.Status != Active })
	nb.follow(notes)
	for _, note := range notes {
		report := Report{Note: note}
		for _, c := range note.Claims() {
			if nb.isOnAny(c, declared[nb.judge.Where(c)]) || slices.Contains(renamed, note.ID) && nb.judge.Strayed(c) {
				report.Claims = append(report.Claims, nb.judged(note, c))
			}
		}
		if len(report.Claims) > 0 {
			reports = append(reports, report)
		}
	}
	return reports, err
}

// idsOnSymbols lists the notes that may name the symbols as they are, file notes first, and those that may know one
// by another file or name.
func (nb *Notebook) idsOnSymbols(declared map[string][]string) (named, renamed []string, err error) {
	index, err := nb.catalog()
	if err != nil {
		return nil, nil, err
	}
	paths := slices.Sorted(maps.Keys(declared))
	for _, path := range paths {
		var ids []string
		for _, name := range declared[path] {
			ids = append(ids, index.OnSymbol(path, name)...)
		}
		slices.Sort(ids)
		if own := record.FileID(path); slices.Contains(ids, own) {
			named = slices.Insert(named, 0, own)
		}
		named = append(named, ids...)
	}
	absent, err := nb.absent(false)
	unlisted := nb.origins(absent, paths)
	if !nb.repo.IsGit() {
		unlisted = paths // Nothing is remembered of the symbols that they have lost.
	}
	for _, path := range unlisted {
		renamed = append(renamed, index.At(path)...)
	}
	return named, append(renamed, nb.arrivedIDs(index, paths, math.MaxInt)...), err
}

func (nb *Notebook) isOnAny(c fold.Claim, declared []string) bool {
	return slices.ContainsFunc(c.Symbols, func(typed string) bool {
		return slices.ContainsFunc(declared, func(name string) bool { return nb.code.SymbolMeans(typed, name) })
	})
}
