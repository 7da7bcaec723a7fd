package blocks

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

const (
	// The lines of a piece: a report says less exactly where in a function to look. A block of half as many more stays whole.
	pieceLines         = 12
	pieceLinesOfReport = 36
	// A function of up to shortFunction lines stays whole if it has this chance: half a function cannot be edited.
	shortFunction, likely = 30, 0.1
	// commentWeight is what is left of a match in a comment.
	commentWeight = 0.6
	// matchPull is how strongly a block's chance goes to the piece with its best matches.
	matchPull = 2.5
	// What a piece costs beside its text, in bytes: each line's number, and a heading with the reader's change of place.
	costOfLine, costOfPiece = 4, 150
	// leastWorth is the worth below which lines are not shown.
	leastWorth = 0.016
)

// Piece is some lines of a block, to be shown together.
type Piece struct {
	Block *Block
	Lines
	// Worth is its chance of holding what is sought, for each kilobyte.
	Worth float32
}

// Numbers lists the piece's lines. The head of its function comes with it, and so does a short comment above the head.
func (p Piece) Numbers() []int {
	const longestComment = 3
	b := p.Block
	if !b.holdsHead() {
		return p.Lines.Numbers()
	}
	if head := b.Source.Facts.Symbols[b.Symbol].Line; head < p.First {
		return append([]int{head}, p.Lines.Numbers()...)
	}
	comment := b.Source.CommentAbove(b.First)
	if comment.Count() <= longestComment && len(b.hits) > 0 && comment.has(int(b.hits[0].line)) {
		return Lines{comment.First, p.Last}.Numbers()
	}
	return p.Lines.Numbers()
}

// weighedLine is a line that holds terms of the query.
type weighedLine struct {
	Number int
	weight float32
}

// weighLines gives the lines of a block that match, in order, with the weight of the distinct terms of each.
func (r *Ranking) weighLines(b *Block) (lines []weighedLine) {
	start := 0
	for i, h := range b.hits {
		if i == 0 || h.line != b.hits[start].line {
			start, lines = i, append(lines, weighedLine{Number: int(h.line)})
		}
		if !slices.ContainsFunc(b.hits[max(start, i-32):i], func(other hit) bool { return other.term == h.term }) {
			weight := r.weights[h.term]
			if b.Source.kinds[h.line] == commentLine {
				weight *= commentWeight
			}
			lines[len(lines)-1].weight += weight
		}
	}
	return lines
}

// BestLines gives the numbers of a block's lines that match, the best first.
func (r *Ranking) BestLines(b *Block) (numbers []int) {
	lines := r.linesToShow(b)
	slices.SortStableFunc(lines, func(x, y weighedLine) int { return cmp.Compare(y.weight, x.weight) })
	for _, line := range lines {
		numbers = append(numbers, line.Number)
	}
	return numbers
}

// linesToShow is weighLines with the exact lines, which weigh more than all others.
func (r *Ranking) linesToShow(b *Block) []weighedLine {
	lines, best := r.weighLines(b), float32(1)
	for _, line := range lines {
		best = max(best, line.weight)
	}
	for _, exact := range b.Source.exact {
		if !b.has(exact.Line) {
			continue
		}
		i, found := search(lines, exact.Line)
		if !found {
			lines = slices.Insert(lines, i, weighedLine{Number: exact.Line})
		}
		lines[i].weight = best * (1 + 2*exact.Sureness)
	}
	return lines
}

func search(lines []weighedLine, number int) (int, bool) {
	return slices.BinarySearchFunc(lines, number, func(line weighedLine, number int) int { return line.Number - number })
}

// among gives those of some ordered lines that lie in the range.
func (l Lines) among(lines []weighedLine) []weighedLine {
	from, _ := search(lines, l.First)
	to := from
	for to < len(lines) && lines[to].Number <= l.Last {
		to++
	}
	return lines[from:to]
}

// blocksCut is how many of the best blocks are cut into pieces.
const blocksCut = 60

// BestPieces gives the pieces that are worth their bytes, the best first. One that mostly repeats better ones, as
// overloads and twin classes do, is worth only what is new in it.
func (r *Ranking) BestPieces() (pieces []Piece) {
	for _, b := range r.Blocks[:min(len(r.Blocks), blocksCut)] {
		pieces = append(pieces, r.Pieces(b)...)
	}
	slices.SortStableFunc(pieces, byWorth)
	pieces = pieces[:min(len(pieces), blocksCut)]
	seen := map[string]bool{}
	for i := range pieces {
		pieces[i].Worth *= pieces[i].novelty(seen)
	}
	slices.SortStableFunc(pieces, byWorth)
	// Where nothing stands out, the first few are still the best that there is.
	for len(pieces) > 1 && pieces[len(pieces)-1].Worth < min(leastWorth, pieces[0].Worth/4) {
		pieces = pieces[:len(pieces)-1]
	}
	return pieces
}

