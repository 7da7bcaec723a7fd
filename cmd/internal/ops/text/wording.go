// Package text has what the answers of all operations are written with: phrases, sections of a page, and notes.
package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ShellWord makes a path safe to paste into the command that we suggest.
func ShellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n'\"\\$`!&|;<>()*?[]{}#~") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Gist gives the start of a text on one line, cut at a word before that many characters.
func Gist(text string, length int) string {
	runes := []rune(OneLine(text))
	if len(runes) <= length {
		return string(runes)
	}
	cut := string(runes[:length])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
		cut = cut[:space]
	}
	return cut + "…"
}

// OneLine folds all white space into single blanks.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Hanging indents the later lines of a note's text, so that none can pass for a line of ours.
func Hanging(text string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n      ")
}

// Words joins the parts that are not empty.
func Words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}

// ShortID is the start of a commit's id.
func ShortID(commit string) string { return commit[:min(len(commit), 10)] }

// Printable replaces the control characters of a text, other than tabs and newlines.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case r != '\n' && r != '\t' && unicode.IsControl(r), r == '\u2028', r == '\u2029':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

const (
	BytesPerToken = 4
	// LargestRead is about what a client's read tool returns at most in one call.
	LargestRead = 100_000

	SavingsBaseline = "reading whole the first file of each find and the file of each gs: each file once a day, at most 100 KB of it, " +
		"and none that a hook saw the agent read that day anyway. Every other answer counts as a cost only"
)

// Counted gives "1 file" or "2 files".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// FirstOf joins the first items with commas, and says how many more there are.
func FirstOf(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s +%d", strings.Join(items[:most], ", "), len(items)-most)
}

// LineRange gives "L3" or "L3-9".
func LineRange(start, end int) string {
	if end <= start {
		return "L" + strconv.Itoa(start)
	}
	return fmt.Sprintf("L%d-%d", start, end)
}

// Shortened cuts a text to about that many bytes.
func Shortened(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// CommaSeparated splits each item at its commas, and drops what is blank.
func CommaSeparated(lists ...string) (items []string) {
	for _, list := range lists {
		for item := range strings.SplitSeq(list, ",") {
			item = strings.TrimSpace(item)
			if item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}
