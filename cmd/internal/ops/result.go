package ops

import (
	"unicode/utf8"

	"coldstart/cmd/internal/ops/text"
)

// Result is the answer of an operation. Its JSON form is what --json prints.
type Result interface {
	// Text is the answer for a reader, ending in a newline unless it is empty.
	Text() string
}

// Noisy is a result with warnings that are no part of its text.
type Noisy interface {
	Diagnostics() []string
}

// Render gives a result's text with control characters made harmless, since notes, source and file names
// may hold terminal escapes.
func Render(result Result) string {
	page := withNamesOnOneLine(result.Text(), result)
	if !utf8.ValidString(page) {
		page += "\ufffd stands for a byte that is not UTF-8; words in another encoding are searched only by their ASCII parts.\n"
	}
	return text.Printable(page)
}
