package evidence

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
)

// Diff is the unified diff of the claim's code, and of what that rests on in any file, since the claim was verified.
// The error says why there can be none.
func (j *Judge) Diff(c fold.Claim) (string, error) {
	if c.Stamp == nil {
		return "", errors.New("it was never verified")
	}
	verdict := j.inOwnFile(c)
	var diffs []string
	var failure error
	add := func(diff string, err error) {
		failure = cmp.Or(failure, err)
		if !slices.Contains(diffs, diff) {
			diffs = append(diffs, diff)
		}
	}
	if len(verdict.Now) > 0 {
		j.diffMoved(c, verdict, add)
	} else {
		add(j.diffOwnFile(c))
	}
	if _, resolved := c.Stamp.Uses[c.Key]; verdict.State != Missing && (resolved || verdict.State != Changed) {
		uses, _ := j.usesOf(c, verdict)
		for _, use := range uses {
			if outcome := j.outcomeOf(use); outcome.changed {
				add(j.diffSymbol(use.File, use.Symbol, outcome.Place, ownLines))
			}
		}
	}
	if diff := strings.Join(diffs, ""); diff != "" {
		return diff, nil
	}
	return "", failure
}

// versions gives a stamped file, if it and its successor, which may be nil, can be shown.
func (j *Judge) versions(stamp *fold.Stamp, now *file) (then *file, err error) {
	switch {
	case now != nil && j.withheld(now):
		return nil, errors.New("the file is ignored by git or holds secrets")
	case now != nil && !now.plain():
		return nil, errors.New("the file is binary or too large")
	}
	then = j.stampedToShow(stamp)
	if then == nil || !then.plain() {
		return nil, errors.New("the verified version of the file is not in this clone")
	}
	return then, nil
}

func (j *Judge) diffOwnFile(c fold.Claim) (string, error) {
	now := j.locate(c)
	if now == nil {
		return "", errors.New("the file is gone")
	} else if j.matches(c.Stamp, now) {
		return "", nil
	}
	then, err := j.versions(c.Stamp, now)
	if err != nil {
		return "", err
	}
	if len(c.Symbols) > 0 && j.compare(c, now) == Intact {
		return "", nil
	}
	if was, complete := j.spansOf(j.parse(then), c.Symbols); complete {
		is, stillThere := j.spansOf(j.parse(now), c.Symbols)
		if !stillThere {
			// What a lost symbol named may well be there still.
			was, is = j.linesOf(then, c.Symbols), j.linesOf(now, c.Symbols)
		}
		if diff, _ := diffSpans(then, j.withoutSame(was, then, now, c), now, j.withoutSame(is, now, then, c)); diff != "" {
			return diff, nil
		}
		// A change elsewhere, such as to a build directive, can reach a symbol too.
		if diff, err := diffSpans(then, was, now, is); diff != "" || err != nil {
			return diff, err
		}
	}
	if j.compare(c, now) == Intact && len(c.Stamp.Uses[c.Key]) > 0 {
		return "", nil
	}
	return diffSpans(then, everything, now, everything)
}

// withoutSame takes from some lines of a file the imports and the declarations that its other version has too, beside the
// claim's own symbols. They may have been reordered, or their comments edited, and neither is why the claim is flagged.
func (j *Judge) withoutSame(spans [][2]int, f, other *file, c fold.Claim) (left [][2]int) {
	here, there := j.parse(f), j.parse(other)
	if here == nil || there == nil {
		return spans
	}
	kept := strings.Fields(strings.Join(slices.Collect(maps.Values(there.Imports)), ""))
	var same, differing [][2]int
	for line, imports := range here.Imports {
		if !slices.ContainsFunc(strings.Fields(imports), func(one string) bool { return !slices.Contains(kept, one) }) {
			same = append(same, [2]int{line, line})
		}
	}
	for _, s := range here.Symbols {
		if bodyOf(here.declared(s.Name)) == bodyOf(there.declared(s.Name)) {
			same = append(same, s.Lines)
		} else if s.Lines[0] == s.Lines[1] {
			differing = append(differing, s.Lines) // it may share its line with one that is the same
		}
	}
	differing = append(differing, j.linesOf(f, c.Symbols)...)
	for _, span := range spans {
		for line := span[0]; line <= span[1]; line++ {
			switch last := len(left) - 1; {
			case holds(same, line) && !holds(differing, line):
			case last >= 0 && left[last][1] == line-1:
				left[last][1] = line
			default:
				left = append(left, [2]int{line, line})
			}
		}
	}
	return left
}

