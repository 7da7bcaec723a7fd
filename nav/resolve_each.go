package nav

import (
	"coldstart/gitint/parallel"
	"coldstart/nav/internal/resolve"
)

// fewToResolve is how many questions do not repay a second resolver, which must learn again what the first knows.
const fewToResolve = 4

// resolveEach asks one question about each item, on two cores. The split depends on no timing, so neither do the answers.
func resolveEach[Item, Answer any](x *Index, items []Item, ask func(*resolve.Resolver, Item) Answer) []Answer {
	answers := make([]Answer, len(items))
	askRange := func(r *resolve.Resolver, from, to int) {
		for i := from; i < to; i++ {
			answers[i] = ask(r, items[i])
		}
	}
	if len(items) <= fewToResolve {
		askRange(x.resolver(), 0, len(items))
		return answers
	}
	half := len(items) / 2
	parallel.Both(func() { askRange(x.resolver(), 0, half) }, func() { askRange(resolve.New(x.files), half, len(items)) })
	return answers
}
