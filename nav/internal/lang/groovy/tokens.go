package groovy

import (
	"strings"

	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
	"coldstart/nav/internal/syntax"
)

// maxDepth bounds recursion. What nests deeper is read as plain tokens.
const maxDepth = 200

type node = *syntax.Branch

// parser reads the tokens from at to before end. It accepts any text: a token that fits nowhere stands for itself.
type parser struct {
	tokens  lex.Tokens
	offset  int // of the text that was cut, in the source
	at, end int
	depth   int
}

func newParser(text string, offset, depth int) *parser {
	comment := func(rest string) int {
		return max(lex.SlashComment(rest), lex.Between(rest, "#!", "\n"), lex.Between(rest, "\\\n", ""))
	}
	tokens := lex.Rules{Comment: comment, Literal: func(rest string) int {
		return literal(text[:len(text)-len(rest)], rest)
	}}.Cut(text)
	return &parser{tokens: tokens, offset: offset, end: len(tokens), depth: depth}
}

// literal measures a string, or an operator of several characters.
func literal(before, text string) int {
	switch text[0] {
	case '"':
		if strings.HasPrefix(text, `"""`) {
			return lex.Interpolated(text, `"""`)
		}
		return lex.Interpolated(text, `"`)
	case '\'':
		if strings.HasPrefix(text, "'''") {
			return lex.Quoted(text, "'''")
		}
		line, _, _ := strings.Cut(text, "\n")
		return lex.Quoted(line, "'")
	case '$':
		return max(lex.Between(text, "$/", "/$"), 1+lex.WordLength(text[1:]))
	case '/':
		// A slash divides after an operand, and starts a pattern anywhere else.
		before = strings.TrimRight(before, " \t")
		if before == "" || strings.IndexByte("~=(,:[{!&|?\n", before[len(before)-1]) >= 0 {
			line, _, _ := strings.Cut(text, "\n")
			return lex.Quoted(line, "/")
		}
	case '.', '?', '*', '-', '+', ':', '=', '!', '<', '&', '|':
		for _, operator := range [...]string{
			"...", "..", ".&", ".@", "?.", "?:", "*.", "->", "--", "++", "::", "==", "=~", "!=", "<=", "<<", "&&", "||",
		} {
			if strings.HasPrefix(text, operator) {
				return len(operator)
			}
		}
	}
	return 0
}

func isName(text string) bool {
	return text != "" && (text[0] < '0' || text[0] > '9') &&
		lex.WordLength(strings.TrimPrefix(text, "$")) == len(strings.TrimPrefix(text, "$"))
}

func isString(text string) bool {
	slashy := len(text) > 1 && (text[0] == '/' || text[:2] == "$/")
	return slashy || strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'")
}

func isCapitalized(text string) bool { return text != "" && 'A' <= text[0] && text[0] <= 'Z' }

// text is that of a token, or "" beyond the end.
func (p *parser) text(i int) string {
	if i >= p.end {
		return ""
	}
	return p.tokens.At(i).Text
}

func (p *parser) is(words spec.Words) bool { return words.Has(p.text(p.at)) }

// continues reports whether a token is on the line where the one before it ends.
func (p *parser) continues(i int) bool {
	return i < p.end && p.tokens[i].Line == p.tokens.At(i-1).EndLine()
}

// take makes a leaf of the next token, if there is one.
func (p *parser) take(kind string) node {
	if p.at >= p.end {
		return nil
	}
	p.at++
	return &syntax.Branch{Kind: kind, Start: p.offset + p.tokens[p.at-1].Start, End: p.offset + p.tokens[p.at-1].End()}
}

func (p *parser) token() node {
	if p.is(punctuation) {
		return p.take(p.text(p.at))
	}
	return p.take("")
}

func (p *parser) accept(words spec.Words) node {
	if !p.is(words) {
		return nil
	}
	return p.token()
}

// bracketed reads the next bracket and what it holds, calling item until all is read. One that is never closed runs
// to the end.
func (p *parser) bracketed(kind string, item func() node) node {
	outer, closer := p.end, p.tokens[p.at].Partner
	parts := []node{p.token()}
	if closer != 0 {
		p.end = min(closer, outer)
	}
	parts = append(parts, p.all(item)...)
	p.end = outer
	return branch(kind, append(parts, p.token())...)
}

func (p *parser) all(item func() node) (parts []node) {
	for p.at < p.end {
		var part node
		if !p.is(", ;") {
			part = p.deeper(item)
		}
		if part == nil {
			part = p.token()
		}
		parts = append(parts, part)
	}
	return parts
}

func (p *parser) deeper(read func() node) node {
	if p.depth >= maxDepth {
		return nil
	}
	p.depth++
	defer func() { p.depth-- }()
	return read()
}

// branch joins the parts that are there, and is nil without any.
func branch(kind string, parts ...node) node {
	b := &syntax.Branch{Kind: kind}
	for _, part := range parts {
		if part != nil {
			b.Children = append(b.Children, part)
		}
	}
	if b.Children == nil {
		return nil
	}
	b.Start, b.End = b.Children[0].Start, b.Children[len(b.Children)-1].End
	return b
}

func as(field string, n node) node {
	if n != nil {
		n.Field = field
	}
	return n
}