var everything = [][2]int{{1, math.MaxInt}}

// diffMoved compares each of a claim's symbols with what it has become.
func (j *Judge) diffMoved(c fold.Claim, v Verdict, add func(string, error)) {
	home := j.locate(c)
	for _, name := range c.Symbols {
		i := slices.IndexFunc(v.Now, func(m Move) bool { return m.Was == name })
		if i < 0 {
			add(j.diffOwnFile(withSymbol(c, name)))
			continue
		}
		same, differences := j.compareMoved(c, v.Now[i], home)
		if !same && len(differences) == 0 {
			add(j.diffSymbol(c.Stamp, name, v.Now[i].Place, allLines))
		}
		for _, d := range differences {
			diff, err := j.diffSymbol(c.Stamp, d.was, d.now, ownLines)
			if diff == "" && err == nil { // Its text is the same, so what differs is around it.
				diff, err = j.diffSymbol(c.Stamp, d.was, d.now, allLines)
			}
			add(diff, err)
		}
	}
}

func allLines(s Symbol) [][2]int { return append([][2]int{s.Lines}, s.RestsOn...) }

func ownLines(s Symbol) [][2]int {
	if s.OwnLines != nil {
		return s.OwnLines
	}
	return [][2]int{s.Lines}
}

// diffSymbol compares some lines of a stamped symbol with those of the symbol at a place, which may have none.
func (j *Judge) diffSymbol(stamp *fold.Stamp, name string, place Place, lines func(Symbol) [][2]int) (string, error) {
	now := j.read(place.Path)
	then, err := j.versions(stamp, now)
	if err != nil {
		return "", err
	}
	spans := func(f *file, name string) (all [][2]int) {
		symbols := j.parse(f).declared(name)
		if len(symbols) == 0 && f == then {
			symbols = j.named(j.parse(f), name)
		}
		for _, s := range symbols {
			all = append(all, lines(s)...)
		}
		return all
	}
	if now == nil {
		now = newFile(stamp.Path, nil)
	}
	if was := spans(then, name); was != nil {
		return diffSpans(then, was, now, spans(now, place.Symbol))
	}
	return diffSpans(then, everything, now, everything)
}

// spansOf gives the lines of some symbols and of what they rest on, and reports whether the outline has every one.
func (j *Judge) spansOf(outline *Outline, symbols []string) (spans [][2]int, complete bool) {
	complete = len(symbols) > 0
	for _, name := range symbols {
		found := j.named(outline, name)
		complete = complete && len(found) > 0
		for _, s := range found {
			spans = append(spans, allLines(s)...)
		}
	}
	return spans, complete
}

// linesOf gives the lines of the symbols alone.
func (j *Judge) linesOf(f *file, symbols []string) (spans [][2]int) {
	for _, name := range symbols {
		for _, s := range j.named(j.parse(f), name) {
			spans = append(spans, s.Lines)
		}
	}
	return spans
}

func holds(spans [][2]int, line int) bool {
	return slices.ContainsFunc(spans, func(span [2]int) bool { return span[0] <= line && line <= span[1] })
}

func diffSpans(then *file, was [][2]int, now *file, is [][2]int) (string, error) {
	pick := func(lines []line, spans [][2]int) []line {
		return slices.DeleteFunc(lines, func(l line) bool { return !holds(spans, l.number) })
	}
	before, after := shownLines(then, now)
	hunks, err := unified(pick(before, was), pick(after, is))
	if hunks == "" {
		return "", err
	}
	return fmt.Sprintf("--- a/%s\n+++ b/%s\n%s", then.path, now.path, hunks), nil
}
