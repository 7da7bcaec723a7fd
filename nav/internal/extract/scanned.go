package extract

import (
	"coldstart/nav/internal/facts"
)

// maxStretches bounds what one symbol rests on. With more it rests on the whole file.
const maxStretches = 100

// outermost keeps the levels of nesting that fit a limit whole, or else the first symbols of the top level.
func outermost(symbols []facts.Symbol, limit int) (kept []facts.Symbol) {
	if len(symbols) <= limit {
		return symbols
	}
	depths, counts := make([]int, len(symbols)), map[int]int{}
	for i, s := range symbols {
		if s.Parent >= 0 {
			depths[i] = depths[s.Parent] + 1
		}
		counts[depths[i]]++
	}
	deepest := 0
	if counts[0] == 1 {
		deepest = 1 // a root alone says nothing
	}
	for total := counts[0] + counts[1]*deepest; total+counts[deepest+1] <= limit; total += counts[deepest] {
		deepest++
	}
	moved := map[int]int{-1: -1}
	for i, s := range symbols {
		if depths[i] <= deepest && len(kept) < limit {
			moved[i], s.Parent = len(kept), moved[s.Parent]
			kept = append(kept, s)
		}
	}
	return kept
}

// linkScanned links the symbols of a language without a grammar to the lines that the language says they rest on.
// Where those are a declaration's, what that rests on counts too.
func (p *fingerprinter) linkScanned() {
	if p.language.RestsOn == nil {
		return
	}
	restsOn := p.language.RestsOn(p.lines, p.file)
	declared, stretches := map[[2]int][]partID{}, map[[2]int]partID{}
	for i, s := range p.file.Symbols {
		if lines := [2]int{s.StartLine, s.EndLine}; !s.IsData() {
			declared[lines] = append(declared[lines], p.inPlace(i))
		}
	}
	for i := range p.file.Symbols {
		named := restsOn(i)
		if len(named) > maxStretches {
			named = [][2]int{{1, len(p.lines)}}
		}
		for _, lines := range named {
			if _, known := stretches[lines]; !known {
				stretches[lines] = p.add(part{sum: digest([]byte(p.textOf(lines))), lines: [][2]int{lines}})
			}
			p.link(p.entire(i), stretches[lines])
			p.link(p.entire(i), declared[lines]...)
		}
	}
	p.tidyLinks()
}
