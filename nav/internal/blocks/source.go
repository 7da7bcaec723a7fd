package blocks

import (
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
)

// Source is a file that has been read and cut into blocks.
type Source struct {
	*File
	Facts *facts.File
	Place int // among the files

	text       string
	lineStarts []int32    // of each line, and then the text's end
	kinds      []lineKind // by line number
	exact      []Exact
	hits       []hit
	blocks     []*Block
}

// lineKind says what a line is for.
type lineKind uint8

const (
	codeLine lineKind = iota
	blankLine
	commentLine
	// preambleLine is an import, a licence or a list of exports. It counts for nothing, and is in no block.
	preambleLine
)

func readSource(place int, file *File, m *matcher) *Source {
	s := &Source{File: file, Place: place}
	s.text, s.Facts, s.exact = file.Read()
	s.lineStarts = make([]int32, 1, strings.Count(s.text, "\n")+2)
	for line := range strings.Lines(s.text) {
		s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+int32(len(line)))
	}
	s.classifyLines()
	s.hits = m.hits(s.text, s.lineStarts)
	s.cut()
	return s
}

// LineCount is the number of the last line.
func (s *Source) LineCount() int { return len(s.lineStarts) - 1 }

// Line gives a line without its end.
func (s *Source) Line(number int) string {
	return strings.TrimSuffix(s.text[s.lineStarts[number-1]:s.lineStarts[number]], "\n")
}

// FirstMatch gives the column of the first term of the query in a line, or 0.
func (s *Source) FirstMatch(number int) int {
	i, found := slices.BinarySearchFunc(s.hits, number, func(h hit, number int) int { return int(h.line) - number })
	if !found {
		return 0
	}
	return int(s.hits[i].at - s.lineStarts[number-1])
}

// CommentAbove gives the lines of the comment that ends just above a line, which may be none.
func (s *Source) CommentAbove(line int) Lines {
	comment := Lines{line, line - 1}
	// In Python, what ends there is more likely the docstring of a class.
	for comment.First > 1 && line <= s.LineCount() && s.kinds[comment.First-1] == commentLine && s.Facts.Language != "python" {
		comment.First--
	}
	return comment
}

func (s *Source) textOf(lines Lines) string {
	return s.text[s.lineStarts[lines.First-1]:s.lineStarts[lines.Last]]
}

// classifyLines goes by how lines begin, which is right often enough for a weight.
func (s *Source) classifyLines() {
	s.kinds = make([]lineKind, s.LineCount()+1)
	hasDocstrings := strings.Contains(s.text, `"""`) && s.Facts.Language == "python"
	closing := "" // what ends the comment that a line lies in
	for number := 1; number <= s.LineCount(); number++ {
		line := strings.TrimSpace(s.Line(number))
		switch {
		case line == "":
			s.kinds[number] = blankLine
		case s.Class == class.Prose:
		case closing != "":
			s.kinds[number] = commentLine
			if strings.Contains(line, closing) {
				closing = ""
			}
		case strings.HasPrefix(line, "/*"):
			s.kinds[number], closing = commentLine, unclosed(line[2:], "*/")
		case hasDocstrings && strings.Count(line, `"""`)%2 == 1:
			s.kinds[number], closing = commentLine, `"""`
		case beginsComment(line):
			s.kinds[number] = commentLine
		}
	}
	s.markPreamble()
}

func unclosed(line, closing string) string {
	if strings.Contains(line, closing) {
		return ""
	}
	return closing
}

func beginsComment(line string) bool {
	return line == "#" || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "-- ")
}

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

// listFrom gives a line, and those up to the end of the bracket that it leaves open.
func (s *Source) listFrom(first int) Lines {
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
		s.kinds[line] = preambleLine
	}
}
