package exact

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"coldstart/gitint/cache"
	"coldstart/gitint/parallel"
	"coldstart/nav/internal/terms"
)

// scan reads the files on all cores. Other cases count too, except of a declared name.
func (s *Search) scan(files []int, literal *Literal, wholeWords bool) ([]FileLines, error) {
	found := make([]FileLines, len(files))
	find := occurrencesInAnyCase
	if literal.Declared {
		find = occurrences
	}
	err := parallel.Each(len(files), func(i int) error {
		var text string
		if len(files) <= mostFilesInSentence {
			text = s.Text(files[i])
		} else {
			text = cache.View(s.files.Text(files[i])) // too many to keep
		}
		found[i].File = files[i]
		number, counted := 1, 0
		for at := range find(text, literal.Text) {
			end := at + len(literal.Text)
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

// occurrencesInAnyCase looks for the rarest byte of what is sought, in both its cases, and so copies no text.
func occurrencesInAnyCase(text, sought string) iter.Seq[int] {
	const commonestLast = "zqjxkvbwygpfmucdlhrsnioate_. "
	if sought == "" {
		return occurrences(text, sought)
	}
	rarest := 0
	commonness := func(i int) int {
		if sought[i] >= utf8.RuneSelf { // its other case has other bytes
			return len(commonestLast)
		}
		return strings.IndexRune(commonestLast, unicode.ToLower(rune(sought[i])))
	}
	for i := range len(sought) {
		if commonness(i) < commonness(rarest) {
			rarest = i
		}
	}
	anchors := []string{sought[rarest : rarest+1]}
	if sought[rarest] < utf8.RuneSelf {
		anchors = slices.Compact([]string{strings.ToLower(anchors[0]), strings.ToUpper(anchors[0])})
	}
	var starts []int
	for _, anchor := range anchors {
		for at := range occurrences(text, anchor) {
			start := at - rarest
			if start >= 0 && start+len(sought) <= len(text) && strings.EqualFold(text[start:start+len(sought)], sought) {
				starts = append(starts, start)
			}
		}
	}
	slices.Sort(starts)
	return slices.Values(starts)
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
