package csharp

import (
	"strings"

	"coldstart/nav/internal/lang/respell"
)

// Syntax newer than the grammar.
var rules = [...]respell.Rule{
	{Hint: "allows ref struct", Pattern: `(allows ref struct)`, With: "notnull"},
}

// conditional is an open #if.
type conditional struct {
	start   int  // of its current branch
	whole   bool // it began between declarations or statements, and each branch so far ends between them
	dropped bool // the current branch is blanked
}

// prepare blanks #if and the like, which the grammar knows only between declarations and statements.
// Branches that can follow each other all stay; of the others, only the first does.
func prepare(source string) string {
	s := respell.New(source)
	var open []conditional
	between := true // the code so far ends between declarations or statements
	for at, line := range s.Lines() {
		directive, ok := strings.CutPrefix(strings.TrimSpace(line), "#")
		if !ok {
			if directive != "" {
				between = strings.ContainsAny(directive[len(directive)-1:], ";{}")
			}
			continue
		}
		directive = strings.TrimSpace(directive)
		s.Put(at, at+len(line), "")
		switch last := len(open) - 1; {
		case strings.HasPrefix(directive, "if"):
			open = append(open, conditional{start: at, whole: between})
		case last < 0:
		case strings.HasPrefix(directive, "el"), strings.HasPrefix(directive, "endif"):
			c, branch := open[last], s.Code[open[last].start:at]
			if c.dropped {
				s.Put(c.start, at, "")
			}
			c.whole = c.whole && between && strings.Count(branch, "{") == strings.Count(branch, "}")
			open[last] = conditional{start: at, whole: c.whole, dropped: !c.whole}
			if strings.HasPrefix(directive, "endif") {
				open = open[:last]
			}
		}
	}
	return s.Apply(rules[:])
}
