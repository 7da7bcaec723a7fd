package relevance

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/nav"
)

// maxNames is how many of a prompt's names are looked up.
const maxNames = 8

// A Prompt is what a person typed, taken apart.
type Prompt struct {
	// Terms are those of its words, each once.
	Terms []string

	text  string
	words []word
	// names are what it spells as code.
	names []string
}

// Read takes a prompt apart.
func Read(text string) Prompt {
	words := wordsOf(text)
	// A path may be partly Chinese, and a name may touch Chinese that is no part of it.
	return Prompt{Terms: termsOf(words), text: text, words: words, names: spelledNames(text + " " + nav.Spaced(text))}
}

// symbols gives the first names that may be those of declarations. A word such as `main` is too common for that.
func (p Prompt) symbols() []string {
	symbols := lists.Filter(p.names, func(name string) bool {
		return !strings.Contains(name, "/") && (isCompound(name) || slices.ContainsFunc(nav.Terms(name), isRare))
	})
	return symbols[:min(len(symbols), maxNames)]
}

// A word is one identifier of a text.
type word struct {
	// term stands for the word as a whole, and parts for the pieces of a compound such as getUserName.
	term  string
	parts []string
}

func inWord(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// wordsOf gives a text's words in order, without those of grammar.
func wordsOf(text string) (words []word) {
	for identifier := range strings.FieldsFuncSeq(nav.Spaced(text), func(r rune) bool { return !inWord(r) }) {
		terms := nav.Terms(identifier)
		if last := len(terms) - 1; last > 0 && isCompound(identifier) {
			words = append(words, word{terms[last], terms[:last]})
			continue
		}
		for _, term := range terms {
			if worthOf(term) > 0 {
				words = append(words, word{term: term})
			}
		}
	}
	return words
}

func termsOf(words []word) (terms []string) {
	for _, w := range words {
		for _, term := range append([]string{w.term}, w.parts...) {
			if worthOf(term) > 0 && !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	return terms
}

// isCompound reports whether a name is spelled as only code is: with an inner capital, underscore or dot.
func isCompound(name string) bool {
	name = strings.Trim(name, "_.")
	if strings.ContainsAny(name, "_.") {
		return true
	}
	return strings.ContainsFunc(name, unicode.IsLower) && strings.LastIndexFunc(name, unicode.IsUpper) > 0
}

// spelledNames gives what a prompt spells as code: paths, file names, compound symbols, and a word that is
// called or between backticks.
func spelledNames(prompt string) (names []string) {
	prompt = strings.NewReplacer(`\`, "/", "::", ".", "()", "`` ").Replace(prompt)
	endsName := func(r rune) bool { return !inWord(r) && !strings.ContainsRune("./-`", r) }
	for token := range strings.FieldsFuncSeq(prompt, endsName) {
		quoted := strings.Count(token, "`") >= 2
		name := strings.TrimPrefix(strings.TrimRight(strings.ReplaceAll(token, "`", ""), ".-/"), "./")
		isCode := quoted || isCompound(name) || strings.Contains(name, "/")
		if isCode && len(name) > 2 && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// endsWith reports whether a path or a dotted name has the other as its last elements.
func endsWith(name, last, separator string) bool {
	return name == last || strings.HasSuffix(name, separator+last)
}

// stem is a file's name without its folders and extension.
func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
