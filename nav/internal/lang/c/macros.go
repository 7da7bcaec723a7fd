package c

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/spec"
)

// markMacro holds the body of a macro, which the grammar leaves as text.
const markMacro = "macro"

// referFromMacros records what the body of each macro calls, and the name for which a macro is an alias.
func referFromMacros(f *facts.File, b *facts.Builder) {
	rules := lex.Rules{Comment: lex.SlashComment, Literal: func(text string) int {
		if text[0] == '#' {
			return 0 // in a body it pastes or quotes
		}
		return literal(text)
	}}
	for _, m := range f.Marks {
		if m.Kind != markMacro {
			continue
		}
		tokens := rules.Cut(m.Value)
		for i, t := range tokens {
			called := tokens.At(i+1).Text == "("
			qualified := spec.Words(". > : #").Has(tokens.At(i - 1).Text)
			if !t.IsWord() || t.Text[0] <= '9' || qualified || slices.Contains(m.Args, t.Text) {
				continue
			}
			site := facts.Site{Line: m.Line + strings.Count(m.Value[:t.Start], "\n"), Enclosing: m.Enclosing}
			if called {
				callee := b.Add(facts.Node{Op: facts.OpName, Name: t.Text, Want: facts.WantCallable})
				b.Refer(b.Add(facts.Node{Op: facts.OpCall, Base: callee, N: facts.ManyArgs}), site)
			} else if len(tokens) == 1 {
				b.Refer(b.Add(facts.Node{Op: facts.OpName, Name: t.Text}), site)
			}
		}
	}
	f.Marks = slices.DeleteFunc(f.Marks, func(m facts.Mark) bool { return m.Kind == markMacro })
}
