package ops

import (
	"errors"
	"fmt"
)

// The kinds of failure that a door tells apart, with errors.Is.
var (
	// ErrNotFound says that a request names no file, symbol, note or plan, or more than one.
	ErrNotFound = errors.New("not found")
	// ErrHeld says that a write waits for a person's review.
	ErrHeld = errors.New("held for review")
)

// failure is an error of a kind, with a message of its own.
type failure struct {
	kind    error
	message string
}

func (f *failure) Error() string { return f.message }
func (f *failure) Unwrap() error { return f.kind }

// NotFound makes an error of the kind ErrNotFound.
func NotFound(format string, args ...any) error {
	return &failure{ErrNotFound, fmt.Sprintf(format, args...)}
}

// Held makes an error of the kind ErrHeld.
func Held(format string, args ...any) error { return &failure{ErrHeld, fmt.Sprintf(format, args...)} }

// NotNegative refuses a count below zero. Zero stands for the default.
func (w *Workspace) NotNegative(argument string, count int) error {
	if count < 0 {
		return fmt.Errorf("%s must be a positive number", w.Spell.Arg(argument))
	}
	return nil
}
