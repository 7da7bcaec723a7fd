package navigate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// Text implements Result. Unless more was asked for, it drops files from the end until the page is small enough.
func (r *FindResult) Text() string {
	if len(r.Ranked) == 0 {
		return r.missText()
	}
	listed := min(len(r.Ranked), cmp.Or(r.request.Max, findListed))
	for {
		page := r.page(listed)
		if len(page) <= findPageSize || listed == 1 || r.request.Max > 0 || r.request.Explain {
			return page
		}
		listed--
	}
}

func (r *FindResult) missText() string {
	switch {
	case len(r.Terms) == 0:
		return "No file matches: the query has no word of two or more characters.\n"
	case len(r.Missing) < len(r.Terms) && len(r.request.Path) > 0:
		return fmt.Sprintf("No file under %s matches, but others do. Try a wider glob; globs start at the repository root.\n",
			r.spell.Arg("path", strings.Join(r.request.Path, ",")))
	}
	return fmt.Sprintf("No file matches %s (%s searched). Try other words, or the start of a name.\n", text.Shortened(text.FirstOf(r.Terms, 8), 300), text.Counted(r.Files, "file"))
}

func (r *FindResult) page(listed int) string {
	var page strings.Builder
	paths := lists.Map(r.Ranked[:listed], func(match nav.Match) string { return match.Path })
	for i, match := range r.Ranked[:listed] {
		most := 4
		if i >= findDetailed {
			most = 2
		}
		if i == findDetailed {
			page.WriteString("Also:\n")
		}
		fmt.Fprintf(&page, "%s  %s\n", match.Path, r.evidence(match, most))
		if note := r.Notes[match.Path]; note != nil {
			fmt.Fprintf(&page, "  %s\n", note.Line())
		}
		if uses := slices.DeleteFunc(slices.Clone(match.Uses), func(path string) bool { return !slices.Contains(paths, path) }); len(uses) > 0 {
			fmt.Fprintf(&page, "  uses %s\n", text.FirstOf(uses, 3))
		}
		if r.request.Explain {
			fmt.Fprintf(&page, "  score %.3f = %s\n", match.Score, sharesText(match.Signals))
		}
		if match.Passage != nil {
			writePassage(&page, match.Passage)
		}
	}
	if len(r.Missing) > 0 {
		fmt.Fprintf(&page, "In no file: %s\n", text.Shortened(text.FirstOf(r.Missing, 6), 200))
	}
	if r.Matching > listed {
		fmt.Fprintf(&page, "+%d weaker matches; %s lists more, %s narrows.\n",
			r.Matching-listed, r.spell.Arg("max", "N"), r.spell.Arg("path", "GLOB"))
	}
	return page.String()
}

// evidence says which terms a file holds, and how.
func (r *FindResult) evidence(match nav.Match, most int) string {
	var parts []string
	onlyInPath := slices.DeleteFunc(slices.Clone(match.InPath), func(term string) bool { return slices.Contains(match.Defines, term) })
	for _, role := range []struct {
		verb  string
		terms []string
	}{{"defines", match.Defines}, {"path has", onlyInPath}, {"imports", match.Imports}, {"mentions", match.Mentions}} {
		if len(role.terms) > 0 {
			parts = append(parts, role.verb+" "+text.FirstOf(role.terms, most))
		}
	}
	if len(parts) == 0 {
		parts = []string{"holds only parts of the terms"}
	}
	tag := fmt.Sprintf("%d/%d", match.Coverage, len(r.Terms))
	if match.Class != "" {
		tag += " " + match.Class
	}
	return "[" + tag + "] " + strings.Join(parts, "; ")
}

func writePassage(page *strings.Builder, passage *nav.Passage) {
	spanText := func(span nav.Span) string {
		return text.Shortened(span.Name, 80) + " " + text.LineRange(span.StartLine, span.EndLine)
	}
	if passage.In != nil {
		fmt.Fprintf(page, "  in %s\n", spanText(*passage.In))
	}
	for _, line := range passage.Lines {
		fmt.Fprintf(page, "    L%d: %s\n", line.Line, line.Text)
	}
	if len(passage.Symbols) > 0 {
		fmt.Fprintf(page, "  see %s\n", strings.Join(lists.Map(passage.Symbols, spanText), ", "))
	}
}

func sharesText(shares map[string]float64) string {
	names := slices.Sorted(maps.Keys(shares))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(shares[b], shares[a]) })
	return strings.Join(lists.Map(names, func(name string) string { return fmt.Sprintf("%s %.3f", name, shares[name]) }), " + ")
}
