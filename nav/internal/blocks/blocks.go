// Package blocks ranks the functions and other blocks of a few files for a query, and says which of their lines to show.
//
// A file is cut into blocks: each function, and each run of lines between functions. Every block
// gets a score, the weighted sum of its signals, and from that a chance of being the one that is meant. A block's
// chance is shared among its pieces: a short block is one piece, and a long one is cut around its matches.
package blocks

import (
	"cmp"
	"math"
	"slices"

	"coldstart/gitint/parallel"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
)

// Question is a query as the first stage has weighed it.
type Question struct {
	Text    string
	Terms   []rank.Term
	Phrases []rank.Phrase
	Indexed int // how many files the repository has
	Report  bool
	Tests   bool // rank tests like source
}

// File is one of the best files.
type File struct {
	Class class.Class
	Score float32
	// Stubs says that it declares what other files define, as a .d.ts does.
	Stubs bool
	// Read gives the text, its facts, and the lines that hold something exact. It is called once, on any goroutine.
	Read func() (string, *facts.File, []Exact)
}

// Exact is a line that the query points at.
type Exact struct {
	Line     int
	Signal   Signal  // ByFrame, ByLiteral or ByMessage
	Sureness float32 // up to 1
}

// Block is a function, or a run of lines outside any.
type Block struct {
	Source *Source
	Symbol int // its declaration, or the type that it lies in, or -1
	Lines
	Score  float32
	Chance float32
	Values [signalCount]float32

	function bool
	runs     []Lines // its own lines, without the blocks that are nested in it
	hits     []hit
}

// Lines is a range of lines, counted from 1.
type Lines struct{ First, Last int }

// Count is the number of lines.
func (l Lines) Count() int { return l.Last - l.First + 1 }

// Numbers lists the lines.
func (l Lines) Numbers() (numbers []int) {
	for line := l.First; line <= l.Last; line++ {
		numbers = append(numbers, line)
	}
	return numbers
}

func (l Lines) has(line int) bool { return l.First <= line && line <= l.Last }

// Ranking is the blocks of all the files, the best first.
type Ranking struct {
	Blocks  []*Block
	Sources []*Source // one for each file

	question *Question
	weights  []float32 // of each term
}

// Rank reads the files on all cores, and ranks their blocks.
func Rank(question *Question, files []File) (*Ranking, error) {
	r := &Ranking{question: question, Sources: make([]*Source, len(files))}
	matchers := make([]*matcher, parallel.Workers(len(files), 2))
	vocabulary := newVocabulary(question)
	for i := range matchers {
		matchers[i] = newMatcher(vocabulary)
	}
	err := parallel.Chunks(len(matchers), len(files), 1, func(worker, i, _ int) error {
		r.Sources[i] = readSource(i, &files[i], matchers[worker])
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, source := range r.Sources {
		r.Blocks = append(r.Blocks, source.blocks...)
	}
	r.measure(matchers[0])
	r.order()
	r.measureCalls()
	r.order()
	return r, nil
}

// order adds up the signals, and turns the scores into chances.
func (r *Ranking) order() {
	for _, b := range r.Blocks {
		b.Score = 0
		for signal, value := range b.Values {
			b.Score += value * r.weightOf(Signal(signal))
		}
	}
	slices.SortFunc(r.Blocks, func(a, b *Block) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), a.Source.Place-b.Source.Place, a.First-b.First)
	})
	var total float32
	for _, b := range r.Blocks {
		b.Chance = float32(math.Exp(float64(b.Score - r.Blocks[0].Score)))
		total += b.Chance
	}
	for _, b := range r.Blocks {
		b.Chance /= total
	}
}

// Shares gives what each signal adds to a block's score.
func (r *Ranking) Shares(b *Block) map[string]float32 {
	shares := map[string]float32{}
	for signal, value := range b.Values {
		shares[signals[signal].name] = value * r.weightOf(Signal(signal))
	}
	return shares
}
