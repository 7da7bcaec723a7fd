package php

import (
	"regexp"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// PHP cannot write the type of an element, so code says it in comments.
var typeTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@(?:return|var) +\??(?:[\w\\]+<(?:[\w|-]+, *)?(?P<element>[\w\\]+)>|` +
		`(?:[\w\\]+\|)?(?P<array>[\w\\]+)\[\]|(?P<plain>[\w\\$]+)(?:\|null)?(?:\s|$))`)
})

// typeFromComments gives a method or a property the type in its doc comment: that of a collection always, and
// another if none is declared.
func typeFromComments(source string, f *facts.File, b *facts.Builder) {
	if !strings.Contains(source, "@return") && !strings.Contains(source, "@var") {
		return
	}
	lines := strings.Split(source, "\n")
	for i := range f.Symbols {
		s := &f.Symbols[i]
		if !spec.Words("function method field").Has(s.Kind) {
			continue
		}
		groups := typeTag().FindStringSubmatch(commentAbove(lines, s.StartLine))
		if groups == nil {
			continue
		}
		element, plain := classNamed(f, b, groups[1]+groups[2], s.Parent), classNamed(f, b, groups[3], s.Parent)
		switch {
		case element != 0 && isCollection(groups[0]):
			s.Type = b.Add(facts.Node{Op: facts.OpList, Base: element})
		case plain != 0 && (s.Type == 0 || s.Is(facts.Inferred)):
			s.Type, s.Flags = plain, s.Flags&^facts.Inferred
		}
	}
}

func isCollection(tag string) bool {
	generic, _, ok := strings.Cut(tag, "<")
	name := lastName(generic[strings.LastIndexAny(generic, " ?")+1:])
	return !ok || spec.Words("array list iterable Iterator Generator Traversable").Has(name) ||
		strings.HasSuffix(name, "Collection")
}

// commentAbove is the block comment that ends just before a line.
func commentAbove(lines []string, line int) string {
	end := min(line-1, len(lines))
	if end < 1 || !strings.HasSuffix(strings.TrimSpace(lines[end-1]), "*/") {
		return ""
	}
	start := end - 1
	for start > 0 && !strings.Contains(lines[start], "/*") {
		start--
	}
	return strings.Join(lines[start:end], "\n")
}

// classNamed is the class that a name means inside a type, or 0 for a built-in type.
func classNamed(f *facts.File, b *facts.Builder, name string, inside int) facts.Expr {
	switch {
	case spec.Words("self static $this").Has(name) && inside >= 0:
		return b.Add(facts.Node{Op: facts.OpSelf, N: inside})
	case strings.ToLower(name) == name:
		return 0
	case strings.HasPrefix(name, `\`):
		return qualified(b, name)
	}
	for i := range f.Imports {
		if f.Imports[i].Local == name {
			return b.Add(facts.Node{Op: facts.OpImport, N: i, Want: facts.WantType})
		}
	}
	return b.Add(facts.Node{Op: facts.OpName, Name: dotted(name), N: inside + 1, Want: facts.WantType})
}

// qualified is the class of a full name.
func qualified(b *facts.Builder, full string) facts.Expr {
	e := b.Add(facts.Node{Op: facts.OpName, Name: facts.Root})
	for name := range strings.SplitSeq(dotted(full), ".") {
		e = b.Add(facts.Node{Op: facts.OpMember, Base: e, Name: name, Want: facts.WantType})
	}
	return e
}
