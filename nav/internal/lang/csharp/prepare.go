package csharp

import (
	"strings"

	"coldstart/nav/internal/lang/respell"
)

// Syntax newer than the grammar.
var rules = [...]respell.Rule{
	{Hint: "allows ref struct", Pattern: `(allows ref struct)`, With: "notnull"},
	{Hint: "?.", Pattern: conditionalTarget, Within: `(\?)`},
	{Hint: "?[", Pattern: conditionalTarget, Within: `(\?)`},
	{Hint: "[]", Pattern: `(?:[=(,:]|=>|\?\?| \? |\breturn|^) *(\[\])`, With: "__"},
	{Hint: "=>", Pattern: `(?:[=(,] *|^\s*)(\([\w, ]+\)) *=>`, Within: `\b(out|ref|in) \w+[,)]`},
	{Hint: "operator ", Pattern: `\boperator (?:checked )?(?:[-+*/%&|^]|<<|>>>?)(=) *\(`},
}

// conditionalTarget is the `?.Name` of `user?.Name = x`.
const conditionalTarget = `[\w)\]]((?:\??\.\w+|\??\[[^\]]*\]|\([^()]*\))+) *(?:[-+*/%&|^]|\?\?|<<|>>)?=[^=>]`

// respellExtensions makes a class named _ of each extension block, with the receiver as its parameter.
func respellExtensions(s *respell.Source) {
	if !strings.Contains(s.Code, "extension") {
		return
	}
	const header = `(?m)^[ \t]*(extension)(?:<[\w, ]+>)? ?\((.*)\)(?:\s+where [^{;]*)?\s*\{`
	for _, groups := range respell.Regexp(header).FindAllStringSubmatchIndex(s.Code, -1) {
		from, to := groups[2], groups[5]
		respelled := "class _" + s.Code[groups[3]:to]
		if !respell.Regexp(`[\w>\]?)] +@?\w+$`).MatchString(s.Code[groups[4]:to]) {
			respelled += " _" // the receiver of static members needs no name
		}
		s.Put(from, to, respelled)
	}
}

// addBodies writes {} for the semicolon of `class A;`, which would otherwise take the next type's body.
func addBodies(s *respell.Source) {
	const (
		bodiless = `^[ \t]*(?:\[.*\] *)?(?:[a-z]+ )*?((?:record )?(?:class|struct|interface)) (\w+)(?:\s*[<(:][^{};]*)?;`
		spare    = `^[ \t]|\b(?:public|internal|sealed|abstract) | :|, `
	)
	for at, line := range s.Lines() {
		if !declaresType(line) {
			continue
		}
		end := at + strings.IndexAny(s.Code[at:], "{;") + 1
		if end == at || s.Code[end-1] != ';' {
			continue
		}
		header := s.Code[at : end-1]
		groups := respell.Regexp(bodiless).FindStringSubmatchIndex(s.Code[at:end])
		if groups == nil || strings.HasPrefix(header[groups[2]:], "record") {
			continue
		}
		// The second brace needs room on the last line.
		last := strings.LastIndexByte(header, '\n') + 1
		if room := respell.Regexp(spare).FindStringIndex(header[last:]); room != nil {
			kept := strings.Trim(header[last+room[0]:last+room[1]], " \tabcdefghijklmnopqrstuvwxyz")
			padding := strings.Repeat(" ", room[1]-room[0]-len(kept)-1)
			s.Put(at+last+room[0], end, kept+padding+header[last+room[1]:]+"{}")
		} else if last == 0 {
			s.Put(at+groups[2], end, "enum "+header[groups[4]:groups[5]]) // finish restores the kind
			s.Put(end-len("{}"), end, "{}")
		}
	}
}

func declaresType(line string) bool {
	return strings.Contains(line, "class ") || strings.Contains(line, "struct ") || strings.Contains(line, "interface ")
}

// respellBranches keeps `a ? [b] : c` from being read as `a?[b]`.
func respellBranches(s *respell.Source) {
	if !strings.Contains(s.Code, "? [") {
		return
	}
	for _, found := range respell.Regexp(`\s\? \[[^\]]`).FindAllStringIndex(s.Code, -1) {
		open := found[0] + len(" ? ")
		if end := s.Closing(open); end > open {
			s.Text[open], s.Text[end-1] = '(', ')'
		}
	}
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
	respellExtensions(s)
	respellBranches(s)
	addBodies(s)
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
