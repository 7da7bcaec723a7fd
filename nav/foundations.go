package nav

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/resolve"
	"coldstart/nav/internal/terms"
)

// Foundation is a symbol that a claim rests on, by its qualified name.
type Foundation struct{ Path, Symbol string }

type usedSymbol struct{ file, symbol int }

// Foundations gives what a claim on some symbols of a file rests on beyond their text: the functions, types and fields that
// they use directly, and constants to the end of their chain. For a claim on the whole file it gives the symbols of
// other files that the claim's text names.
func (x *Index) Foundations(path string, symbols []string, text string) (found []Foundation) {
	file, ok := x.indexed(path)
	if !ok {
		return nil
	}
	var reached []usedSymbol
	seen := map[usedSymbol]bool{}
	add := func(used usedSymbol) {
		if s := x.factsOf(used); !seen[used] && !s.Is(facts.Local|facts.Anonymous|facts.Namespace|facts.Extension) {
			seen[used], reached = true, append(reached, used)
		}
	}
	if len(symbols) == 0 {
		for _, named := range x.namedIn(text, file) {
			add(named)
		}
	} else if own := symbolsNamed(x.resolver().Facts(file), symbols...); len(own) > 0 {
		for _, use := range x.resolver().UsesIn(file, own...) {
			if use.Kind != resolve.UseImport {
				add(usedSymbol{use.To, use.Symbol})
			}
		}
	}
	for i := 0; i < len(reached); i++ {
		used := reached[i]
		s := x.factsOf(used)
		found = append(found, Foundation{x.path(used.file), strings.Clone(s.Qualified)})
		if s.Is(facts.Callable | facts.IsType) {
			continue
		}
		for _, use := range x.resolver().UsesIn(used.file, used.symbol) {
			// A value rests on what it is made of: not on its declared type, nor on what its methods use.
			if use.Kind != resolve.UseType && use.Kind != resolve.UseImport && !x.isInFunction(used, use.Enclosing) {
				add(usedSymbol{use.To, use.Symbol})
			}
		}
	}
	slices.SortFunc(found, func(a, b Foundation) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Symbol, b.Symbol))
	})
	return slices.Compact(found)
}

func (x *Index) factsOf(at usedSymbol) *facts.Symbol {
	return &x.resolver().Facts(at.file).Symbols[at.symbol]
}

// isInFunction reports whether a symbol is, or lies in, a function that a value holds.
func (x *Index) isInFunction(value usedSymbol, symbol int) bool {
	for symbol > value.symbol {
		s := x.factsOf(usedSymbol{value.file, symbol})
		if s.Is(facts.Callable) {
			return true
		}
		symbol = s.Parent
	}
	return false
}

// namedIn gives the symbols of other files that a text about a file names: any that the file uses, and for a word that is
// written as code, the one symbol of the repository that bears it.
func (x *Index) namedIn(text string, file int) (named []usedSymbol) {
	if text == "" {
		return nil
	}
	uses := x.resolver().UsesIn(file)
	endsName := func(r rune) bool { return !terms.IsNameRune(r) && !strings.ContainsRune("`.:#(", r) }
	for _, written := range strings.FieldsFunc(text, endsName) {
		for part := range strings.SplitAfterSeq(written, "(") {
			name, before := strings.Trim(part, "`.:#("), len(named)
			for _, use := range uses {
				if used := (usedSymbol{use.To, use.Symbol}); use.To != file && SymbolMeans(name, x.factsOf(used).Qualified) {
					named = append(named, used)
				}
			}
			if len(named) > before || !looksLikeCode(part, name) || len(symbolsNamed(x.resolver().Facts(file), name)) > 0 {
				continue
			}
			if other, ok := x.indexed(x.DeclaringFile(name)); ok {
				for _, symbol := range symbolsNamed(x.resolver().Facts(other), name) {
					named = append(named, usedSymbol{other, symbol})
				}
			}
		}
	}
	return named
}

// looksLikeCode tells `total`, total(), Cart.total, maxAge and MAX_AGE from the words of a sentence.
func looksLikeCode(written, name string) bool {
	isMarked := strings.HasPrefix(written, "`") || strings.HasSuffix(written, "(")
	return name != "" && (isMarked || strings.ContainsAny(name, "_.:#") || strings.ContainsFunc(name[1:], unicode.IsUpper))
}
