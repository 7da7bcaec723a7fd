package blocks

import (
	"slices"
	"strings"
)

// endOfStatements gives the line at which a window should end, so that it cuts no short statement that a match begins:
// an if without its else cannot be edited.
func (s *Source) endOfStatements(window Lines, limit int, matches []weighedLine) int {
	const mostAdded = 8
	end := window.Last
	for _, match := range window.among(matches) {
		if last := s.endOfStatement(match.Number, min(limit, window.Last+mostAdded+1)); last <= window.Last+mostAdded {
			end = max(end, last)
		}
	}
	return end
}

// endOfStatement gives the last line, up to a limit, that is indented below a first one or continues it.
func (s *Source) endOfStatement(first, limit int) int {
	depth := func(number int) int { return len(s.Line(number)) - len(strings.TrimLeft(s.Line(number), " \t")) }
	last := first
	for number := first + 1; number <= limit; number++ {
		if s.kinds[number] == blankLine {
			continue
		}
		if depth(number) < depth(first) || depth(number) == depth(first) && !continuesStatement(s.Line(number)) {
			break
		}
		last = number
	}
	return last
}

func continuesStatement(line string) bool {
	line = strings.TrimSpace(line)
	word, _, _ := strings.Cut(strings.TrimSuffix(line, ":"), " ")
	return strings.ContainsAny(line[:1], "{})]") ||
		slices.Contains([]string{"else", "elif", "elsif", "catch", "except", "rescue", "finally", "end"}, word)
}
