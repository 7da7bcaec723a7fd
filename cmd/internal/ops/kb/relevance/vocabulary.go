package relevance

import (
	_ "embed"
	"sync"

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
	if term[0] <= '9' {
		return everydayWorth
	}
	return 1
}
