package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/blocks"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
)

const (
	mostSpans = 20
	// mostDefinitions is how many definitions of one name are shown as source.
	mostDefinitions = 3
	// blocksOfNamedFile is how many blocks are sure to be shown of a file that the query names.
	blocksOfNamedFile = 2
)

// Span is a declaration, or a run of lines outside any function.
type Span struct {
	Name      string `json:"name"` // empty for lines that belong to no declaration
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
}

// RankedSpan is a span with its score.
type RankedSpan struct {
	Path string `json:"path"`
	Span
	Score   float64            `json:"score"`
	Signals map[string]float64 `json:"signals,omitempty"`
}

func spanOf(symbol *facts.Symbol) Span {
	return Span{strings.Clone(symbol.Qualified), symbol.StartLine, symbol.EndLine}
}

func (best *bestFiles) spanOf(b *blocks.Block) Span {
	span := Span{StartLine: b.First, EndLine: b.Last}
	if symbol := best.Subject(b); symbol >= 0 {
		span.Name = strings.Clone(b.Source.Facts.Symbols[symbol].Qualified)
	}
	return span
}

// A lead is something that the query points at exactly, and that comes before the ranked blocks.
type lead struct {
	source *blocks.Source
	span   Span
	// A lead is either a block, or the definition of a name: a symbol, or else a line that exports it.
	block  *blocks.Block
	symbol *facts.Symbol
}

// leads gives the definitions of the names that lead, then the innermost frame, the strings of messages, and named files.
func (best *bestFiles) leads() (leads []lead) {
	add := func(l lead) {
		if !slices.ContainsFunc(leads, func(other lead) bool { return other.source == l.source && other.span == l.span }) {
			leads = append(leads, l)
		}
	}
	for _, name := range best.spelled.Names {
		shown := 0
		for _, definition := range name.Definitions {
			source := best.sourceOf(definition.File)
			if !name.Leads || source == nil || shown == mostDefinitions {
				continue
			}
			shown++
			if definition.Symbol < 0 {
				add(lead{source: source, span: Span{name.Word, definition.Line, definition.Line}})
			} else {
				symbol := &source.Facts.Symbols[definition.Symbol]
				add(lead{source: source, span: spanOf(symbol), symbol: symbol})
			}
		}
	}
	// The order of the names says nothing, but that of their files does.
	slices.SortStableFunc(leads, func(a, b lead) int { return a.source.Place - b.source.Place })
	for _, signal := range []blocks.Signal{blocks.ByFrame, blocks.ByMessage} {
		isSure := func(b *blocks.Block) bool { return b.Values[signal] == 1 && b.Source.Class == class.Source }
		if i := slices.IndexFunc(best.Blocks, isSure); i >= 0 {
			b := best.Blocks[i]
			add(lead{source: b.Source, span: best.spanOf(b), block: b})
		}
	}
	for _, file := range best.named {
		source, taken := best.sourceOf(file), 0
		for _, b := range best.Blocks {
			if b.Source == source && taken < blocksOfNamedFile {
				add(lead{source: source, span: best.spanOf(b), block: b})
				taken++
			}
		}
	}
	return leads
}

// spans gives the best blocks. A short query's leads come first; a report's take their place by score.
func (best *bestFiles) spans(explain bool) []RankedSpan {
	spans := []RankedSpan{}
	add := func(span RankedSpan) {
		isSame := func(other RankedSpan) bool { return other.Path == span.Path && other.StartLine == span.StartLine }
		if !slices.ContainsFunc(spans, isSame) {
			spans = append(spans, span)
		}
	}
	if !best.report && len(best.Blocks) > 0 {
		for _, l := range best.leads() {
			span := RankedSpan{Path: best.pathOf(l.source), Span: l.span, Score: rounded(best.Blocks[0].Score + 1)}
			if explain {
				span.Signals = map[string]float64{"exact": span.Score}
			}
			add(span)
		}
	}
	for _, b := range best.Blocks[:min(len(best.Blocks), mostSpans)] {
		span := RankedSpan{Path: best.pathOf(b.Source), Span: best.spanOf(b), Score: rounded(b.Score)}
		if explain {
			span.Signals = roundedShares(best.Shares(b))
		}
		add(span)
	}
	return spans
}

func roundedShares(shares map[string]float32) map[string]float64 {
	kept := map[string]float64{}
	for name, share := range shares {
		if rounded(share) != 0 {
			kept[name] = rounded(share)
		}
	}
	return kept
}
