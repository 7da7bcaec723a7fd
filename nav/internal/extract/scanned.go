package extract

import (
	"slices"
	"strings"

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

// scanned gives the lines that a symbol of a language without a grammar rests on, and their sums.
func (p *fingerprinter) scanned(symbol int) (stretches [][2]int, sums [][]byte) {
	stretches = slices.Clone(p.restsOn(symbol))
	if len(stretches) > maxStretches {
		stretches = [][2]int{{1, len(p.lines)}}
	}
	for _, lines := range stretches {
		text, ok := p.stretches[lines]
		if !ok {
			text = digest([]byte(strings.Join(p.lines[min(lines[0]-1, len(p.lines)):min(lines[1], len(p.lines))], "")))
			p.stretches[lines] = text
		}
		sums = append(sums, text[:])
	}
	return stretches, sums
}
