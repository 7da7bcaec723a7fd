package nav

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/gitint/cache"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/terms"
)

const (
	passageLines   = 4
	passageSymbols = 4
	passageWindow  = 25 // lines, where there is no function to hold them
	longestLine    = 120
)

// Passage is where a query's terms cluster in a file.
type Passage struct {
	In      *Span  `json:"in,omitempty"` // the declaration that holds the lines
	Lines   []Line `json:"lines"`
	Symbols []Span `json:"symbols,omitempty"` // other declarations that the terms name
}

// Span is a declaration and its lines.
type Span struct {
	Name      string `json:"name"`
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
}

// Line is a line of a file, trimmed and perhaps cut.
type Line struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

func spanOf(symbol *facts.Symbol) Span {
	return Span{strings.Clone(symbol.Qualified), symbol.StartLine, symbol.EndLine}
}

// hitLine is a line that holds words of the query.
type hitLine struct {
	number, column int
	text           string
	words          wordSet
}

func (x *Index) addPassage(match *Match, file int, words []queryWord) {
	matcher, known := newWordMatcher(words, match), x.files.Facts(file)
	var imported wordSet
	importLines := map[int]bool{}
	for _, one := range known.Imports {
		imported |= matcher.inText(one.Spec) | matcher.inText(one.Name)
		importLines[one.Line] = true
	}
	for i, word := range matcher.words {
		if at := slices.Index(match.Mentions, word.Text); at >= 0 && imported&(1<<i) != 0 {
			match.Imports, match.Mentions = append(match.Imports, word.Text), slices.Delete(match.Mentions, at, at+1)
		}
	}

	lines := matcher.lines(cache.View(x.files.Text(file)))
	if inBody := slices.DeleteFunc(slices.Clone(lines), func(l hitLine) bool { return importLines[l.number] }); len(inBody) > 0 {
		lines = inBody
	}
	if len(lines) == 0 {
		return
	}
	named := make([]wordSet, len(known.Symbols))
	for i := range known.Symbols {
		if !known.Symbols[i].Is(facts.Local | facts.Extension) {
			named[i] = matcher.inText(known.Symbols[i].Name)
		}
	}
	in, cluster := matcher.bestCluster(lines, known.Symbols, named)
	match.Passage = &Passage{Lines: matcher.pick(cluster)}
	if in >= 0 {
		span := spanOf(&known.Symbols[in])
		match.Passage.In, named[in] = &span, 0
	}
	match.Passage.Symbols = matcher.bestNamed(known.Symbols, named)
}

// bestCluster gives the declaration, or else the run of lines, that holds the rarest words closest together.
func (m *wordMatcher) bestCluster(lines []hitLine, symbols []facts.Symbol, named []wordSet) (in int, cluster []hitLine) {
	in, best := -1, float32(0)
	consider := func(symbol, from, to int, bonus float32) {
		first, _ := slices.BinarySearchFunc(lines, from, func(l hitLine, n int) int { return l.number - n })
		var all wordSet
		var densest float32
		last := first
		for ; last < len(lines) && lines[last].number <= to; last++ {
			all, densest = all|lines[last].words, max(densest, m.weight(lines[last].words))
		}
		if score := m.weight(all)/(1+float32(to-from)/1000) + densest/2 + bonus; last > first && score > best {
			in, best, cluster = symbol, score, lines[first:last]
		}
	}
	for i := range symbols {
		symbol := &symbols[i]
		if symbol.Is(facts.Local) {
			continue
		}
		// A type that is asked for by name is shown by its head, not by whichever member mentions it.
		end := symbol.EndLine
		if i+1 < len(symbols) && symbols[i+1].Parent == i && !symbol.Is(facts.Callable) {
			end = max(symbol.Line, symbols[i+1].StartLine-1)
		}
		bonus := 0.1 + m.weight(named[i])*0.6
		isWholeName := func(w queryWord) bool { return w.Name == terms.Whole(symbol.Name) }
		askedByName := named[i] != 0 && slices.ContainsFunc(m.words, isWholeName)
		if askedByName && (len(m.words) == 1 || symbol.Is(facts.Callable|facts.IsType)) {
			bonus += m.weight(named[i]) * 0.3
		}
		consider(i, symbol.StartLine, end, bonus)
	}
	for _, line := range lines {
		consider(-1, line.number, line.number+passageWindow, 0)
	}
	return in, cluster
}

// pick gives the lines that together show the most of the words.
func (m *wordMatcher) pick(cluster []hitLine) []Line {
	var shown wordSet
	var picked []Line
	cluster = slices.Clone(cluster)
	for len(picked) < passageLines && len(cluster) > 0 {
		worth := func(l hitLine) float32 {
			value := 2*m.weight(l.words&^shown) + m.weight(l.words)
			if isComment(l.text) {
				return value * 0.6
			}
			return value
		}
		best := slices.MaxFunc(cluster, func(a, b hitLine) int { return cmp.Compare(worth(a), worth(b)) })
		shown, picked = shown|best.words, append(picked, Line{best.number, excerpt(best.text, best.column)})
		cluster = slices.DeleteFunc(cluster, func(l hitLine) bool { return strings.TrimSpace(l.text) == strings.TrimSpace(best.text) })
	}
	slices.SortFunc(picked, func(a, b Line) int { return a.Line - b.Line })
	return picked
}

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*") ||
		strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "# ")
}

// excerpt trims a line, and cuts a long one around a column.
func excerpt(line string, column int) string {
	trimmed := strings.TrimLeft(line, " \t")
	line, column = strings.TrimSpace(trimmed), column-(len(line)-len(trimmed))
	if len(line) > longestLine && column > longestLine*2/3 {
		line = "…" + line[min(column-longestLine/3, len(line)):]
	}
	if len(line) > longestLine {
		line = line[:longestLine] + "…"
	}
	return strings.Clone(strings.ToValidUTF8(line, ""))
}

func (m *wordMatcher) bestNamed(symbols []facts.Symbol, named []wordSet) (spans []Span) {
	var order []int
	for i, words := range named {
		if words != 0 {
			order = append(order, i)
		}
	}
	worth := func(i int) float32 {
		if symbols[i].Is(facts.Callable | facts.IsType) {
			return m.weight(named[i])
		}
		return m.weight(named[i]) / 2
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(worth(b), worth(a)), len(symbols[a].Name)-len(symbols[b].Name))
	})
	for _, i := range order {
		if len(spans) < passageSymbols && !slices.ContainsFunc(spans, func(s Span) bool { return s.Name == symbols[i].Qualified }) {
			spans = append(spans, spanOf(&symbols[i]))
		}
	}
	return spans
}
