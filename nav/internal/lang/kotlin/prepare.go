package kotlin

import (
	"strings"

	"coldstart/nav/internal/lang/respell"
)

var rules = [...]respell.Rule{
	// f<T>(x) and f<T> { } are read as comparisons.
	{Hint: ">(", Pattern: `\b[a-z]\w*(<[\w.]+>)\([^)]`},
	{Hint: ">(", Pattern: `\b[a-z]\w*(<[\w.]+>)\($`},
	{Hint: "> {", Pattern: `\b[a-z]\w*(<[\w.]+>) \{`},
	// The last member of a type must end before the brace does.
	{Hint: " }", Pattern: `\b(?:class|object|interface)\b[^{]*\{ *(?:\w+ )*(?:fun|val|var) .*[^; ]( )\}$`, With: ";"},
	// These names are taken for keywords at the start of a statement.
	{Hint: " in", Pattern: `^\s*(i)n[\d_]`, With: "_"},
	{Hint: "open", Pattern: `(?:^|\{)\s*(o)pen(?: =|\()`, With: "_"},
	{Hint: "set = ", Pattern: `^\s*(s)et = `, With: "_"},
	// Only the stand-in for annotations may be left out of signatures.
	{Hint: standIn + " ", Pattern: `\b(final) (?:[a-z]+ )*(?:fun|val|var|class) `, With: "open"},
	// Newer than the grammar.
	{Hint: "context(", Pattern: `(?m)^\s*(context\([^()]*\))\s+(?:@?\w+\s+)*(?:fun|val|var|class) `, Multiline: true},
	{Hint: "field", Pattern: `\bval \w+: [^=\n{]*[\w>?]\s+(field(?:: [^=\n]*)?)(?: ?=|\n)`, Multiline: true},
	{Hint: "@all:", Pattern: `(@all:)\w`, With: "@aa @"},
	{Hint: "val [", Pattern: `\bval (\[)[\w, ]+\] =`, With: "("},
	{Hint: "val [", Pattern: `\bval \[[\w, ]+(\]) =`, With: ")"},
	{Hint: "(val ", Pattern: `^\s*(\(val [\w, ]+\)) =`, Within: `(val) `},
	{Hint: "(val ", Pattern: `^\s*(\(val) [\w, ]+\) =`, With: "val("},
	{Hint: `$$"`, Pattern: `(\$\$+)"`},
	// A guard becomes a second condition, which the query knows by its sign.
	{Hint: " if ", Pattern: `^\s*((?:!?i[sn] )?[\w.<>*?]+ if )[^{]* ->`, Within: `( if )`, With: ", + "},
	{Hint: "else if ", Pattern: `^\s*(else if )[^{]* ->`},
}

func prepare(source string) string {
	s := respell.New(source)
	for at, line := range s.Lines() {
		at += len(line) - len(strings.TrimLeft(line, " \t"))
		if strings.HasPrefix(s.Code[at:], "@") && s.Text[at] == '@' {
			respellAnnotations(s, at)
		}
	}
	return s.Apply(rules[:])
}

// standIn is a modifier that code seldom writes. The query keeps it out of signatures.
const standIn = "final"

// respellAnnotations makes one modifier of those before a type or a top-level declaration,
// which the grammar often takes for an annotated expression.
func respellAnnotations(s *respell.Source, from int) {
	to, first := from, 0
	for {
		name := respell.Regexp(`^\s*@[\w.]+`).FindString(s.Code[to:])
		if name == "" {
			break
		}
		to += len(name)
		if strings.HasPrefix(s.Code[to:], "(") {
			to = s.Closing(to)
		}
		if first == 0 {
			first = len(name)
		}
	}
	const declaration = `^\s+((?:[a-z]+ )*?)(class|object|interface|typealias|val|var|fun|constructor)\b`
	next := respell.Regexp(declaration).FindStringSubmatchIndex(s.Code[to:])
	if next == nil || first < len(standIn) {
		return
	}
	switch before := s.Code[:from]; s.Code[to+next[4] : to+next[5]] {
	case "constructor":
		before = strings.TrimRight(before, " \t\n")
		if respell.Regexp(`\bclass \w+(?:<.*>)?$`).MatchString(before[strings.LastIndexByte(before, '\n')+1:]) {
			s.Put(from+first, to+next[4], "") // all but one bare annotation would end the class
		}
	case "val", "var", "fun":
		if before == "" || strings.HasSuffix(before, "\n") {
			s.Put(from, to, standIn)
		}
	default:
		s.Put(from, to, standIn)
	}
}
