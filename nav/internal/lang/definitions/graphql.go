package definitions

import (
	"cmp"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

const (
	graphqlWithFields  spec.Words = "type interface input enum schema"
	graphqlDefinitions            = graphqlWithFields + " extend union scalar directive query mutation subscription fragment"
)

func graphqlLiteral(text string) int { return cmp.Or(lex.Quoted(text, `"""`), lex.Quoted(text, `"`)) }

func cutGraphQL(source string) lex.Tokens {
	return lex.Rules{Comment: lex.HashComment, Literal: graphqlLiteral}.Cut(source)
}

func scanGraphQL(source string, f *facts.File, _ *facts.Builder) {
	r := outline.Reader{Tokens: cutGraphQL(source), File: f}
	defines := func(i int) bool {
		before := r.At(i - 1).Text
		return graphqlDefinitions.Has(r.At(i).Text) && !graphqlDefinitions.Has(before) &&
			!spec.Words("@ | = & on").Has(before)
	}
	for _, at := range described(r, 0, len(r.Tokens), defines) {
		keyword := at.Head
		if r.At(keyword).Text == "extend" {
			keyword++
		}
		kind, name := r.At(keyword).Text, r.At(keyword+1)
		if name.Text == "@" && kind == "directive" {
			name = r.At(keyword + 2)
		}
		if !name.IsWord() {
			name = r.At(keyword)
		}
		at.Body = r.Find("{", at.Head, at.End)
		parent := r.Declare(kind, name.Text, -1, at)
		if !graphqlWithFields.Has(kind) {
			continue
		}
		isField := func(i int) bool {
			return r.At(i).IsWord() && !spec.Words("@ : =").Has(r.At(i-1).Text) &&
				(kind == "enum" || spec.Words("( :").Has(r.At(i+1).Text))
		}
		for _, field := range described(r, at.Body+1, min(r.Close(at.Body), at.End), isField) {
			r.Declare("field", r.At(field.Head).Text, parent, field)
		}
	}
}

// described cuts tokens into declarations, each from its description to the next one's.
func described(r outline.Reader, from, to int, starts func(i int) bool) (spans []outline.Span) {
	for i := from; i < to; i = r.After(i) {
		if !starts(i) {
			continue
		}
		at := outline.Span{Start: i, Head: i, Body: to, End: to}
		if i > from && r.Tokens[i-1].Text[0] == '"' && r.At(i-2).Text != "=" {
			at.Start--
		}
		if last := len(spans) - 1; last >= 0 {
			spans[last].End = at.Start
		}
		spans = append(spans, at)
	}
	return spans
}
