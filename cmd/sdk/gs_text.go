package sdk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cochange"
	"coldstart/nav"
)

const (
	gsPageSize     = 3950
	longestBody    = 250 // lines
	mostCallers    = 25
	mostPossible   = 8
	mostCompanions = 5
)

// Text implements Result.
func (r *GSResult) Text() string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s  %s, %s\n", r.Path, r.Language, counted(r.Lines, "line"))
	if r.Failure != "" {
		fmt.Fprintf(&page, "No symbols: %s. The file is still searchable as text.\n", r.Failure)
	}
	if r.Note != nil {
		page.WriteString(r.Note.Line() + "\n")
	}
	head := page.Len()
	switch view := r.request.View; {
	case len(r.request.Symbol) > 0:
		r.writeAskedSymbols(&page)
	case view == "symbols":
		writeSections(&page, 0, r.symbolSection())
	case view == "imports":
		writeSections(&page, 0, linkSection("Imports", r.Imports))
	case view == "importers":
		writeSections(&page, 0, linkSection("Importers", r.Importers))
	case view == "callers":
		writeSections(&page, 0, r.callerSection(true))
	default:
		writeSections(&page, max(gsPageSize-head, 1000), r.symbolSection(), r.callerSection(false),
			linkSection("Imports", r.Imports), linkSection("Importers", r.Importers), partnerSection(r.EditedTogether), r.relatedSection())
		called := slices.ContainsFunc(r.Symbols, func(s nav.Symbol) bool { return len(s.Callers) > 0 })
		if page.Len() > head && len(r.Importers) == 0 && !called && r.request.Match == "" && r.Language != "text" {
			page.WriteString("No importers found.\n")
		}
	}
	if page.Len() == head {
		page.WriteString(r.nothingText())
	}
	return page.String()
}

func (r *GSResult) nothingText() string {
	what := strings.Replace(cmp.Or(r.request.View, "full"), "full", "symbols or ties to other files", 1)
	if r.request.Match != "" {
		return fmt.Sprintf("No %s match %s; try without --match.\n", what, r.request.Match)
	}
	return fmt.Sprintf("No %s found.\n", what)
}

func (r *GSResult) symbolSection() section {
	signed := func(most int) []entry {
		return entries(mapped(r.Symbols, func(s nav.Symbol) string {
			indent := strings.Repeat(" ", s.Depth)
			if r.request.Match != "" && s.Depth > 0 {
				indent = s.Name + ": "
			}
			return lineRange(s.StartLine, s.EndLine) + " " + indent + shortened(cmp.Or(s.Signature, s.Kind+" "+s.Name), most)
		}))
	}
	// Where only names fit, functions and types come first, and a member follows its type as .name.
	ordered := slices.Clone(r.Symbols)
	slices.SortStableFunc(ordered, func(a, b nav.Symbol) int { return minor(a) - minor(b) })
	owner := ""
	names := mapped(ordered, func(s nav.Symbol) string {
		name, dot := s.Name, strings.LastIndexByte(s.Name, '.')
		switch {
		case dot < 0:
			owner = name
		case name[:dot] == owner:
			name = name[dot:]
		default:
			owner = name[:dot]
		}
		return shortened(name, 80) + " " + lineRange(s.StartLine, s.EndLine)
	})
	return section{title: "Symbols", count: len(r.Symbols), forms: [][]entry{signed(300), signed(70), packed(names)}, share: 8, rest: "--view symbols"}
}

func minor(s nav.Symbol) int {
	if slices.Contains([]string{"field", "property", "variable", "constant", "member", "key"}, s.Kind) && len(s.Callers) == 0 {
		return 1
	}
	return 0
}

func (r *GSResult) callerSection(all bool) section {
	called := slices.DeleteFunc(slices.Clone(r.Symbols), func(s nav.Symbol) bool { return len(s.Callers) == 0 })
	lines := func(symbols []nav.Symbol, most int) []entry {
		return entries(mapped(symbols, func(s nav.Symbol) string { return r.labelOf(s) + " ← " + firstOf(callerPlaces(s.Callers), most) }))
	}
	s := section{title: "Called from other files", count: len(called), share: 4, rest: "--view callers"}
	if all {
		s.forms = [][]entry{lines(called, 1<<30)}
		return s
	}
	// A call through an interface may never run this implementation.
	certain := func(s nav.Symbol) (n int) {
		for i := range s.Callers {
			if !s.Callers[i].Test && s.Callers[i].Through == "" {
				n++
			}
		}
		return n
	}
	busiest := slices.Clone(called)
	slices.SortStableFunc(busiest, func(a, b nav.Symbol) int { return cmp.Or(certain(b)-certain(a), len(b.Callers)-len(a.Callers)) })
	s.forms = [][]entry{lines(called, 4), lines(called, 2), lines(busiest, 1)}
	return s
}

