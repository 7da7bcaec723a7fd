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
	match.Mentions = slices.DeleteFunc(match.Mentions, func(word string) bool {
		imported := importsWord(source.Facts, word)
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

func importsWord(known *facts.File, word string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(known.Imports, func(one facts.Import) bool {
		return slices.ContainsFunc(terms.Words(nil, one.Name), func(part string) bool { return strings.EqualFold(part, word) }) ||
			strings.EqualFold(one.Name, word) || strings.EqualFold(one.Key, word)
	})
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
