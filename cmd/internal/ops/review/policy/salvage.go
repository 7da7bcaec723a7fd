package policy

import (
	"bytes"
	"slices"
	"strings"
)

// mostSalvaged is how many faulty passages are taken out before the rest of the file is given up.
const mostSalvaged = 10

// withoutPassage blanks the rule that holds a line, or that line alone if it is in none. The other lines keep their numbers.
func withoutPassage(text []byte, number int) []byte {
	lines := slices.Collect(bytes.Lines(text))
	beginsItem := func(line []byte) bool {
		return bytes.HasPrefix(bytes.TrimSpace(line), []byte("-")) && !bytes.HasPrefix(line, []byte("---"))
	}
	indent := func(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }
	isTopKey := func(line []byte) bool { return !strings.ContainsRune(" \t\r\n#-", rune(line[0])) }
	ruleIndent := -1
	if i := slices.IndexFunc(lines, beginsItem); i >= 0 {
		ruleIndent = indent(lines[i])
	}
	beginsPassage := func(line []byte) bool { return isTopKey(line) || beginsItem(line) && indent(line) <= ruleIndent }

	start, end := number-1, number
	for start > 0 && !beginsPassage(lines[start]) {
		start--
	}
	if beginsItem(lines[start]) {
		for end < len(lines) && !beginsPassage(lines[end]) {
			end++
		}
	} else {
		start = number - 1
	}
	return slices.Concat(bytes.Join(lines[:start], nil), bytes.Repeat([]byte("\n"), end-start), bytes.Join(lines[end:], nil))
}

// asksToBlock reads the gate from a text that is not YAML, so that no mistake elsewhere opens it.
func asksToBlock(text []byte) bool {
	for line := range strings.Lines(strings.ToLower(string(text))) {
		key, value, _ := strings.Cut(line, ":")
		if strings.TrimSpace(key) == "gate" && strings.HasPrefix(strings.TrimLeft(value, " \t\"'"), Block) {
			return true
		}
	}
	return false
}
