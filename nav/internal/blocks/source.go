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
