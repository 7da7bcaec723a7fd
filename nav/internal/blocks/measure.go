package blocks

import (
	"math"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/terms"
)

const (
	// BM25's settings: how slowly repeats stop counting, and the length in lines of an ordinary block.
	repeatDamping = 1.2
	usualLines    = 20
	// callers is how many of the best blocks speak for the functions that they name.
	callers = 5
)

// measure gives each block the values of its signals, except those that the exact lines gave and byCalled.
func (r *Ranking) measure(m *matcher) {
	amongBlocks := r.weighTerms()
	r.measureTerms(m, amongBlocks)
	r.measureNames(m)
	if r.question.Report {
		r.measureReport(m)
	}
	for _, b := range r.Blocks {
		source := b.Source
		b.Values[byFile] = source.Score / max(r.Sources[0].Score, source.Score)
		b.Values[byPlace] = -logOf(source.Place + 1)
		b.Values[bySource] = oneIf(source.Class == class.Source || source.Class == class.Test && r.question.Tests)
		b.Values[byCrowd] = -logOf(len(source.blocks))
		code := b.linesOfCode()
		b.Values[bySize], b.Values[byComments] = logOf(code+1), 1-float32(code)/float32(b.length())
		if b.Symbol >= 0 {
			symbol := &source.Facts.Symbols[b.Symbol]
			b.Values[byType] = oneIf(symbol.Is(facts.IsType|facts.Prototype) || source.Stubs)
			b.Values[byPrivate] = oneIf(symbol.Is(facts.Private|facts.Unexported) || strings.HasPrefix(symbol.Name, "_"))
		}
	}
	for _, signal := range []Signal{byCode, byTitle, byPhrase, byBody} {
		scaleToBest(r.Blocks, signal)
	}
	for _, source := range r.Sources {
		scaleToBest(source.blocks, byText)
	}
}

// weighTerms weighs each term by how rare it is in the repository and among the blocks, and gives the latter alone.
func (r *Ranking) weighTerms() (amongBlocks []float32) {
	all := r.question.Terms
	inBlocks, lastBlock := make([]int, len(all)), make([]*Block, len(all))
	for _, b := range r.Blocks {
		for _, h := range b.hits {
			if lastBlock[h.term] != b {
				lastBlock[h.term] = b
				inBlocks[h.term]++
			}
		}
	}
	r.weights, amongBlocks = make([]float32, len(all)), make([]float32, len(all))
	for i, term := range all {
		amongBlocks[i] = term.Weight * rank.IDF(inBlocks[i], len(r.Blocks))
		r.weights[i] = (amongBlocks[i] + term.Weight*rank.IDF(max(term.InFiles, 1), r.question.Indexed)) / 2
	}
	return amongBlocks
}

func (r *Ranking) measureTerms(m *matcher, amongBlocks []float32) {
	all := r.question.Terms
	isPhrase := make([]bool, len(all))
	for _, term := range m.phrases {
		isPhrase[term] = !all[term].IsName
	}
	inText, inCode := make([]float32, len(all)), make([]float32, len(all))
	for _, b := range r.Blocks {
		for _, h := range b.hits {
			inText[h.term]++
			inCode[h.term] += oneIf(b.Source.kinds[h.line] == codeLine)
		}
		damping := repeatDamping * (1 + float32(b.length())/usualLines) / 2
		for _, h := range b.hits {
			term := h.term
			if inText[term] == 0 { // counted already
				continue
			}
			b.Values[byText] += amongBlocks[term] * inText[term] / (inText[term] + damping)
			ofCode := r.weights[term] * inCode[term] / (inCode[term] + damping)
			b.Values[byCode] += ofCode
			b.Values[byBody] += ofCode / all[term].Weight * oneIf(!all[term].Title)
			b.Values[byTitle] += r.weights[term] * oneIf(all[term].Title)
			b.Values[byPhrase] += r.weights[term] * oneIf(isPhrase[term])
			inText[term], inCode[term] = 0, 0
		}
	}
}

func (r *Ranking) measureNames(m *matcher) {
	namesakes := map[string]int{}
	for _, b := range r.Blocks {
		if b.holdsHead() {
			namesakes[b.Source.Facts.Symbols[b.Symbol].Name]++
		}
	}
	for _, b := range r.Blocks {
		if b.Symbol < 0 {
			continue
		}
		symbol := &b.Source.Facts.Symbols[b.Symbol]
		owner := symbol.Qualified
		if b.holdsHead() {
			owner = strings.TrimSuffix(owner, symbol.Name)
		}
		if b.holdsHead() && len(b.hits) > 0 {
			name := m.termsOf(symbol.Name)
			b.Values[ByName] = float32(name.matched) / float32(max(name.words, 1))
			b.Values[byNamed] = r.spells(m, symbol.Name) / rootOf(namesakes[symbol.Name])
		}
		for _, identifier := range terms.Identifiers(owner) {
			b.Values[byOwner] = max(b.Values[byOwner], r.spells(m, identifier))
		}
	}
}

// spells is 1 for a name that the query's first line spells as code, and half that if it is only one of the two.
func (r *Ranking) spells(m *matcher, name string) float32 {
	if len(m.termsOf(name).held) == 0 {
		return 0
	}
	number := m.number(terms.Whole(name))
	if number == noTerm || !r.question.Terms[number].IsName {
		return 0
	}
	term := r.question.Terms[number]
	return (oneIf(term.Title) + oneIf(term.Code)) / 2
}

// measureCalls favours the functions that the best blocks name: the cause of a fault often lies one call further in.
func (r *Ranking) measureCalls() {
	functions := map[string][]*Block{}
	for _, b := range r.Blocks {
		if b.function {
			name := b.Source.Facts.Symbols[b.Symbol].Name
			functions[name] = append(functions[name], b)
		}
	}
	for place, caller := range r.Blocks[:min(len(r.Blocks), callers)] {
		for name := range caller.identifiers() {
			share := 1 / rootOf(len(functions[name])*(place+1))
			for _, called := range functions[name] {
				if called != caller {
					called.Values[byCalled] = max(called.Values[byCalled], share)
				}
			}
		}
	}
}

// identifiers gives those of the block's own lines of code.
func (b *Block) identifiers() map[string]bool {
	found := map[string]bool{}
	for _, run := range b.runs {
		for line := run.First; line <= run.Last; line++ {
			if b.Source.kinds[line] != codeLine {
				continue
			}
			for _, identifier := range terms.Identifiers(b.Source.Line(line)) {
				found[identifier] = true
			}
		}
	}
	return found
}

// scaleToBest turns each block's value into a share of the best block's.
func scaleToBest(blocks []*Block, signal Signal) {
	var best float32
	for _, b := range blocks {
		best = max(best, b.Values[signal])
	}
	for _, b := range blocks {
		if best > 0 {
			b.Values[signal] /= best
		}
	}
}

func logOf(n int) float32  { return float32(math.Log(float64(n))) }
func rootOf(n int) float32 { return float32(math.Sqrt(float64(n))) }

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
