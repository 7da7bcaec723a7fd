package sdk

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Result is the answer of an operation. Its JSON form is what --json prints.
type Result interface {
	// Text is the answer for a reader, ending in a newline unless it is empty.
	Text() string
}

// Render gives a result's text with control characters made harmless, since notes, source and file names
// may hold terminal escapes.
func Render(result Result) string {
	text := result.Text()
	if !utf8.ValidString(text) {
		text += "\ufffd stands for a byte that is not UTF-8; words in another encoding are searched only by their ASCII parts.\n"
	}
	return Printable(text)
}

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

// Error is a failure with an exit status of its own. Any other error ends the command with status 1.
type Error struct {
	Code    int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorf(code int, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// ExitCode is the status with which the command line ends after an error.
func ExitCode(err error) int {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	return 1
}
