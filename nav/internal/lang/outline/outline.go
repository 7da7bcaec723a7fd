// Package outline helps the languages that are read without a grammar to list their declarations.
package outline

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

// Bounds on the symbols that the index keeps of one file.
const (
	MaxKeys         = 200
	MaxDeclarations = 2000
)

// Bounds on one symbol. What nests deeper is part of the symbol around it.
const (
	MaxDepth     = 12
	maxName      = 100
	maxSignature = 160
)

// Add appends a symbol that has a name, with that and its signature tidied, and returns its index. Otherwise it
// returns its parent.
func Add(f *facts.File, s facts.Symbol) int {
	s.Name = tidy(s.Name, maxName)
	if s.Name == "" {
		return s.Parent
	}
	s.Signature, s.Line = tidy(s.Signature, maxSignature), max(s.Line, s.StartLine)
	s.EndLine = max(s.EndLine, s.Line)
	f.Symbols = append(f.Symbols, s)
	return len(f.Symbols) - 1
}

func tidy(text string, limit int) string {
	if len(text) > 4*limit {
		text = text[:4*limit]
	}
	if strings.ContainsAny(text, "\n\t") || strings.Contains(text, "  ") {
		text = strings.Join(strings.Fields(text), " ")
	}
	text = strings.TrimSpace(text)
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return text
}

// Unquote removes the quotes or brackets around a name.
func Unquote(name string) string { return strings.Trim(name, "\"'`[]") }

// Reader lists the declarations among tokens.
type Reader struct {
	lex.Tokens
	File *facts.File
}

// Span is where a declaration stands among the tokens. Its signature runs from Head to before Body, and it ends before End.
type Span struct{ Start, Head, Body, End int }

// Declare adds a symbol, as Add does.
func (r Reader) Declare(kind, name string, parent int, at Span) int {
	end := min(at.End, len(r.Tokens))
	return Add(r.File, facts.Symbol{
		Kind: kind, Name: Unquote(name), Parent: parent,
		Signature: strings.TrimRight(r.Spell(at.Head, min(at.Body, end)), ";,"),
		StartLine: r.At(at.Start).Line, Line: r.At(at.Head).Line, EndLine: r.At(end - 1).EndLine(),
	})
}

// Spell writes the start of the tokens from one to before another on one line.
func (r Reader) Spell(from, to int) string {
	var text strings.Builder
	for i := from; i < min(to, len(r.Tokens)) && text.Len() <= maxSignature; i++ {
		t, before := r.Tokens[i], r.At(i-1)
		if i > from && t.Start > before.End() && before.Text != "(" && t.Text != ")" {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

// Find is the first of some marks outside brackets from one token on, or else the limit.
func (r Reader) Find(marks spec.Words, from, limit int) int {
	for i := from; i < limit; i = r.After(i) {
		if marks.Has(r.At(i).Text) {
			return i
		}
	}
	return limit
}

// Close is the token that closes a bracket. One that is never closed runs to the end.
func (r Reader) Close(open int) int {
	if partner := r.At(open).Partner; partner != 0 {
		return partner
	}
	return len(r.Tokens)
}

// Lines is the first and last line of a symbol.
func Lines(s *facts.Symbol) [2]int { return [2]int{s.StartLine, s.EndLine} }

// Text is the source of a symbol.
func Text(lines []string, s *facts.Symbol) []string {
	return lines[min(s.StartLine-1, len(lines)):min(s.EndLine, len(lines))]
}

// Everything is the stretch of a whole file.
func Everything(lines []string) [][2]int { return [][2]int{{1, len(lines)}} }

// Named is the RestsOn of languages with names: a symbol rests on the imports, and on each declaration that one of its words
// may name, of those at the top level or beside it. Other declarations of its own name, such as extensions, are among them.
func Named(lines []string, f *facts.File) func(symbol int) [][2]int {
	type scoped struct {
		parent int
		name   string
	}
	declared := map[scoped][][2]int{}
	for i := range f.Symbols {
		s := &f.Symbols[i]
		for word := range Words(s.Name) {
			declared[scoped{s.Parent, word}] = append(declared[scoped{s.Parent, word}], Lines(s))
		}
	}
	return func(symbol int) (stretches [][2]int) {
		s, seen := &f.Symbols[symbol], map[string]bool{}
		for word := range Words(strings.Join(Text(lines, s), "")) {
			for inside := symbol; inside >= 0 && !seen[word]; inside = f.Symbols[inside].Parent {
				stretches = append(stretches, declared[scoped{f.Symbols[inside].Parent, word}]...)
			}
			seen[word] = true
		}
		for _, m := range f.Imports {
			stretches = append(stretches, [2]int{m.Line, m.Line})
		}
		return slices.DeleteFunc(stretches, func(stretch [2]int) bool { return stretch == Lines(s) })
	}
}

// Words yields the words of a text.
func Words(text string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			length := lex.WordLength(rest)
			if length > 0 && !yield(rest[:length]) {
				return
			}
			rest = rest[max(length, 1):]
		}
	}
}

// LineEnd is the first token on a later line than one, passing over brackets and literals of several lines.
func (r Reader) LineEnd(i int) int {
	for {
		if spec.Words("( [ {").Has(r.At(i).Text) {
			i = r.Close(i)
		}
		i++
		if i >= len(r.Tokens) || r.Tokens[i].Line > r.Tokens[i-1].EndLine() {
			return min(i, len(r.Tokens))
		}
	}
}
