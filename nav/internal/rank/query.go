package rank

import (
	"slices"
	"strings"

	"coldstart/nav/internal/terms"
)

// Query is a question taken apart.
type Query struct {
	Text  string
	Words []Word   // each once, in the order written
	Paths []string // what looks like a path, with slashes
	// Frames are the paths that come with a line number, as in a stack trace: the innermost call first.
	Frames  []Frame
	Phrases []Phrase
}

// Phrase is the terms of two neighbouring words joined, as an identifier would hold them.
type Phrase struct {
	Before, After string
	title         bool
}

// Term is the phrase as one term.
func (p Phrase) Term() string { return p.Before + p.After }

// Word is an identifier or word of a query.
type Word struct {
	Text  string // as first written
	Name  string // as one lower-case term
	Split terms.Split
	count int
	title bool // near the start of the first line
	code  bool // written as code: a compound, quoted, called, or part of a dotted name
	// completions are longer terms that stand in for a word that no file holds.
	completions []string
}

// titleWords bounds the title, for a report that was pasted as one line.
const titleWords = 20

// Parse reads identifiers, paths, or a whole bug report.
func Parse(text string) Query {
	text = strings.TrimSpace(text)
	query := Query{Text: text}
	query.addPaths(text)
	query.addWords(text, isStopWord)
	if len(query.Words) == 0 {
		query.addWords(text, func(string) bool { return false })
	}
	return query
}

func (q *Query) addWords(text string, skip func(string) bool) {
	title, _, _ := strings.Cut(text, "\n")
	places, phrases, stems := map[string]int{}, map[string]bool{}, terms.Stems{}
	previous, previousEnd := -1, 0
	for at, identifier := range terms.Identifiers(text) {
		name, end := terms.Whole(identifier), at+len(identifier)
		if len(name) < 2 || skip(strings.ToLower(identifier)) {
			continue
		}
		inTitle := at < len(title) && len(q.Words) < titleWords
		place, seen := places[name]
		if !seen {
			split := stems.Split(identifier, terms.Split{})
			if len(split.Words)+len(split.Pairs) == 0 {
				continue
			}
			place, places[name] = len(q.Words), len(q.Words)
			q.Words = append(q.Words, Word{Text: identifier, Name: name, Split: split, title: inTitle})
		}
		word := &q.Words[place]
		word.count++
		word.code = word.code || word.Split.Whole != "" || looksLikeCode(text[:at], text[end:])
		if previous >= 0 && at-previousEnd <= 2 {
			before, after := q.Words[previous].Split.Words, word.Split.Words
			if len(before) > 0 && len(after) > 0 && !phrases[before[len(before)-1]+after[0]] {
				phrase := Phrase{before[len(before)-1], after[0], inTitle}
				q.Phrases, phrases[phrase.Term()] = append(q.Phrases, phrase), true
			}
		}
		previous, previousEnd = place, end
	}
}

// IsLookup reports whether the query is a few terms or a short question, and no description of a change.
func (q *Query) IsLookup() bool {
	const fewTerms = 3
	words := strings.Fields(strings.ToLower(q.Text))
	if q.IsReport() || len(words) == 0 {
		return false
	}
	return len(words) <= fewTerms || slices.Contains([]string{"how", "where", "what", "which", "who"}, words[0])
}

func looksLikeCode(before, after string) bool {
	quoted := strings.HasSuffix(before, "`") || strings.HasPrefix(after, "`")
	called := strings.HasPrefix(after, "(")
	qualified := strings.HasSuffix(before, ".") || strings.HasSuffix(before, "::") || strings.HasPrefix(after, "::")
	return quoted || called || qualified
}

func isStopWord(word string) bool {
	switch word {
	case "about", "after", "also", "am", "an", "and", "are", "as", "at", "be", "because", "been", "being", "but",
		"by", "can", "could", "did", "didn", "do", "does", "doesn", "don", "for", "from", "had", "has", "have",
		"here", "how", "however", "if", "in", "instead", "into", "is", "isn", "it", "its", "just", "me", "might",
		"my", "no", "not", "of", "on", "or", "our", "please", "really", "seems", "should", "so", "such", "than",
		"thanks", "that", "the", "their", "them", "then", "there", "these", "they", "think", "this", "those", "to",
		"us", "ve", "very", "was", "we", "were", "what", "when", "where", "which", "while", "why", "will", "with",
		"without", "would", "you", "your":
		return true
	}
	return false
}
