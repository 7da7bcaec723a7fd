package exact

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/store"
	"coldstart/nav/internal/terms"
)

const (
	// mostDeclaringFiles is how many files are looked into for one name.
	mostDeclaringFiles = 60
	// A name in a sentence leads only if it has at most mostNamesakes definitions.
	mostNamesakes = 3
)

// Name is a word of the query that the repository declares, spelled exactly so.
type Name struct {
	Text        string       // as typed
	Word        string       // its last segment, which is what its uses spell
	Definitions []Definition // the best first, without those that fit much less
	Sureness    float32      // that these definitions are what the query is about
	Leads       bool         // they come before all else
}

// Definition is a declaration, or a line that exports something under another name.
type Definition struct {
	File   int
	Symbol int // -1 for an export
	Line   int
	fit    float32
}

func (s *Search) findNames(segmentsOf func(string) []string) {
	for _, t := range s.tokens {
		segments := segmentsOf(strings.TrimPrefix(t.text, "$"))
		for i := range segments {
			segments[i] = strings.TrimRight(segments[i], "(")
		}
		word, clarity := segments[len(segments)-1], s.clarity(t, segments)
		seen := slices.ContainsFunc(s.Names, func(name Name) bool { return name.Text == t.text })
		if clarity == 0 || seen {
			continue
		}
		found := s.definitions(word, segments[:len(segments)-1])
		isSource := func(d Definition) bool { return s.classWeight(d.File) == 1 }
		if !slices.ContainsFunc(found, isSource) && clarity == 1 && len(segments) == 1 {
			found = append(found, s.exports(word)...)
		}
		if len(found) == 0 {
			continue
		}
		slices.SortStableFunc(found, func(a, b Definition) int { return cmp.Or(cmp.Compare(b.fit, a.fit), a.File-b.File) })
		best := found[0].fit
		found = slices.DeleteFunc(found, func(d Definition) bool { return d.fit < 0.75*best })
		files := len(slices.CompactFunc(slices.Clone(found), func(a, b Definition) bool { return a.File == b.File }))
		name := Name{Text: t.text, Word: word, Definitions: found, Sureness: clarity * min(best, 1) / float32(files)}
		isClear := clarity == 1 && best >= 0.6 && files <= mostNamesakes
		name.Leads = s.IsAlone() && best >= 0.2 || isClear && !s.query.IsReport()
		s.Names = append(s.Names, name)
	}
}

// clarity says how plainly a token is meant as a name, from 0 for a word of the sentence to 1.
func (s *Search) clarity(t token, segments []string) float32 {
	for _, segment := range segments {
		if !isIdentifier(strings.TrimRight(strings.TrimLeft(segment, "#$"), "?!")) {
			return 0
		}
	}
	word := segments[len(segments)-1]
	first, _ := utf8.DecodeRuneInString(word)
	isSpelledAsCode := t.quoted || word != t.text || len(terms.Words(nil, word)) > 1
	switch {
	case s.IsAlone(), isSpelledAsCode:
		return 1
	case len(word) == 1 && !strings.Contains("aAI", word):
		return 1
	case word == strings.ToUpper(word): // JSON, CSS
		return 0.3
	case unicode.IsUpper(first) && (!t.first || len(s.tokens) <= 3):
		return 1
	}
	return 0
}

// definitions gives the declarations of a word that fit the segments before it.
func (s *Search) definitions(word string, qualifiers []string) (found []Definition) {
	var files []int
	for file := range s.files.Postings(segment.Defines, terms.Whole(word)) {
		if s.accept(file) {
			files = append(files, file)
		}
	}
	if len(qualifiers) > 0 && len(files) > mostDeclaringFiles {
		owner := terms.Of(qualifiers[len(qualifiers)-1])
		holders := s.holders(owner)
		files = slices.DeleteFunc(files, func(file int) bool { return !slices.Contains(holders, file) })
	}
	if len(files) > mostDeclaringFiles && !s.IsAlone() {
		return nil
	}
	isNamedSo := func(file int) float32 { return boolToFloat(s.isNamedAfter(file, word)) }
	slices.SortFunc(files, func(a, b int) int {
		return cmp.Or(cmp.Compare(isNamedSo(b)+s.classWeight(b), isNamedSo(a)+s.classWeight(a)), a-b)
	})
	for _, file := range files[:min(len(files), mostDeclaringFiles)] {
		known := s.files.Facts(file)
		for i := range known.Symbols {
			symbol := &known.Symbols[i]
			if symbol.Name != word || symbol.Is(facts.Local|facts.Extension) || !s.qualifies(file, i, qualifiers) {
				continue
			}
			fit := fitOfKind(symbol) * s.classWeight(file) * (1 + 0.4*isNamedSo(file))
			found = append(found, Definition{file, i, symbol.Line, fit})
		}
	}
	return found
}

func (s *Search) isDeclaredOften(word string) bool {
	files := 0
	for range s.files.Postings(segment.Defines, terms.Whole(word)) {
		files++
	}
	return files > mostNamesakes
}

func boolToFloat(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func (s *Search) isNamedAfter(file int, word string) bool {
	return terms.Whole(store.NameAsIdentifier(s.files.Path(file))) == terms.Whole(word)
}

// qualifies reports whether the segments before a name are those of a symbol's types and package, or of its path.
func (s *Search) qualifies(file, symbol int, qualifiers []string) bool {
	if len(qualifiers) == 0 {
		return true
	}
	known := s.files.Facts(file)
	around := strings.FieldsFunc(known.FullName(symbol)+"."+known.Symbols[symbol].Qualified+"/"+s.files.Path(file),
		func(r rune) bool { return r == '.' || r == '/' })
	nearest := qualifiers[len(qualifiers)-1]
	return nearest == "self" || nearest == "this" ||
		slices.ContainsFunc(around, func(name string) bool { return terms.Whole(name) == terms.Whole(nearest) })
}

func fitOfKind(symbol *facts.Symbol) float32 {
	switch {
	case symbol.Kind == "heading":
		return 0.1
	case symbol.Kind == "key", symbol.Kind == "constructor":
		return 0.3
	case symbol.Is(facts.Prototype), symbol.Is(facts.Namespace) && !symbol.Is(facts.IsType):
		return 0.6
	case symbol.Is(facts.IsType):
		return 1
	case symbol.Is(facts.Callable), symbol.Parent < 0, symbol.Kind == "constant":
		return 0.85
	}
	return 0.6
}

// exports finds a name that no file declares but one exports: that line, and what it stands for if it is renamed there.
func (s *Search) exports(word string) (found []Definition) {
	files := s.holders(terms.Of(word))
	for _, file := range files[:min(len(files), mostDeclaringFiles)] {
		original, from := exportedAs(s.files.Facts(file), word)
		if original == "" || s.files.Class(file) != class.Source {
			continue
		}
		if original != word {
			found = append(found, s.definitions(original, nil)...)
		}
		for number, line := range linesOf(s.Text(file)) {
			if number >= from && indexOfWord(line, word) >= 0 {
				found = append(found, Definition{file, -1, number, 0.8})
				break
			}
		}
	}
	return found
}

// exportedAs gives the name of what a file exports as a word, and a line at or above the export, where that is known.
func exportedAs(known *facts.File, word string) (original string, line int) {
	for _, imported := range known.Imports {
		name := cmp.Or(imported.Name, imported.Key)
		if cmp.Or(imported.Local, name) == word && imported.Flags&facts.Reexport != 0 {
			return name, imported.Line
		}
	}
	for _, export := range known.Exports {
		if export.Name == word {
			return known.NameOf(export.Expr), 0
		}
	}
	return "", 0
}
