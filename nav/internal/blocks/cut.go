package blocks

import (
	"slices"

	"coldstart/nav/internal/facts"
)

const (
	// A function of up to wholeFunction lines keeps the functions that are nested in it.
	wholeFunction = 60
	// shortestOwnBlock is the fewest lines at which a variable, a key or a nested function is a block of its own.
	shortestOwnBlock = 4
	// longestRun bounds a block outside any function.
	longestRun = 40
)

// cut makes the blocks, and gives each its hits and exact lines.
func (s *Source) cut() {
	owners := s.owners()
	blockAt := make([]*Block, len(owners))
	functions := map[int]*Block{}
	var all []*Block
	for line := 1; line <= s.LineCount(); {
		if s.kinds[line] == blankLine || s.kinds[line] == preambleLine {
			line++
			continue
		}
		symbol := int(owners[line])
		run := s.runFrom(line, owners)
		b := functions[symbol]
		if b == nil {
			b = s.newBlock(symbol, run)
			all = append(all, b)
		}
		if b.function {
			functions[symbol] = b
		}
		b.add(run)
		for ; line <= run.Last; line++ {
			blockAt[line] = b
		}
	}
	for _, h := range s.hits {
		if b := blockAt[h.line]; b != nil && s.kinds[h.line] != preambleLine {
			b.hits = append(b.hits, h)
		}
	}
	for _, exact := range s.exact {
		if exact.Line < len(blockAt) && blockAt[exact.Line] != nil {
			value := &blockAt[exact.Line].Values[exact.Signal]
			*value = max(*value, exact.Sureness)
		}
	}
	s.blocks = slices.DeleteFunc(all, func(b *Block) bool { return len(b.runs) == 0 })
}

// owners gives for each line the innermost declaration that is a block, or -1. A comment goes with what follows it.
func (s *Source) owners() []int32 {
	owners := slices.Repeat([]int32{-1}, s.LineCount()+1)
	for i := range s.Facts.Symbols {
		symbol := &s.Facts.Symbols[i]
		if symbol.StartLine < 1 || symbol.EndLine > s.LineCount() || !s.isBlock(symbol, int(owners[symbol.StartLine])) {
			continue
		}
		for line := s.CommentAbove(symbol.StartLine).First; line <= symbol.EndLine; line++ {
			owners[line] = int32(i)
		}
	}
	return owners
}

func (s *Source) isBlock(symbol *facts.Symbol, within int) bool {
	length := symbol.EndLine - symbol.StartLine + 1
	if within >= 0 {
		if outer := &s.Facts.Symbols[within]; outer.Is(facts.Callable) {
			isLong := outer.EndLine-outer.StartLine >= wholeFunction
			return isLong && symbol.Is(facts.Callable|facts.IsType) && length >= shortestOwnBlock
		}
	}
	if symbol.Is(facts.Callable) {
		return length > 1 || within < 0 || !symbol.Is(facts.Prototype) && s.Facts.Symbols[within].Kind != "interface"
	}
	return length >= shortestOwnBlock || symbol.Is(facts.IsType) && length > 1
}

// runFrom gives the lines in a row that have one owner, without blank ones at the end.
func (s *Source) runFrom(first int, owners []int32) Lines {
	inFunction := owners[first] >= 0 && s.Facts.Symbols[owners[first]].Is(facts.Callable)
	run := Lines{first, first}
	for line := first + 1; line <= s.LineCount() && owners[line] == owners[first]; line++ {
		isFull := s.kinds[line] == blankLine && run.Count() > longestRun/2 || run.Count() >= 2*longestRun
		if !inFunction && (isFull || s.kinds[line] == preambleLine) {
			break
		}
		if s.kinds[line] != blankLine {
			run.Last = line
		}
	}
	return run
}

func (s *Source) newBlock(symbol int, run Lines) *Block {
	b := &Block{Source: s, Symbol: symbol, Lines: run}
	if symbol < 0 {
		return b
	}
	declared := &s.Facts.Symbols[symbol]
	if run.First < declared.StartLine && run.Last >= declared.StartLine {
		b.First = declared.StartLine
	}
	if declared.Is(facts.Callable) {
		b.function, b.Lines = true, Lines{declared.StartLine, declared.EndLine}
	}
	return b
}

// add takes a run of the block's own lines, less the comment above it.
func (b *Block) add(run Lines) {
	run.First = max(run.First, b.First)
	if run.Count() > 0 {
		b.runs = append(b.runs, run)
	}
}

// Subject gives the declaration that a block is about, or -1. Of a run of one-line declarations it is the one that
// matches best.
func (r *Ranking) Subject(b *Block) int {
	if b.holdsHead() {
		return b.Symbol
	}
	symbols := b.Source.Facts.Symbols
	for _, line := range r.BestLines(b) {
		holds := func(s facts.Symbol) bool { return s.Parent == b.Symbol && s.StartLine <= line && line <= s.EndLine }
		if i := slices.IndexFunc(symbols, holds); i >= 0 {
			return i
		}
	}
	return b.Symbol
}

// holdsHead reports whether the block begins its declaration, and is not a later run of a type.
func (b *Block) holdsHead() bool {
	return b.Symbol >= 0 && b.has(b.Source.Facts.Symbols[b.Symbol].Line)
}

func (b *Block) length() (lines int) {
	for _, run := range b.runs {
		lines += run.Count()
	}
	return lines
}

func (b *Block) linesOfCode() (lines int) {
	for _, run := range b.runs {
		for _, kind := range b.Source.kinds[run.First : run.Last+1] {
			if kind == codeLine {
				lines++
			}
		}
	}
	return lines
}
