package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/blocks"
	"coldstart/nav/internal/facts"
)

const (
	// longestComment is the most lines of a comment that are shown above a definition.
	longestComment = 6
	// longestSourceLine is where a line of source is cut, around its match.
	longestSourceLine = 400
)

// How many lines of a definition are shown: when its name is the whole query, and when it stands in a sentence.
const (
	definitionLines           = 150
	definitionLinesInSentence = 24
	piecesInSentence          = 2
	typeLines                 = 40
	typeLinesInSentence       = 8
	mostMembers               = 40
	// linesTogether is how many lines of a long definition come or go together when the page is full.
	linesTogether = 15
)

// Excerpt is some lines of a span, as they are in the file.
type Excerpt struct {
	Path  string
	Span  Span
	Lines []Line // in order; the first may be the head of a declaration, far above the others
	Leads bool   // the query points at it exactly
}

// excerpts gives the leads, and then the pieces of blocks that are worth their bytes.
func (best *bestFiles) excerpts() (excerpts []Excerpt) {
	leads := best.leads()
	for _, l := range leads {
		for _, numbers := range best.linesOfLead(l) {
			excerpts = append(excerpts, Excerpt{best.pathOf(l.source), l.span, linesAt(l.source, numbers), true})
		}
	}
	settled := best.spelled.IsSettled()
	if settled && len(leads) > 0 {
		return excerpts
	}
	for _, piece := range best.pieces(settled) {
		source := piece.Block.Source
		excerpts = append(excerpts, Excerpt{best.pathOf(source), best.spanOf(piece.Block), linesAt(source, piece.Numbers()), false})
	}
	return excerpts
}

// pieces gives the best pieces or, for a query that is one literal, those around its first few lines.
func (best *bestFiles) pieces(settled bool) (pieces []blocks.Piece) {
	if !settled {
		return best.BestPieces()
	}
	for _, b := range best.Blocks {
		if b.Values[blocks.ByLiteral] > 0 && b.Count() > 1 && len(pieces) < mostDefinitions {
			pieces = append(pieces, best.Pieces(b)[0])
		}
	}
	return pieces
}

// linesOfLead gives the lines to show of a lead, in groups, the first group first.
func (best *bestFiles) linesOfLead(l lead) [][]int {
	whole := blocks.Lines{First: l.span.StartLine, Last: min(l.span.EndLine, l.source.LineCount())}
	switch {
	case l.block != nil:
		return [][]int{best.Pieces(l.block)[0].Numbers()}
	case l.symbol == nil:
		return [][]int{whole.Numbers()}
	}
	alone := best.spelled.IsAlone()
	most := definitionLinesInSentence
	switch isType := l.symbol.Is(facts.IsType | facts.Namespace); {
	case isType && alone:
		most = typeLines
	case isType:
		most = typeLinesInSentence
	case alone:
		most = definitionLines
	}
	isShort := whole.Count() <= most+most/2
	body := slices.IndexFunc(best.Blocks, func(b *blocks.Block) bool { return b.Source == l.source && b.Lines == whole })
	if !isShort && !alone && l.symbol.Is(facts.Callable) && body >= 0 {
		// The rest of the sentence says where in a long function to look.
		return best.linesOfBestPieces(best.Blocks[body])
	}
	var numbers []int
	if comment := l.source.CommentAbove(whole.First); alone && comment.Count() <= longestComment {
		numbers = comment.Numbers()
	}
	if isShort {
		numbers = append(numbers, whole.Numbers()...)
	} else {
		numbers = append(numbers, outline(l, whole, most, alone)...)
	}
	return slices.Collect(slices.Chunk(numbers, linesTogether))
}

func (best *bestFiles) linesOfBestPieces(b *blocks.Block) (groups [][]int) {
	pieces := best.Pieces(b)
	for _, piece := range pieces[:min(len(pieces), piecesInSentence)] {
		groups = append(groups, piece.Numbers())
	}
	return groups
}

// outline gives the start of a long definition and, of a type that was asked for, the head of each member.
func outline(l lead, whole blocks.Lines, most int, withMembers bool) []int {
	var heads []int
	for _, member := range l.source.Facts.Symbols {
		isMember := member.Is(facts.Callable|facts.IsType) && member.Qualified == l.symbol.Qualified+"."+member.Name
		if isMember && l.symbol.Is(facts.IsType|facts.Namespace) && member.Line <= whole.Last && member.Line > whole.First {
			heads = append(heads, member.Line)
		}
	}
	start := blocks.Lines{First: whole.First, Last: whole.First + most - 1}
	if len(heads) == 0 {
		return start.Numbers()
	}
	start.Last = max(l.symbol.Line, min(start.Last, heads[0]-l.source.CommentAbove(heads[0]).Count()-1))
	if !withMembers {
		return start.Numbers()
	}
	return slices.Compact(append(start.Numbers(), heads[:min(len(heads), mostMembers)]...))
}

func linesAt(source *blocks.Source, numbers []int) []Line {
	lines := make([]Line, 0, len(numbers))
	for _, number := range numbers {
		if number <= source.LineCount() { // The file may have changed since the sweep.
			text := strings.TrimRight(source.Line(number), " \t")
			if len(text) > longestSourceLine {
				text = cutAround(text, source.FirstMatch(number), longestSourceLine)
			}
			lines = append(lines, Line{number, text})
		}
	}
	return lines
}
