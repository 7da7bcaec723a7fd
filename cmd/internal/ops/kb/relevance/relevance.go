// Package relevance decides which notes a prompt calls for. Unlike a search, its usual answer is none.
package relevance

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"coldstart/notes"
)

const (
	// depth is how many of a search's best matches are weighed.
	depth = 12
	// The first maxNames names of a prompt each get a search of their own, lest its other words crowd their notes out.
	maxNames  = 8
	nameDepth = 6

	// enough is the evidence that a note needs in a prompt of up to usualLength words. A longer one shares more by chance.
	enough      = 1.3
	usualLength = 10.0
	lengthCost  = 0.5
	// nearBest is the share of the best note's evidence that another needs.
	nearBest = 0.97
)

type candidate struct {
	notes.Hit
	profile  profile
	evidence float64
	named    bool
}

// Notes gives the active notes that a prompt calls for: first those whose file or symbol it spells out, then by evidence.
// homeOf gives the one file that declares a symbol, or "".
func Notes(nb *notes.Notebook, prompt string, homeOf func(symbol string) string) (notes.Search, error) {
	q := query{words: wordsOf(prompt)}
	var err error
	q.found, err = nb.SearchTerms(termsOf(q.words), depth)
	if err != nil {
		return q.found, err
	}
	names, hits := spelledNames(prompt), q.found.Hits
	for _, name := range names[:min(len(names), maxNames)] {
		if q.found.Matching <= depth {
			break // every match is at hand
		}
		found, err := nb.Search(name, nameDepth)
		if err != nil {
			return q.found, err
		}
		hits = append(hits, found.Hits...)
	}

	var candidates []*candidate
	for _, hit := range hits {
		if hit.Status == notes.Active && !slices.ContainsFunc(candidates, func(c *candidate) bool { return c.ID == hit.ID }) {
			candidates = append(candidates, &candidate{Hit: hit, profile: profileOf(hit.Note)})
		}
	}
	var homes []string
	for i, name := range names {
		switch files, marked := markNamed(candidates, name); {
		case files > 1:
			// A name such as index.ts is evidence for none of the files that bear it.
			shared := termsOf(wordsOf(name))
			q.words = slices.DeleteFunc(q.words, func(w word) bool { return slices.Contains(shared, w.term) })
		case !marked && i < maxNames && q.found.Notes > 0 && q.isNewToTheNotebook(name):
			if home := homeOf(name); home != "" {
				homes = append(homes, home)
			}
		}
	}
	candidates, err = withNotesOn(nb, homes, candidates)
	if err != nil {
		return q.found, err
	}
	needed := enough + lengthCost*math.Log(max(float64(len(q.words))/usualLength, 1))
	for _, c := range candidates {
		c.evidence = q.evidence(c.profile)
		needed = max(needed, nearBest*c.evidence)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.evidence, a.evidence) })
	var named, others []notes.Hit
	for _, c := range candidates {
		if c.named {
			named = append(named, c.Hit)
		} else if c.evidence >= needed {
			others = append(others, c.Hit)
		}
	}
	q.found.Hits = append(named, others...)
	return q.found, nil
}

// isNewToTheNotebook reports whether a name is a compound that no note holds. One that a note holds is evidence for that note.
func (q query) isNewToTheNotebook(name string) bool {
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

func termsOf(words []word) (terms []string) {
	for _, w := range words {
		for _, term := range append([]string{w.term}, w.parts...) {
			if worthOf(term) > 0 && !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	return terms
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
