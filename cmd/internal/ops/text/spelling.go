package text

import "fmt"

// A Spelling names an argument of a request as the caller's door takes it. The value may be empty.
// The nil Spelling is the command line's, which is also what hooks and Go programs read.
type Spelling func(argument, value string) string

// Arg names an argument, such as "max", with or without a value.
func (s Spelling) Arg(argument string, value ...any) string {
	written := fmt.Sprint(value...)
	if s == nil {
		return Words("--"+argument, written)
	}
	return s(argument, written)
}

// JSONHasAll follows a count of what a text left out.
func (s Spelling) JSONHasAll() string { return "(" + s.Arg("json") + " has all)" }
