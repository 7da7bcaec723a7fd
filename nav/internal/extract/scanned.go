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

// keepOnlyTokens leaves of each line the tokens that start on it, each followed by a space.
func (p *fingerprinter) keepOnlyTokens() {
	lines := make([][]byte, len(p.lines))
	for line, text := range p.language.Tokens(p.source) {
		at := min(line, len(lines)) - 1
		lines[at] = append(append(lines[at], text...), ' ')
	}
	for i, line := range lines {
		p.lines[i] = string(line)
	}
}

// encloseScanned gives the lines that belong to no declaration to the head of the file or of the declaration that holds them.
// A symbol rests on those heads, and on its type's constructors.
func (p *fingerprinter) encloseScanned() {
	holders, heads := make([]int, len(p.lines)+1), map[int]partID{-1: fileHead}
	for line := range holders {
		holders[line] = -1
	}
	for i, s := range p.file.Symbols {
		for line := max(s.StartLine, 1); line <= min(s.EndLine, len(p.lines)); line++ {
			holders[line] = i
		}
		if _, known := heads[s.Parent]; !known {
			heads[s.Parent] = p.add(part{next: []partID{p.around[s.Parent]}})
		}
		p.around[i] = heads[s.Parent]
		p.link(p.inPlace(i), p.around[i])
		if s.Kind == "constructor" {
			p.link(p.around[i], p.entire(i))
		}
	}
	for i, text := range p.lines {
		if head, ok := heads[holders[i+1]]; ok && text != "" {
			p.byID[head].lines = append(p.byID[head].lines, [2]int{i + 1, i + 1})
			for token := range strings.FieldsSeq(text) {
				p.byID[head].sum = chain(p.byID[head].sum, digest([]byte(token)))
			}
		}
	}
}

// linkScanned links the symbols of a language without a grammar to the lines that the language says they rest on.
// Where those are a declaration's, what that rests on counts too.
func (p *fingerprinter) linkScanned() {
	if p.language.RestsOn == nil {
		return
	}
	if p.language.Tokens != nil {
		p.encloseScanned()
	}
	restsOn := p.language.RestsOn(slices.Collect(strings.Lines(p.source)), p.file)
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
			// A constructor bears the name of its type, and does not rest on the other members for that.
			if s := &p.file.Symbols[i]; s.Kind == "constructor" && slices.Contains(declared[lines], p.inPlace(s.Parent)) {
				continue
			}
			if _, known := stretches[lines]; !known {
				stretches[lines] = p.add(part{sum: digest([]byte(p.textOf(lines))), lines: [][2]int{lines}})
			}
			p.link(p.entire(i), stretches[lines])
			p.link(p.entire(i), declared[lines]...)
		}
	}
	p.tidyLinks()
}
