package navigate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	briefPageSize = 3000
	// briefDetailed is how many files of the brief page have their best lines.
	briefDetailed = 3
)

// briefText lists the files. Unless more was asked for, it drops them from the end until the page is small enough.
func (r *FindResult) briefText() string {
	size := cmp.Or(r.request.bytes(), briefPageSize)
	asked := r.request.Max > 0 && r.request.Budget == 0 || r.request.Explain
	for listed := r.listed(); ; listed = listed[:len(listed)-1] {
		if page := r.briefPage(listed); len(page) <= size || len(listed) == 1 || asked {
			return page
		}
	}
}

func (r *FindResult) briefPage(listed []nav.Match) string {
	var page strings.Builder
	for i, match := range listed {
		most := 4
		if i >= briefDetailed {
			most = 2
		}
		if i == briefDetailed {
			page.WriteString("Also:\n")
		}
		fmt.Fprintf(&page, "%s  %s\n", match.Path, r.evidence(match, most))
		page.WriteString(r.summaryLine(match.Path) + r.usesLine(match) + scoreLine(match.Score, match.Signals))
		if match.Passage != nil && i < briefDetailed {
			writePassage(&page, match.Passage)
		}
	}
	return page.String() + r.footer(len(listed))
}

// evidence says which terms a file holds, and how. What it defines is spelled as the file spells it.
func (r *FindResult) evidence(match nav.Match, most int) string {
	defined := lists.Distinct(slices.Concat(match.Defines, match.Declares))
	isNew := func(word string) bool {
		return !slices.ContainsFunc(defined, func(name string) bool { return nav.NameHolds(name, word) })
	}
	var parts []string
	add := func(verb string, words []string) {
		if len(words) > 0 {
			parts = append(parts, verb+" "+text.FirstOf(words, most))
		}
	}
	add("defines", defined)
	add("path has", lists.Filter(match.InPath, isNew))
	add("imports", lists.Filter(match.Imports, isNew))
	add("mentions", lists.Filter(match.Mentions, isNew))
	if len(parts) == 0 {
		parts = []string{"holds only parts of the terms"}
	}
	tag := text.Words(fmt.Sprintf("%d/%d", match.Coverage, len(r.Terms)), match.Class)
	return "[" + tag + "] " + strings.Join(parts, "; ")
}

func writePassage(page *strings.Builder, passage *nav.Passage) {
	if passage.In != nil {
		fmt.Fprintf(page, "  in %s\n", spanHeading(*passage.In))
	}
	for _, line := range passage.Lines {
		fmt.Fprintf(page, "    L%d: %s\n", line.Line, line.Text)
	}
	if len(passage.Symbols) > 0 {
		fmt.Fprintf(page, "  see %s\n", strings.Join(lists.Map(passage.Symbols, spanHeading), ", "))
	}
}

func spanHeading(span nav.Span) string {
	return text.Words(text.Shortened(span.Name, 80), text.LineRange(span.StartLine, span.EndLine))
}
