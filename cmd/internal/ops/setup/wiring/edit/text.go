// Package edit changes other people's files as little as it can: every byte
// that is not ours keeps its place, and removing an addition gives the old text
// back. It works on strings and knows nothing of coldstart's wiring.
package edit

import (
	"errors"
	"slices"
	"strings"

	"coldstart/gitint"
)

// Lines is a text file split so that String gives the same bytes back.
type Lines struct {
	bom   string
	eol   string   // for lines that we add
	lines []string // each with its line ending, which the last may lack
}

// Split reads a text as lines.
func Split(text string) *Lines {
	mark, body := gitint.CutBOM(text)
	return &Lines{bom: mark, eol: lineEnding(body), lines: slices.Collect(strings.Lines(body))}
}

// lineEnding is the ending of the first line.
func lineEnding(text string) string {
	if i := strings.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Plain is text without a byte order mark and with LF line endings.
func Plain(text string) string { return string(gitint.Text([]byte(text))) }

func (l *Lines) String() string { return l.bom + strings.Join(l.lines, "") }

// Len is the number of lines.
func (l *Lines) Len() int { return len(l.lines) }

// At is line i without the space around it.
func (l *Lines) At(i int) string { return strings.TrimSpace(l.lines[i]) }

// Index is the first line from start on that reads want, or -1.
func (l *Lines) Index(want string, start int) int {
	for i := start; i < len(l.lines); i++ {
		if l.At(i) == want {
			return i
		}
	}
	return -1
}

// Replace puts the lines of text, which may be empty, in place of lines
// [from, to). A file that lacked a final newline still lacks one afterwards,
// which is what lets a removal undo an append.
func (l *Lines) Replace(from, to int, text string) {
	last := len(l.lines) - 1
	unterminated := last >= 0 && !strings.HasSuffix(l.lines[last], "\n")
	if unterminated {
		l.lines[last] += l.eol
	}
	var added []string
	for line := range strings.Lines(text) {
		added = append(added, strings.TrimSuffix(line, "\n")+l.eol)
	}
	l.lines = slices.Replace(l.lines, from, to, added...)
	last = len(l.lines) - 1
	if unterminated && last >= 0 {
		l.lines[last] = strings.TrimSuffix(strings.TrimSuffix(l.lines[last], "\n"), "\r")
	}
}

// Append adds lines at the end.
func (l *Lines) Append(text string) { l.Replace(l.Len(), l.Len(), text) }

// AppendParagraph adds lines at the end, after a blank line.
func (l *Lines) AppendParagraph(text string) {
	if l.Len() > 0 {
		text = "\n" + text
	}
	l.Append(text)
}

// DeleteParagraph removes lines [from, to) and the blank line before them,
// unless that line still has two paragraphs to separate.
func (l *Lines) DeleteParagraph(from, to int) {
	if from > 0 && l.At(from-1) == "" && (to == l.Len() || l.At(to) == "") {
		from--
	}
	l.Replace(from, to, "")
}

// DeleteAll removes every line that reads one of the given texts.
func (l *Lines) DeleteAll(texts ...string) {
	for i := l.Len() - 1; i >= 0; i-- {
		if slices.Contains(texts, l.At(i)) {
			l.Replace(i, i+1, "")
		}
	}
}

// Block is a run of lines between two marker lines.
type Block struct {
	Start, End string
	Markdown   bool // markers quoted in a code block do not count
}

// Find gives the block's lines, markers included; from is -1 when there is none.
func (b Block) Find(l *Lines) (from, to int, err error) {
	index := l.Index
	if b.Markdown {
		index = l.IndexInMarkdown
	}
	from = index(b.Start, 0)
	if from < 0 {
		return -1, -1, nil
	}
	end := l.Index(b.End, from)
	if again := l.Index(b.Start, from+1); end < 0 || (again >= 0 && again < end) {
		return -1, -1, errors.New(b.Start + " has no matching " + b.End)
	}
	return from, end + 1, nil
}

// Wrap puts the markers around body.
func (b Block) Wrap(body string) string {
	return b.Start + "\n" + strings.TrimSuffix(body, "\n") + "\n" + b.End + "\n"
}

// Set gives the block this body, where it stands or else in a new last paragraph.
func (b Block) Set(text, body string) (string, error) {
	l := Split(text)
	from, to, err := b.Find(l)
	if err != nil {
		return text, err
	}
	if from >= 0 {
		l.Replace(from, to, b.Wrap(body))
		return l.String(), nil
	}
	l.AppendParagraph(b.Wrap(body))
	from, _, _ = b.Find(l)
	if from < 0 {
		return text, errors.New("it ends inside a code block")
	}
	return l.String(), nil
}

// Remove takes out every copy of the block.
func (b Block) Remove(text string) (string, error) {
	l := Split(text)
	for {
		from, to, err := b.Find(l)
		if err != nil || from < 0 {
			return l.String(), err
		}
		l.DeleteParagraph(from, to)
	}
}
