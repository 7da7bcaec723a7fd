package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/blocks"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/terms"
)

const (
	passageLines   = 4
	passageSymbols = 4
)

// Passage is the best block of a file, in short.
type Passage struct {
	In      *Span  `json:"in,omitempty"` // the declaration that holds the lines
	Lines   []Line `json:"lines"`
	Symbols []Span `json:"symbols,omitempty"` // other declarations that the terms name
	Best    Line   `json:"-"`                 // the best of the lines
}

// addPassage says what a file's blocks show of it.
func (best *bestFiles) addPassage(match *Match, file int) {
	source := best.sourceOf(file)
	isImported := importedWords(source.Facts)
	match.Mentions = slices.DeleteFunc(match.Mentions, func(word string) bool {
		imported := isImported[strings.ToLower(word)]
		if imported {
			match.Imports = append(match.Imports, word)
		}
		return imported
	})
	for _, b := range best.Blocks {
		if b.Source != source {
			continue
		}
		isNamed := b.Values[blocks.ByName] > 0 && len(match.Declares) <= passageSymbols
		if isNamed && !slices.Contains(match.Declares, source.Facts.Symbols[b.Symbol].Name) {
			match.Declares = append(match.Declares, strings.Clone(source.Facts.Symbols[b.Symbol].Name))
		}
		switch {
		case match.Passage == nil:
			match.Passage = best.passageOf(b)
		case isNamed && len(match.Passage.Symbols) < passageSymbols:
			match.Passage.Symbols = append(match.Passage.Symbols, spanOf(&source.Facts.Symbols[b.Symbol]))
		}
	}
}

// importedWords gives, in lower case, the names that a file imports and their words.
func importedWords(known *facts.File) map[string]bool {
	found := map[string]bool{}
	var words []string
	for _, one := range known.Imports {
		words = terms.Words(append(words[:0], one.Name, one.Key), one.Name)
		for _, word := range words {
			found[strings.ToLower(word)] = true
		}
	}
	return found
}

// passageOf is nil for a block in which no line matches.
func (best *bestFiles) passageOf(b *blocks.Block) *Passage {
	numbers := best.BestLines(b)
	if len(numbers) == 0 {
		return nil
	}
	passage := new(Passage)
	for _, number := range numbers[:min(len(numbers), passageLines)] {
		passage.Lines = append(passage.Lines, Line{number, excerpt(b.Source.Line(number), b.Source.FirstMatch(number))})
	}
	passage.Best = passage.Lines[0]
	slices.SortFunc(passage.Lines, func(a, b Line) int { return a.Line - b.Line })
	if symbol := best.Subject(b); symbol >= 0 {
		passage.In = new(spanOf(&b.Source.Facts.Symbols[symbol]))
	}
	return passage
}
