package exact

import (
	"cmp"
	"slices"
	"strings"

	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

const (
	mostMessages   = 6
	longestMessage = 400
	// printersPerMessage is how many files are read for each message: those that hold most of its words.
	printersPerMessage = 4
	// A string has made a message only if it gives at least this many words and letters of it.
	fewestWords   = 3
	fewestLetters = 12
)

// findMessages finds the files with a string that could have printed a line of the query.
func (s *Search) findMessages() {
	lines := strings.Split(s.query.Text, "\n")
	for _, line := range lines {
		line = strings.Join(strings.Fields(line), " ")
		isMessage := len(lines) == 1 || soundsLikeError(line)
		if isMessage && strings.Count(line, " ") >= fewestWords-1 && !slices.Contains(s.messages, line) {
			s.messages = append(s.messages, line[:min(len(line), longestMessage)])
		}
	}
	s.messages = s.messages[max(0, len(s.messages)-mostMessages):] // A trace ends with what matters.
	for _, message := range s.messages {
		if !soundsLikeError(message) {
			continue // The best files are looked into anyway.
		}
		for _, file := range s.holdersOfMost(message) {
			if !slices.Contains(s.printers, file) && len(s.MessageLines(file)) > 0 {
				s.printers = append(s.printers, file)
			}
		}
	}
}

func soundsLikeError(line string) bool {
	lower := strings.ToLower(line)
	for _, word := range [...]string{
		"error", "exception", "warn", "panic", "fatal", "fail", "invalid", "cannot", "could not", "unable", "unknown", "unexpected",
	} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	return false
}

// holdersOfMost gives the few files that hold the most of a message's words, and of those the shortest.
func (s *Search) holdersOfMost(message string) []int {
	scores, indexed := make([]float32, s.files.Len()), rank.Indexed(s.files)
	for _, term := range slices.Compact(slices.Sorted(slices.Values(terms.Of(message)))) {
		files := s.finder.With([][]string{{term}}, rank.In(s.files, segment.Text))
		if len(files) > max(indexed/4, 50) {
			continue
		}
		rarity := rank.IDF(len(files), indexed)
		for _, file := range files {
			scores[file] += rarity * s.classWeight(file)
		}
	}
	rows := s.files.Rows()
	bestFirst := func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(rows[a].TextLength, rows[b].TextLength), a-b)
	}
	var best []int
	for file, score := range scores {
		if score == 0 {
			continue
		}
		if at, _ := slices.BinarySearchFunc(best, file, bestFirst); at < printersPerMessage && s.accept(file) {
			best = slices.Insert(best[:min(len(best), printersPerMessage-1)], at, file)
		}
	}
	return best
}

// Printers gives the files that are known to hold a message's string.
func (s *Search) Printers() []int { return s.printers }

// MessageLines gives the lines of a file with a string that could have printed a message. It is safe for concurrent use.
func (s *Search) MessageLines(file int) (numbers []int) {
	if len(s.messages) == 0 {
		return nil
	}
	for number, line := range linesOf(s.Text(file)) {
		if s.formatIn(line) != "" {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// formatIn gives the first string of a line that could have printed a message, or "".
func (s *Search) formatIn(line string) string {
	for len(line) > fewestLetters {
		open := 0
		for open < len(line) && line[open] != '"' && line[open] != '\'' && line[open] != '`' {
			open++
		}
		if open == len(line) {
			break
		}
		format, rest := cutString(line[open+1:], line[open])
		if slices.ContainsFunc(s.messages, func(message string) bool { return couldPrint(format, message) }) {
			return format
		}
		line = rest
	}
	return ""
}

// cutString splits the rest of a line at the quote that ends a string.
func cutString(line string, quote byte) (inside, rest string) {
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case quote:
			return line[:i], line[i+1:]
		}
	}
	return line, ""
}

// couldPrint reports whether a message holds all the fixed parts of a format, in order.
func couldPrint(format, message string) bool {
	if len(format) < fewestLetters {
		return false
	}
	words, letters := 0, 0
	for format != "" {
		var fixed string
		fixed, format = cutPlaceholder(format)
		fixed = strings.Trim(fixed, " \n.,:;!?'\"`()[]")
		_, after, found := strings.Cut(message, fixed)
		if !found {
			return false
		}
		message, words, letters = after, words+len(strings.Fields(fixed)), letters+len(fixed)
	}
	return words >= fewestWords && letters >= fewestLetters
}

// cutPlaceholder splits a format at its first placeholder or escape: %5.2f, %(name)s, {0}, ${name}, #{name}, $name, \(name), \n.
func cutPlaceholder(format string) (fixed, rest string) {
	start := strings.IndexAny(format, "%{$\\")
	if start < 0 {
		return format, ""
	}
	fixed, rest = strings.TrimSuffix(format[:start], "#"), format[start+1:]
	after := func(closing string) string {
		_, after, _ := strings.Cut(rest, closing)
		return after
	}
	switch {
	case format[start] == '{', strings.HasPrefix(rest, "{"):
		return fixed, after("}")
	case format[start] == '$':
		return fixed, strings.TrimLeftFunc(rest, terms.IsNameRune)
	case strings.HasPrefix(rest, "(") && format[start] == '\\':
		return fixed, after(")")
	case strings.HasPrefix(rest, "("):
		rest = after(")")
	}
	if format[start] == '%' {
		rest = strings.TrimLeft(rest, "0123456789.+-#*$l")
	}
	return fixed, rest[min(1, len(rest)):]
}
