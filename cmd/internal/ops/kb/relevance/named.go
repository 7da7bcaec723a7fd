package relevance

import (
	"slices"
	"strings"

	"coldstart/nav"
	"coldstart/notes"
)

// nameDepth is how many notes are weighed for each name.
const nameDepth = 6

// withNamed marks the candidates that the prompt names, and adds the named notes that are not among them.
func (q *query) withNamed(nb *notes.Notebook, names []string, places []nav.Place, candidates []*candidate) ([]*candidate, error) {
	// Each name gets a search of its own, lest the other words crowd its notes out.
	for _, name := range names[:min(len(names), maxNames)] {
		found, err := nb.Scores(termsOf(wordsOf(name)), nameDepth)
		if err != nil {
			return nil, err
		}
		candidates = withNotes(nb, candidates, best(found.ByID, nameDepth))
	}
	var homes []string
	for _, place := range places {
		if place.Kind == nav.MessagePlace {
			homes = append(homes, place.Path)
		}
	}
	for _, name := range names {
		switch files, marked := markNamed(candidates, name); {
		case files > 1:
			// A name such as index.ts is evidence for none of the files that bear it.
			shared := termsOf(wordsOf(name))
			q.words = slices.DeleteFunc(slices.Clone(q.words), func(w word) bool { return slices.Contains(shared, w.term) })
		case !marked && q.isNewToTheNotebook(name):
			if i := slices.IndexFunc(places, func(place nav.Place) bool { return place.Text == name }); i >= 0 {
				homes = append(homes, places[i].Path)
			}
		}
	}
	return withNotesOn(nb, homes, candidates)
}

// isNewToTheNotebook reports whether a name is a compound that no note holds. One that a note holds is evidence for that note.
func (q *query) isNewToTheNotebook(name string) bool {
	words := wordsOf(name)
	return len(words) > 0 && len(words[len(words)-1].parts) > 0 && q.found.Holders[words[len(words)-1].term] == 0
}

// withNotesOn marks the files' own notes as named, and adds those that are no candidates yet.
func withNotesOn(nb *notes.Notebook, files []string, candidates []*candidate) ([]*candidate, error) {
	own, err := nb.FileNotes(files)
	for _, file := range files {
		if report, ok := own[file]; ok {
			candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.ID == report.ID })
			named := &candidate{Hit: notes.Hit{Note: report.Note}, profile: profileOf(report.Note), named: true}
			candidates = append(candidates, named)
		}
	}
	return candidates, err
}

// markNamed marks the notes on the symbol, folder or file that a name means. The end of a path must fit one file alone;
// files counts those that it fits.
func markNamed(candidates []*candidate, name string) (files int, marked bool) {
	byFile := map[string][]*candidate{}
	for _, c := range candidates {
		for _, file := range c.profile.paths {
			if endsWith(name, file, "/") && (name == file || strings.Contains(file, "/")) {
				c.named, marked = true, true
			}
			if endsWith(file, name, "/") {
				byFile[file] = append(byFile[file], c)
			}
		}
		isFolder := func(folder string) bool { return strings.TrimRight(folder, "/*") == name }
		isSymbol := func(symbol string) bool {
			return endsWith(symbol, name, ".") || isCompound(symbol) && endsWith(name, symbol, ".")
		}
		if slices.ContainsFunc(c.Covers, isFolder) || slices.ContainsFunc(c.profile.symbols, isSymbol) {
			c.named, marked = true, true
		}
	}
	if len(byFile) == 1 {
		for _, onFile := range byFile {
			for _, c := range onFile {
				c.named, marked = true, true
			}
		}
	}
	return len(byFile), marked
}
