package briefing

import (
	"slices"

	"coldstart/cmd/internal/ops"
	"coldstart/gitint"
	"coldstart/gitint/safefile"
	"coldstart/nav"
	"coldstart/notes"
)

// largestOutlined is the size of the largest file in which a symbol's lines are sought.
const largestOutlined = 1 << 20

// Overlap reports whether two lists of ranges, each a first and a last line, share a line.
func Overlap(some, others [][2]int) bool {
	return slices.ContainsFunc(some, func(a [2]int) bool {
		return slices.ContainsFunc(others, func(b [2]int) bool { return a[0] <= b[1] && b[0] <= a[1] })
	})
}

// symbolLines finds where the symbols of claims stand now. It parses a file once, and only when asked about a symbol in it.
type symbolLines struct {
	nb       *ops.Notebook
	outlines map[string][]notes.Symbol
}

func newSymbolLines(nb *ops.Notebook) *symbolLines {
	return &symbolLines{nb, map[string][]notes.Symbol{}}
}

// of gives the lines of the claims' symbols in a file. It is nil if any of them is about all of it, or cannot be found.
func (s *symbolLines) of(path string, claims []notes.Claim) (lines [][2]int) {
	for _, c := range claims {
		if len(c.Symbols) == 0 {
			return nil
		}
		for _, name := range c.Symbols {
			if i := slices.IndexFunc(c.Now, func(m notes.Move) bool { return m.Was == name && m.Path == path }); i >= 0 {
				name = c.Now[i].Symbol
			}
			before := len(lines)
			for _, symbol := range s.outline(path) {
				if nav.SymbolMeans(name, symbol.Name) {
					lines = append(lines, symbol.Lines)
				}
			}
			if len(lines) == before {
				return nil
			}
		}
	}
	return lines
}

func (s *symbolLines) outline(path string) []notes.Symbol {
	if _, known := s.outlines[path]; !known {
		// A file that cannot be read or parsed has no symbols, and its notes are then about all of it.
		content, _ := safefile.ReadBelow(s.nb.Workspace.Repo.Root, path, largestOutlined)
		outline, _ := s.nb.Code.Outline(path, gitint.Text(content))
		s.outlines[path] = outline.Symbols
	}
	return s.outlines[path]
}
