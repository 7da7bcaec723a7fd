package terms

import (
	"unicode"
	"unicode/utf8"
)

// IsNameRune reports whether a character may be part of an identifier.
func IsNameRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsWholeName reports whether a part of a text is no part of a longer identifier.
func IsWholeName(text string, from, to int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:from])
	after, _ := utf8.DecodeRuneInString(text[to:])
	return !IsNameRune(before) && !IsNameRune(after)
}

// IsWholeWords reports whether a part of a text neither begins nor ends inside one of its [Words].
// min is whole in heap_min and heapMin.
func IsWholeWords(text string, from, to int) bool {
	return !isInsideWord(text, from) && !isInsideWord(text, to)
}

func isInsideWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, size := utf8.DecodeRuneInString(text[at:])
	joins := func(r rune) bool { return IsNameRune(r) && r != '_' && !isUnspaced(r) }
	return joins(before) && joins(after) && !beginsWord(before, after, text[at+size:])
}
