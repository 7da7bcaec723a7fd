package briefing

import (
	"cmp"
	"fmt"
	"slices"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const (
	defaultBudget = 800
	askFirst      = "If the task contradicts a decision, cite it and ask before reversing it.\n"
	checkFirst    = "Code that changed since a decision may have reversed it: check, then `kb verify ID` or `kb supersede`.\n"
)

// A rank orders the pieces of a context, the most valuable first.
type rank int

const (
	rankMistake rank = iota
	rankDecision
	rankInvariant
	rankIncident
	rankPolicy
	// Those above are the guards. While one of them is dropped or down to its heading, nothing below is shown.
	rankPlan
	rankCollaboration
	rankWarning
	rankFileNote
	rankOtherNote
	rankThread
	// What follows comes from the index, not from anything that was recorded.
	rankIndex
)

// A form is how much of a piece is shown.
type form int

const (
	omitted form = iota
	headingOnly
	inBrief
	inFull
)

// candidate is a piece that may be shown.
type candidate struct {
	ContextPiece
	// drifted says that the code which the note covers has changed since it was confirmed.
	drifted bool
	rank    rank
	weight  float64 // orders those of one rank
	texts   [inFull + 1]string
	shown   form
}

func (c candidate) isGuard() bool { return c.rank <= rankPolicy }

// draft is a context before it is packed.
type draft struct {
	files      []string
	head       string
	candidates []candidate
	// asking says how to ask again with a budget.
	asking func(budget int) string
}

func (b *draft) add(candidates ...candidate) { b.candidates = append(b.candidates, candidates...) }

func (b *draft) has(id string) bool {
	return slices.ContainsFunc(b.candidates, func(c candidate) bool { return c.ID == id })
}

func (b *draft) recorded() bool {
	return slices.ContainsFunc(b.candidates, func(c candidate) bool { return c.rank < rankIndex })
}

// naming says which of the briefing's files a piece is about, unless it is about all.
func (b *draft) naming(files []string) string {
	if len(files) == len(b.files) {
		return ""
	}
	return text.FirstOf(files, 2)
}

// pack fits the candidates into a budget. Only the head and the word on what was dropped can exceed it.
func (b *draft) pack(budget int) *ContextResult {
	slices.SortStableFunc(b.candidates, func(x, y candidate) int { return cmp.Or(cmp.Compare(x.rank, y.rank), cmp.Compare(y.weight, x.weight)) })
	b.showAll(inFull)
	enough := b.tokens("")
	if enough > budget {
		b.showAll(omitted)
		b.fill(func() bool { return b.tokens(b.shortfall(enough)) <= budget })
	}
	shortfall := b.shortfall(enough)
	result := &ContextResult{
		Files: append([]string{}, b.files...), Recorded: b.recorded(), Pieces: []ContextPiece{}, Dropped: []ContextPiece{},
		Budget: budget, Tokens: b.tokens(shortfall), head: b.head, foot: b.reminder() + shortfall,
	}
	for _, c := range b.candidates {
		c.Why = text.OneLine(c.Why)
		if c.shown == omitted {
			result.Dropped = append(result.Dropped, c.ContextPiece)
			continue
		}
		c.Text, c.Shortened = c.texts[c.shown], c.isShortened()
		result.Pieces = append(result.Pieces, c.ContextPiece)
	}
	return result
}

func (c candidate) isShortened() bool {
	return c.shown != omitted && c.texts[c.shown] != c.texts[inFull]
}

func (b *draft) showAll(f form) {
	for i := range b.candidates {
		b.candidates[i].shown = f
	}
}

// fill shows every guard's heading, then every guard in brief, then the others, and then as much in full as fits.
func (b *draft) fill(fits func() bool) {
	show := func(i int, f form) bool {
		before := b.candidates[i].shown
		b.candidates[i].shown = f
		if !fits() {
			b.candidates[i].shown = before
		}
		return b.candidates[i].shown == f
	}
	guards := len(lists.Filter(b.candidates, candidate.isGuard))
	for i := range guards {
		if !show(i, headingOnly) {
			return
		}
	}
	allInBrief := true
	for i := range guards {
		allInBrief = show(i, inBrief) && allInBrief
	}
	for i := guards; i < len(b.candidates) && allInBrief; i++ {
		if !show(i, inBrief) && !show(i, headingOnly) {
			break
		}
	}
	for i, c := range b.candidates {
		if c.shown == inBrief {
			show(i, inFull)
		}
	}
}

func (b *draft) tokens(shortfall string) int {
	size := len(b.head) + len(b.reminder()) + len(shortfall)
	for _, c := range b.candidates {
		size += len(c.texts[c.shown])
	}
	return (size + text.BytesPerToken - 1) / text.BytesPerToken
}

// reminder goes with a decision, once more than its heading has found room.
func (b *draft) reminder() string {
	ask, check := "", ""
	for _, c := range b.candidates {
		if c.Kind == notes.Decision && c.shown > headingOnly {
			ask = askFirst
			if c.drifted {
				check = checkFirst
			}
		}
	}
	return check + ask
}

// shortfall says what was dropped or shortened, and what budget is enough.
func (b *draft) shortfall(enough int) string {
	var kinds []string
	dropped, shortened := map[string]int{}, 0
	for _, c := range b.candidates {
		if c.isShortened() {
			shortened++
		} else if c.shown == omitted {
			dropped[c.noun()]++
			if dropped[c.noun()] == 1 {
				kinds = append(kinds, c.noun())
			}
		}
	}
	advice := fmt.Sprintf("%s shows all.\n", b.asking(enough))
	if shortened > 0 {
		advice = fmt.Sprintf("%d shortened; %s", shortened, advice)
	}
	switch {
	case len(kinds) > 0:
		named := lists.Map(kinds, func(kind string) string {
			if slices.Contains([]string{neighboursKind, historyKind, hotSpotsKind, mapKind}, kind) {
				return kind
			}
			return text.Counted(dropped[kind], kind)
		})
		return "Dropped " + text.FirstOf(named, len(named)) + "; " + advice
	case shortened > 0:
		return advice
	}
	return ""
}

// noun is what a piece is called when it is counted.
func (c candidate) noun() string {
	switch {
	case c.Kind == policyKind:
		return "policy rule"
	case c.isGuard() || c.rank == rankPlan || c.rank == rankIndex:
		return c.Kind
	}
	return "note"
}
