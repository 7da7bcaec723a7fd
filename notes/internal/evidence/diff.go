package evidence

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"coldstart/notes/internal/fold"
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

// Diff is the unified diff of the claim's code, and of what that rests on, since the claim was verified.
// The error says why there can be none.
func (j *Judge) Diff(c fold.Claim) (string, error) {
	if c.Stamp == nil {
		return "", errors.New("it was never verified")
	}
	now := j.locate(c)
	switch {
	case now == nil:
		return "", errors.New("the file is gone")
	case j.matches(c.Stamp, now):
		return "", nil
	case j.withheld(now):
		return "", errors.New("the file is ignored by git or holds secrets")
	case !now.plain():
		return "", errors.New("the file is binary or too large")
	}
	then := j.stampedToShow(c.Stamp)
	if then == nil || !then.plain() {
		return "", errors.New("the verified version of the file is not in this clone")
	}
	header := fmt.Sprintf("--- a/%s\n+++ b/%s\n", then.path, now.path)
	before, after := shownLines(then, now)
	if was, ok := j.linesOf(then, before, c.Symbols); ok {
		is, _ := j.linesOf(now, after, c.Symbols)
		// A change elsewhere, such as to a build directive, can reach a symbol too.
		if hunks, err := unified(was, is); hunks != "" || err != nil {
			return header + hunks, err
		} else if j.compare(c, now) == Intact {
			return "", nil
		}
	}
	hunks, err := unified(before, after)
	if hunks == "" {
		return "", err
	}
	return header + hunks, nil
}

func splitLines(text []byte) []line {
	var lines []line
	for text := range strings.Lines(string(text)) {
		lines = append(lines, line{len(lines) + 1, strings.TrimSuffix(text, "\n")})
	}
	return lines
}

// linesOf picks the lines of the symbols and of what they rest on, and reports whether the file has every symbol.
func (j *Judge) linesOf(f *file, all []line, symbols []string) (picked []line, complete bool) {
	if len(symbols) == 0 {
		return nil, false
	}
	outline := j.outline(f.path, f.hash, func() *file { return f })
	if outline == nil {
		return nil, false
	}
	var spans [][2]int
	complete = true
	for _, name := range symbols {
		found := j.named(outline, name)
		complete = complete && len(found) > 0
		for _, s := range found {
			spans = append(append(spans, s.Lines), s.RestsOn...)
		}
	}
	for _, l := range all {
		if slices.ContainsFunc(spans, func(span [2]int) bool { return span[0] <= l.number && l.number <= span[1] }) {
			picked = append(picked, l)
		}
	}
	return picked, complete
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
