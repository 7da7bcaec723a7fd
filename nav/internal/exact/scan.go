package exact

import (
	"iter"
	"slices"
	"strings"

	"coldstart/gitint/cache"
	"coldstart/gitint/parallel"
	"coldstart/nav/internal/terms"
)

// scan reads the files on all cores. Other cases count too, except of a declared name.
func (s *Search) scan(files []int, literal *Literal, wholeWords bool) ([]FileLines, error) {
	found := make([]FileLines, len(files))
	lower := lowerASCII(literal.Text)
	err := parallel.Each(len(files), func(i int) error {
		var text string
		if len(files) <= mostFilesInSentence {
			text = s.Text(files[i])
		} else {
			text = cache.View(s.files.Text(files[i])) // too many to keep
		}
		searched, sought := text, literal.Text
		if !literal.Declared {
			searched, sought = lowerASCII(text), lower
		}
		found[i].File = files[i]
		number, counted := 1, 0
		for at := range occurrences(searched, sought) {
			end := at + len(sought)
			if literal.Declared && !terms.IsWholeName(text, at, end) || wholeWords && !terms.IsWholeWords(text, at, end) {
				continue
			}
			number, counted = number+strings.Count(text[counted:at], "\n"), at
			if n := len(found[i].Lines); n == 0 || found[i].Lines[n-1].Number != number {
				found[i].Lines = append(found[i].Lines, lineAt(text, at, number, literal.Text))
			}
		}
		return nil
	})
	return slices.DeleteFunc(found, func(file FileLines) bool { return len(file.Lines) == 0 }), err
}

func lineAt(text string, at, number int, literal string) Line {
	start := strings.LastIndexByte(text[:at], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	return Line{Number: number, Column: at - start, Text: strings.Clone(line), OtherCase: !strings.Contains(line, literal)}
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c | 0x20
		}
	}
	return cache.View(lower)
}

func occurrences(text, sought string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; at < len(text); at++ {
			next := strings.Index(text[at:], sought)
			if next < 0 || !yield(at+next) {
				return
			}
			at += next
		}
	}
}

func indexOfWord(line, word string) int {
	for at := range occurrences(line, word) {
		if terms.IsWholeName(line, at, at+len(word)) {
			return at
		}
	}
	return -1
}

// linesOf yields the lines of a text with their numbers.
func linesOf(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if !yield(number, line) {
				return
			}
		}
	}
}
