package extract

import (
	"encoding/binary"
	"fmt"
	"slices"

	"coldstart/nav/internal/facts"
)

const (
	// maxWork bounds symbols times links. Above it each symbol rests on the whole file.
	maxWork = 1 << 29
	// maxSpans bounds the stretches of lines that are listed for one symbol. More become one.
	maxSpans = 200
)

type partID int32

// A part is some of a file's text. Whatever rests on it rests on the next ones too.
type part struct {
	sum   sum
	lines [][2]int
	next  []partID

	// Of a head, which is what a file, a type or a conditional block has beside the declarations in it.
	loose   []partID // its statements that declare nothing
	place   sum      // of it and the heads around it
	setting sum      // the same with their statements, without their names, and without the file's or a namespace's
}

// graph is the parts of a file. The first is the file's head; then come two for each symbol, and one for each import.
type graph struct {
	byID       []part
	around     []partID       // by symbol: the innermost head that holds it
	heads      map[int]partID // of the symbols that hold declarations
	children   map[int][]int  // those declarations
	writers    map[int][]partID
	undeclared map[string]partID
	symbols    int
	links      int

	// What cutting the tree found.
	stretches   []stretch
	inner       map[partID][]innerHead
	importHeads map[int]partID // of the imports that are statements of their own
	placed      []bool         // by symbol: it has a place of its own among the parts, and is not inside a function or a statement
	ranks       []int          // by symbol: how many statements stand before it, where that matters
	hiddenAt    []int          // the lines outside declarations that hold text which the grammar did not see

	visited []int32
	visit   int32
}

// An innerHead is that of a symbol, or with -1 that of a block.
type innerHead struct {
	head   partID
	symbol int
}

const fileHead partID = 0

// entire is the part that holds all of a symbol's text.
func (g *graph) entire(symbol int) partID { return partID(1 + symbol) }

// inPlace stands for a symbol with what encloses it and what assigns to it. It is what a name leads to.
func (g *graph) inPlace(symbol int) partID { return partID(1 + g.symbols + symbol) }

func (g *graph) imported(i int) partID { return partID(1 + 2*g.symbols + i) }

func (g *graph) symbolAt(id partID) (int, bool) {
	symbol := int(id - g.inPlace(0))
	return symbol, symbol >= 0 && symbol < g.symbols
}

func (p *fingerprinter) importAt(id partID) *facts.Import {
	if i := int(id - p.imported(0)); i >= 0 && i < len(p.file.Imports) {
		return &p.file.Imports[i]
	}
	return nil
}

func (p *fingerprinter) startParts() {
	count := len(p.file.Symbols)
	p.graph = graph{
		byID: make([]part, 1+2*count), around: make([]partID, count), symbols: count,
		heads: map[int]partID{}, children: map[int][]int{}, writers: map[int][]partID{},
		undeclared: map[string]partID{},
		inner:      map[partID][]innerHead{}, importHeads: map[int]partID{}, placed: make([]bool, count), ranks: make([]int, count),
	}
	for i, s := range p.file.Symbols {
		p.byID[p.entire(i)] = part{sum: p.own[i], lines: [][2]int{{s.StartLine, s.EndLine}}}
		p.link(p.inPlace(i), p.entire(i), fileHead)
	}
	for _, m := range p.file.Imports {
		text := fmt.Appendf(nil, "%q %q %q %t", m.Spec, m.Name, m.Local, m.Flags&facts.Wildcard != 0)
		p.add(part{sum: digest(text), lines: [][2]int{{m.Line, m.Line}}})
	}
}

func (g *graph) add(new part) partID {
	g.byID = append(g.byID, new)
	return partID(len(g.byID) - 1)
}

func (g *graph) link(from partID, to ...partID) {
	g.byID[from].next = append(g.byID[from].next, to...)
}

func (g *graph) tidyLinks() {
	for i := range g.byID {
		slices.Sort(g.byID[i].next)
		g.byID[i].next = slices.Compact(g.byID[i].next)
		g.links += len(g.byID[i].next)
	}
}

// isTooLarge reports whether following the links from each symbol could cost too much.
func (g *graph) isTooLarge() bool { return g.symbols*(g.links-2*g.symbols) > maxWork }

// reach gives a part and all that it rests on.
func (g *graph) reach(from partID) []partID {
	if g.visited == nil {
		g.visited = make([]int32, len(g.byID))
	}
	g.visit++
	g.visited[from] = g.visit
	reached := []partID{from}
	for i := 0; i < len(reached); i++ {
		for _, next := range g.byID[reached[i]].next {
			if g.visited[next] != g.visit {
				g.visited[next], reached = g.visit, append(reached, next)
			}
		}
	}
	return reached
}

// sumOf adds up the sums of some parts, so that their order, and so that of a file's declarations, makes no difference.
func (g *graph) sumOf(ids []partID) []byte {
	var low, high uint64
	for _, id := range ids {
		low += binary.LittleEndian.Uint64(g.byID[id].sum[:])
		high += binary.LittleEndian.Uint64(g.byID[id].sum[8:])
	}
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, low), high)
}

// linesOf gives the lines of some parts in order, as few stretches.
func (g *graph) linesOf(ids []partID) (merged [][2]int) {
	var all [][2]int
	for _, id := range ids {
		all = append(all, g.byID[id].lines...)
	}
	slices.SortFunc(all, func(a, b [2]int) int { return a[0] - b[0] })
	for _, lines := range all {
		if last := len(merged) - 1; last >= 0 && lines[0] <= merged[last][1]+1 {
			merged[last][1] = max(merged[last][1], lines[1])
		} else {
			merged = append(merged, lines)
		}
	}
	if len(merged) > maxSpans {
		return [][2]int{{merged[0][0], merged[len(merged)-1][1]}}
	}
	return merged
}
