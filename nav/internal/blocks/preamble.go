package blocks

import (
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
)

func (s *Source) markPreamble() {
	header := Lines{1, 0}
	for header.Last < s.LineCount() && s.kinds[header.Last+1] == commentLine {
		header.Last++
	}
	if text := strings.ToLower(s.textOf(header)); strings.Contains(text, "copyright") || strings.Contains(text, "licen") {
		s.mark(header)
	}
	for i := range s.Facts.Imports {
		if line := s.Facts.Imports[i].Line; line >= 1 && line <= s.LineCount() && isImport(s.Line(line)) {
			s.mark(s.listFrom(line))
		}
	}
	for line := 1; line <= s.LineCount(); line++ {
		if s.kinds[line] == codeLine && beginsNameList(s.Line(line)) {
			s.mark(s.listFrom(line))
		}
	}
}

// isImport tells a statement that only imports from code that loads a module as it runs.
func isImport(line string) bool {
	return !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "\t")
}

func beginsNameList(line string) bool {
	for _, start := range [...]string{"import ", "from ", "export {", "export type {", "export *", "__all__", "package ", "pub use "} {
		if strings.HasPrefix(line, start) {
			return true
		}
	}
	return false
}

// listFrom gives a line, and the names in the bracket that it leaves open. That bracket may hold code instead:
// the body of a Rust mod or a Scala package, or what is passed to a module that was just required.
func (s *Source) listFrom(first int) Lines {
	list := s.bracketFrom(first)
	inside := Lines{first + 1, list.Last}
	if isEmpty(inside) {
		return list
	}
	isDeclared := func(symbol facts.Symbol) bool { return inside.has(symbol.Line) }
	if slices.ContainsFunc(inside.Numbers(), s.isStatement) || slices.ContainsFunc(s.Facts.Symbols, isDeclared) {
		return Lines{first, first}
	}
	return list
}

// isStatement reports whether a line calls, assigns or sets a key.
func (s *Source) isStatement(number int) bool {
	code, _, _ := strings.Cut(s.Line(number), " #")
	code, _, _ = strings.Cut(code, " //")
	return s.kinds[number] == codeLine && (strings.ContainsAny(code, "(=") || strings.Contains(code, ": "))
}

// bracketFrom gives a line, and those up to the end of the bracket that it leaves open.
func (s *Source) bracketFrom(first int) Lines {
	const longest = 500
	open := 0
	for last := first; last <= min(first+longest, s.LineCount()); last++ {
		for _, c := range []byte(s.Line(last)) {
			switch c {
			case '(', '[', '{':
				open++
			case ')', ']', '}':
				open--
			}
		}
		if open <= 0 {
			return Lines{first, last}
		}
	}
	return Lines{first, first}
}

func (s *Source) mark(preamble Lines) {
	if s.Class == class.Prose {
		return
	}
	for line := preamble.First; line <= preamble.Last; line++ {
		if s.kinds[line] != blankLine {
			s.kinds[line] = preambleLine
		}
	}
}