func byWorth(a, b Piece) int { return cmp.Compare(b.Worth, a.Worth) }

// novelty is the share of a piece's bytes that lie in lines not seen before. It adds its lines to those seen.
func (p Piece) novelty(seen map[string]bool) float32 {
	lines := make([]string, 0, p.Count())
	all, unseen := 1, 1
	for number := p.First; number <= p.Last; number++ {
		line := strings.TrimSpace(p.Block.Source.Line(number))
		lines, all = append(lines, line), all+len(line)
		if !seen[line] {
			unseen += len(line)
		}
	}
	for _, line := range lines {
		seen[line] = true
	}
	return float32(unseen) / float32(all)
}

// Pieces cuts a block. Its pieces hold all its lines, and the best comes first.
func (r *Ranking) Pieces(b *Block) []Piece {
	size := pieceLines
	if r.question.Report {
		size = pieceLinesOfReport
	}
	longestWhole := size + size/2
	if b.function && b.Chance >= likely {
		longestWhole = max(longestWhole, shortFunction)
	}
	matches := r.linesToShow(b)
	var pieces []Piece
	var pulls []float64
	var most float64
	for left := slices.Clone(b.runs); len(left) > 0; {
		run := left[0]
		window := run
		if run.Count() > longestWhole {
			window = bestWindow(run, size, matches)
			window.Last = b.Source.endOfStatements(window, run.Last, matches)
		}
		left = slices.DeleteFunc(append(left[1:], Lines{run.First, window.First - 1}, Lines{window.Last + 1, run.Last}), isEmpty)
		pull := max(pullOf(window, matches), pullFromNearby(window, matches))
		pieces, pulls, most = append(pieces, Piece{Block: b, Lines: window}), append(pulls, pull), max(most, pull)
	}
	var total float64
	for i, piece := range pieces {
		pulls[i] = b.codeLines(piece.Lines) * math.Exp(matchPull*pulls[i]/max(most, 1e-6))
		total += pulls[i]
	}
	for i := range pieces {
		kilobytes := float64(len(b.Source.textOf(pieces[i].Lines))+costOfPiece+costOfLine*pieces[i].Count()) / 1000
		pieces[i].Worth = b.Chance * float32(pulls[i]/total/kilobytes)
	}
	raiseGaps(pieces)
	slices.SortStableFunc(pieces, byWorth)
	return pieces
}

// raiseGaps favours a piece between two better ones, or between a block's head and one: a hole in what is read costs a call.
func raiseGaps(pieces []Piece) {
	slices.SortFunc(pieces, func(a, b Piece) int { return a.First - b.First })
	for i := 0; i+1 < len(pieces); i++ {
		around := pieces[i+1].Worth
		if i > 0 {
			around = min(around, pieces[i-1].Worth)
		}
		pieces[i].Worth = max(pieces[i].Worth, around*0.7)
	}
}

func isEmpty(lines Lines) bool { return lines.Count() <= 0 }

// codeLines counts the lines that an edit could be about. A comment's count for little.
func (b *Block) codeLines(lines Lines) (count float64) {
	for line := lines.First; line <= lines.Last; line++ {
		count += [...]float64{codeLine: 1, blankLine: 0.1, commentLine: 0.1, preambleLine: 0.1}[b.Source.kinds[line]]
	}
	return count
}

// pullOf lets a few good matches count for more than many poor ones.
func pullOf(window Lines, matches []weighedLine) (pull float64) {
	for _, match := range window.among(matches) {
		pull += float64(match.weight * match.weight)
	}
	return math.Sqrt(pull)
}

// pullFromNearby lets lines with no match of their own count for more the nearer they lie to one.
func pullFromNearby(window Lines, matches []weighedLine) (pull float64) {
	for _, match := range matches {
		distance := max(0, window.First-match.Number, match.Number-window.Last)
		pull = max(pull, float64(match.weight)/(2+float64(distance)/pieceLines))
	}
	return pull
}

// bestWindow gives about that many lines of a run around its best matches, and leaves no scrap at either end.
func bestWindow(run Lines, size int, matches []weighedLine) Lines {
	best, bestPull := Lines{run.First, run.First + size - 1}, 0.0
	matches = run.among(matches)
	for i, match := range matches {
		first := max(run.First, min(match.Number-size*2/5, run.Last-size+1))
		window := Lines{first, first + size - 1}
		nearby := matches[max(0, i-size):min(len(matches), i+size)]
		if pull := pullOf(window, nearby) + float64(match.weight)/4; pull > bestPull {
			best, bestPull = window, pull
		}
	}
	if best.First-run.First <= size/4 {
		best.First = run.First
	}
	if run.Last-best.Last <= size/4 {
		best.Last = run.Last
	}
	return best
}
