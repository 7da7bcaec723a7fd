package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/nav"
)

const (
	findRows     = 40 // in the result
	findListed   = 10 // in its text
	findDetailed = 3
	findPageSize = 3000
)

// FindRequest asks which files matter for a task.
type FindRequest struct {
	Terms   []string `arg:"" json:"terms" help:"Identifiers, paths, or a whole bug report; - reads it from stdin."`
	Path    []string `json:"path,omitempty" sep:"none" placeholder:"GLOB" help:"Only these paths. Commas combine, ! excludes."`
	Tests   bool     `json:"tests,omitempty" help:"Rank tests like source."`
	Via     bool     `json:"via,omitempty" help:"Show which of the listed files use each other."`
	Explain bool     `json:"explain,omitempty" help:"Show each signal's share of the score."`
	Max     int      `json:"max,omitempty" placeholder:"N" help:"List this many files (10; 40 with --json)."`
}

// FindResult is the ranked files.
type FindResult struct {
	nav.Found
	// Notes holds the summary of each of the first files that has a note, by path.
	Notes   map[string]*NoteSummary `json:"notes,omitempty"`
	request FindRequest
}

// Find ranks the files for a task.
func (w *Workspace) Find(request FindRequest) (*FindResult, error) {
	if request.Max < 0 {
		return nil, errors.New("--max must be a positive number")
	}
	found, err := fromIndex(w, func(index *nav.Index) (*nav.Found, error) {
		return index.Find(nav.Query{
			Text: strings.Join(request.Terms, " "), Globs: request.Path, Tests: request.Tests, Via: request.Via, Explain: request.Explain,
			Limit: cmp.Or(request.Max, findRows), Detailed: findDetailed,
		})
	})
	if err != nil {
		return nil, err
	}
	listed := found.Ranked[:min(len(found.Ranked), cmp.Or(request.Max, findListed))]
	return &FindResult{*found, w.noteSummaries(mapped(listed, func(match nav.Match) string { return match.Path })), request}, nil
}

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
		return fmt.Sprintf("No file under --path %s matches, but others do. Try a wider glob; globs start at the repository root.\n", strings.Join(r.request.Path, ","))
	}
	return fmt.Sprintf("No file matches %s (%s searched). Try other words, or the start of a name.\n", shortened(firstOf(r.Terms, 8), 300), counted(r.Files, "file"))
}

func (r *FindResult) page(listed int) string {
	var page strings.Builder
	paths := mapped(r.Ranked[:listed], func(match nav.Match) string { return match.Path })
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
			fmt.Fprintf(&page, "  uses %s\n", firstOf(uses, 3))
		}
		if r.request.Explain {
			fmt.Fprintf(&page, "  score %.3f = %s\n", match.Score, sharesText(match.Signals))
		}
		if match.Passage != nil {
			writePassage(&page, match.Passage)
		}
	}
	if len(r.Missing) > 0 {
		fmt.Fprintf(&page, "In no file: %s\n", shortened(firstOf(r.Missing, 6), 200))
	}
	if r.Matching > listed {
		fmt.Fprintf(&page, "+%d weaker matches; --max N lists more, --path GLOB narrows.\n", r.Matching-listed)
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
			parts = append(parts, role.verb+" "+firstOf(role.terms, most))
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
		return shortened(span.Name, 80) + " " + lineRange(span.StartLine, span.EndLine)
	}
	if passage.In != nil {
		fmt.Fprintf(page, "  in %s\n", spanText(*passage.In))
	}
	for _, line := range passage.Lines {
		fmt.Fprintf(page, "    L%d: %s\n", line.Line, line.Text)
	}
	if len(passage.Symbols) > 0 {
		fmt.Fprintf(page, "  see %s\n", strings.Join(mapped(passage.Symbols, spanText), ", "))
	}
}

func sharesText(shares map[string]float64) string {
	names := slices.Sorted(maps.Keys(shares))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(shares[b], shares[a]) })
	return strings.Join(mapped(names, func(name string) string { return fmt.Sprintf("%s %.3f", name, shares[name]) }), " + ")
}
