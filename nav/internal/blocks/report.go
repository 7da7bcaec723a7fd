package blocks

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"coldstart/nav/internal/terms"
)

// measureReport gives the signals that need the many words and the pasted code of a report.
func (r *Ranking) measureReport(m *matcher) {
	written := map[string]bool{}
	for _, identifier := range terms.Identifiers(r.question.Text) {
		written[identifier] = true
	}
	for _, b := range r.Blocks {
		b.Values[byStrings] = b.shareInQuotes()
		if b.Symbol < 0 {
			continue
		}
		symbol := &b.Source.Facts.Symbols[b.Symbol]
		if b.holdsHead() {
			b.Values[byWritten] = oneIf(written[symbol.Name])
			b.Values[byHandles] = oneIf(b.function && written[typeAfterVerb(symbol.Name)])
		}
		if symbol.Parent >= 0 {
			owner := m.termsOf(b.Source.Facts.Symbols[symbol.Parent].Name)
			b.Values[byOwnerWords] = float32(owner.matched) / float32(max(owner.words, 1))
		}
	}
}

// typeAfterVerb gives Call for visitCall and for _visit_Call, and "" where no capital follows the first word.
func typeAfterVerb(name string) string {
	words := terms.Words(nil, name)
	if len(words) < 2 {
		return ""
	}
	_, rest, _ := strings.Cut(name, words[0])
	rest = strings.TrimLeft(rest, "_")
	if first, _ := utf8.DecodeRuneInString(rest); !unicode.IsUpper(first) {
		return ""
	}
	return rest
}

// shareInQuotes is the share of the bytes of its lines of code that lie between two quotes of one line.
func (b *Block) shareInQuotes() float32 {
	all, quoted := 1, 0
	for _, run := range b.runs {
		for number := run.First; number <= run.Last; number++ {
			if b.Source.kinds[number] == codeLine {
				line := strings.TrimSpace(b.Source.Line(number))
				all, quoted = all+len(line), quoted+bytesInQuotes(line)
			}
		}
	}
	return float32(quoted) / float32(all)
}

func bytesInQuotes(line string) (count int) {
	for {
		start := strings.IndexAny(line, `"'`)
		if start < 0 {
			return count
		}
		inside, rest, closes := strings.Cut(line[start+1:], line[start:start+1])
		if !closes {
			return count
		}
		count, line = count+len(inside), rest
	}
}
