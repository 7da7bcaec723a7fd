package nav

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
)

// symbolPunctuation turns each language's way to name a member into dots. A # after a dot is part of a name,
// as in JavaScript's Cart.#total.
var symbolPunctuation = strings.NewReplacer("::", ".", ".#", ".#", "#", ".", "(*", "", ").", ".", "()", "")

// SymbolSegments splits a symbol's name as somebody typed it. Cart.total, Cart::total, Cart#total, (*Cart).total
// and Cart.total() all give Cart and total.
func SymbolSegments(typed string) []string {
	return strings.Split(dotted(typed), ".")
}

// SymbolMeans reports whether a name as somebody typed it stands for a declared symbol, whose segments are joined
// by dots: in full, or by its last segments. Case counts.
func SymbolMeans(typed, declared string) bool {
	// As it stands first, since a declared name may itself hold punctuation: operator(), or a heading.
	return endsInSegments(declared, typed) || endsInSegments(declared, dotted(typed))
}

func dotted(typed string) string {
	if !strings.ContainsAny(typed, "(#:") {
		return typed
	}
	if private, ok := strings.CutPrefix(typed, "#"); ok {
		return "#" + dotted(private)
	}
	return strings.TrimPrefix(symbolPunctuation.Replace(typed), "(")
}

func endsInSegments(declared, name string) bool {
	rest, ok := strings.CutSuffix(declared, name)
	return ok && name != "" && (rest == "" || strings.HasSuffix(rest, "."))
}

func lastSegment(typed string) string {
	segments := SymbolSegments(typed)
	return segments[len(segments)-1]
}

// symbolsNamed gives the places of the symbols of a file that any of the typed names stands for.
func symbolsNamed(known *facts.File, names ...string) (symbols []int) {
	for i := range known.Symbols {
		symbol := &known.Symbols[i]
		means := func(typed string) bool { return typed == symbol.Name || SymbolMeans(typed, symbol.Qualified) }
		if slices.ContainsFunc(names, means) {
			symbols = append(symbols, i)
		}
	}
	return symbols
}