// labelOf tells overloads apart by their line.
func (r *GSResult) labelOf(s nav.Symbol) string {
	if slices.ContainsFunc(r.Symbols, func(other nav.Symbol) bool { return other.Name == s.Name && other.StartLine != s.StartLine }) {
		return fmt.Sprintf("%s L%d", s.Name, s.StartLine)
	}
	return s.Name
}

// callerPlaces gives each calling file once, with its first lines.
func callerPlaces(callers []nav.Caller) (places []string) {
	for len(callers) > 0 {
		first := callers[0]
		var lines []string
		for ; len(callers) > 0 && callers[0].Path == first.Path && callers[0].Through == first.Through; callers = callers[1:] {
			lines = append(lines, fmt.Sprint(callers[0].Line))
		}
		place := first.Path + ":" + strings.Join(lines[:min(len(lines), 3)], ",")
		if len(lines) > 3 {
			place += ",…"
		}
		places = append(places, place+throughText(first))
	}
	return places
}

func throughText(caller nav.Caller) string {
	if caller.Through == "" {
		return ""
	}
	return " (through " + caller.Through + ")"
}

func linkSection(title string, links []nav.Link) section {
	paths := mapped(links, func(link nav.Link) string {
		if link.Kind == "" || link.Kind == "import" {
			return link.Path
		}
		return link.Path + " (" + link.Kind + ")"
	})
	return section{title: title, count: len(links), forms: [][]entry{entries(paths), byFolder(paths)}, share: 2, rest: "--view " + strings.ToLower(title)}
}

func partnerSection(partners []cochange.Partner) section {
	lines := mapped(partners[:min(len(partners), mostCompanions)], func(p cochange.Partner) string {
		return fmt.Sprintf("%s  %d of %d commits", p.Path, p.Together, p.Commits)
	})
	return section{title: "Edited together", count: len(partners), forms: [][]entry{entries(lines)}, share: 2, rest: "--json"}
}

func (r *GSResult) relatedSection() section {
	lines := mapped(r.Related[:min(len(r.Related), 3)], func(n nav.Neighbour) string { return n.Path + "  " + firstOf(n.Shares, 2) })
	return section{title: "Related by name only", count: len(r.Related), forms: [][]entry{entries(lines)}, share: 2, rest: "--json"}
}

func (r *GSResult) writeAskedSymbols(page *strings.Builder) {
	for _, unknown := range r.Unknown {
		fmt.Fprintf(page, "No symbol %s in this file.", unknown.Name)
		if len(unknown.Near) > 0 {
			fmt.Fprintf(page, " Near: %s\n", strings.Join(unknown.Near, ", "))
		} else {
			page.WriteString(" --view symbols lists them.\n")
		}
		for _, line := range unknown.Lines {
			fmt.Fprintf(page, "  L%d: %s\n", line.Line, line.Text)
		}
	}
	onlyCallers := r.request.View == "callers"
	for _, s := range r.Symbols {
		fmt.Fprintf(page, "%s %s %s\n", s.Kind, s.Name, lineRange(s.StartLine, s.EndLine))
		if !onlyCallers {
			writeBody(page, s)
		}
		if len(s.Callers) == 0 {
			page.WriteString("No callers found in other files.\n")
		}
		writeSections(page, 0,
			callSiteSection("Callers", s.Callers, mostCallers, onlyCallers),
			callSiteSection("Possible callers, by name only", s.Possible, mostPossible, onlyCallers))
	}
}

func writeBody(page *strings.Builder, s nav.Symbol) {
	number := s.StartLine
	for line := range strings.Lines(s.Body) {
		if number-s.StartLine == longestBody {
			fmt.Fprintf(page, "+%d more lines: read %s, or name a member\n", s.EndLine-number+1, lineRange(number, s.EndLine))
			return
		}
		fmt.Fprintf(page, "%d\t%s\n", number, shortened(strings.TrimRight(line, "\n"), 400))
		number++
	}
}

func callSiteSection(title string, callers []nav.Caller, most int, all bool) section {
	if all {
		most = len(callers)
	}
	lines := mapped(callers[:min(len(callers), most)], func(c nav.Caller) string {
		place := fmt.Sprintf("%s:%d", c.Path, c.Line)
		if c.In != "" {
			place += " in " + c.In
		}
		return place + throughText(c)
	})
	return section{title: title, count: len(callers), forms: [][]entry{entries(lines)}, share: 1, rest: "add --view callers"}
}
