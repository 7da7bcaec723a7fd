package evidence

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

const (
	contextLines = 2
	// maxDiffLines bounds the lines that differ in the middle of two versions; the diff's cost grows with their square.
	maxDiffLines = 20000
)

// A line is a line of a file with its number.
type line struct {
	number int
	text   string
}

func splitLines(text []byte) []line {
	var lines []line
	for text := range strings.Lines(string(text)) {
		lines = append(lines, line{len(lines) + 1, strings.TrimSuffix(text, "\n")})
	}
	return lines
}

// An edit is one line of a diff, with the number of the next line on each side.
type edit struct {
	mark     byte // -, + or a space
	text     string
	old, new int
	// gap says that lines of the file which are not compared come before it.
	gap bool
}

func unified(before, after []line) (string, error) {
	edits, err := editsBetween(before, after)
	shown := make([]bool, len(edits))
	for i, e := range edits {
		if e.mark == ' ' {
			continue
		}
		shown[i] = true
		for k := i; k > max(0, i-contextLines) && !edits[k].gap; k-- {
			shown[k-1] = true
		}
		for k := i + 1; k <= i+contextLines && k < len(edits) && !edits[k].gap; k++ {
			shown[k] = true
		}
	}
	var out strings.Builder
	for start := 0; start < len(edits); {
		end := start + 1
		for end < len(edits) && shown[end] == shown[start] && !edits[end].gap {
			end++
		}
		if shown[start] {
			writeHunk(&out, edits[start:end])
		}
		start = end
	}
	return out.String(), err
}

func writeHunk(out *strings.Builder, hunk []edit) {
	span := func(absent byte, number func(edit) int) string {
		present := slices.DeleteFunc(slices.Clone(hunk), func(e edit) bool { return e.mark == absent })
		if len(present) == 0 {
			return fmt.Sprintf("%d,0", number(hunk[0])-1)
		}
		return fmt.Sprintf("%d,%d", number(present[0]), len(present))
	}
	fmt.Fprintf(out, "@@ -%s +%s @@\n", span('+', func(e edit) int { return e.old }), span('-', func(e edit) int { return e.new }))
	for _, e := range hunk {
		fmt.Fprintf(out, "%c%s\n", e.mark, e.text)
	}
}

func editsBetween(before, after []line) ([]edit, error) {
	// Each distinct line becomes one character, above the surrogates, which the library's strings cannot hold.
	codes := map[string]rune{}
	encode := func(lines []line) []rune {
		encoded := make([]rune, len(lines))
		for i, l := range lines {
			if codes[l.text] == 0 {
				codes[l.text] = 0x10000 + rune(len(codes))
			}
			encoded[i] = codes[l.text]
		}
		return encoded
	}
	a, b := encode(before), encode(after)
	common := 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	for end := 1; common < min(len(a), len(b)) && a[len(a)-end] == b[len(b)-end]; end++ {
		common++
	}
	if len(a)+len(b)-2*common > maxDiffLines || len(codes) >= 0x100000 {
		return nil, errors.New("the change is too large")
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the output depend on load
	var edits []edit
	next := edit{old: 1, new: 1}
	for _, d := range differ.DiffMainRunes(a, b, false) {
		for range d.Text {
			e := edit{mark: "- +"[d.Type-diffmatchpatch.DiffDelete], old: next.old, new: next.new}
			if e.mark != '+' {
				e.text, e.old, e.gap = before[0].text, before[0].number, before[0].number != next.old
				before, next.old = before[1:], e.old+1
			}
			if e.mark != '-' {
				// The two sides of a replacement cross the same gap, and belong in one hunk.
				replaces := e.mark == '+' && len(edits) > 0 && edits[len(edits)-1].mark == '-'
				e.text, e.new, e.gap = after[0].text, after[0].number, e.gap || after[0].number != next.new && !replaces
				after, next.new = after[1:], e.new+1
			} else if len(after) > 0 && e.gap {
				e.new, next.new = after[0].number, after[0].number
			}
			edits = append(edits, e)
		}
	}
	return edits, nil
}
