package relevance

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"coldstart/nav"
)

var (
	// grammar says nothing of a topic.
	//go:embed grammar.txt
	grammar string
	// everyday words are those of any programmer's day, in any project. A notebook is too small to show that they are
	// common: "merge" may be in one note of a hundred, and in one prompt of ten.
	//go:embed everyday.txt
	everyday string
	// Each line of synonyms has words that a request and a note may use for one thing, in any project.
	//go:embed synonyms.txt
	synonyms string
)

var commonness = sync.OnceValue(func() map[string]float64 {
	worths := map[string]float64{}
	for _, term := range nav.Terms(grammar) {
		worths[term] = 0
	}
	for _, term := range nav.Terms(everyday) {
		worths[term] = everydayWorth
	}
	return worths
})

// worthOf says how much a term tells of a prompt's topic, from 0 to 1.
func worthOf(term string) float64 {
	if worth, common := commonness()[term]; common {
		return worth
	}
	// One character of Chinese is part of many words.
	if term[0] <= '9' || utf8.RuneCountInString(term) == 1 {
		return everydayWorth
	}
	return 1
}

func isRare(term string) bool { return worthOf(term) == 1 }

// synonymsOf gives the other terms of the lines that hold one of the terms.
func synonymsOf(terms []string) (others []string) {
	// Stemming takes longer than all the rest, so only a word that begins like a term is stemmed.
	startOf := func(word string) string { return word[:min(len(word), 3)] }
	starts := map[string]bool{}
	for _, term := range terms {
		starts[startOf(term)] = true
	}
	for line := range strings.Lines(synonyms) {
		for word := range strings.FieldsSeq(line) {
			if starts[startOf(word)] && slices.Contains(terms, nav.Terms(word)[0]) {
				others = append(others, nav.Terms(line)...)
				break
			}
		}
	}
	slices.Sort(others)
	return slices.DeleteFunc(slices.Compact(others), func(other string) bool { return slices.Contains(terms, other) })
}
