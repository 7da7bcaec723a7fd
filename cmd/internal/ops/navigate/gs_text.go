package navigate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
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
	fmt.Fprintf(&page, "%s  %s, %s\n", r.Path, r.Language, text.Counted(r.Lines, "line"))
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
		text.WriteSections(&page, 0, r.symbolSection())
	case view == "imports":
		text.WriteSections(&page, 0, r.linkSection("Imports", r.Imports))
	case view == "importers":
		text.WriteSections(&page, 0, r.linkSection("Importers", r.Importers))
	case view == "callers":
		text.WriteSections(&page, 0, r.callerSection(true))
	default:
		text.WriteSections(&page, max(gsPageSize-head, 1000), r.symbolSection(), r.callerSection(false),
			r.linkSection("Imports", r.Imports), r.linkSection("Importers", r.Importers), r.partnerSection(r.EditedTogether), r.relatedSection())
		called := slices.ContainsFunc(r.Symbols, func(s nav.Symbol) bool { return len(s.Callers) > 0 })
		unused := len(r.Importers) == 0 && !called
		if unused && page.Len() > head && r.request.Match == "" && r.Language != "text" {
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
		return fmt.Sprintf("No %s match %s; try without %s.\n", what, r.request.Match, r.spell.Arg("match"))
	}
	return fmt.Sprintf("No %s found.\n", what)
}

func (r *GSResult) symbolSection() text.Section {
	signed := func(most int) []text.Entry {
		return text.Entries(lists.Map(r.Symbols, func(s nav.Symbol) string {
			indent := strings.Repeat(" ", s.Depth)
			if r.request.Match != "" && s.Depth > 0 {
				indent = s.Name + ": "
			}
			return text.LineRange(s.StartLine, s.EndLine) + " " + indent + text.Shortened(cmp.Or(s.Signature, s.Kind+" "+s.Name), most)
		}))
	}
	// Where only names fit, functions and types come first, and a member follows its type as .name.
	ordered := slices.Clone(r.Symbols)
	slices.SortStableFunc(ordered, func(a, b nav.Symbol) int { return minor(a) - minor(b) })
	owner := ""
	names := lists.Map(ordered, func(s nav.Symbol) string {
		name, dot := s.Name, strings.LastIndexByte(s.Name, '.')
		switch {
		case dot < 0:
			owner = name
		case name[:dot] == owner:
			name = name[dot:]
		default:
			owner = name[:dot]
		}
		return text.Shortened(name, 80) + " " + text.LineRange(s.StartLine, s.EndLine)
	})
	return text.Section{Title: "Symbols", Count: len(r.Symbols), Forms: [][]text.Entry{signed(300), signed(70), text.Packed(names)}, Share: 8, Rest: r.spell.Arg("view", "symbols")}
}

func minor(s nav.Symbol) int {
	if slices.Contains([]string{"field", "property", "variable", "constant", "member", "key"}, s.Kind) && len(s.Callers) == 0 {
		return 1
	}
	return 0
}

func (r *GSResult) callerSection(all bool) text.Section {
	called := slices.DeleteFunc(slices.Clone(r.Symbols), func(s nav.Symbol) bool { return len(s.Callers) == 0 })
	lines := func(symbols []nav.Symbol, most int) []text.Entry {
		return text.Entries(lists.Map(symbols, func(s nav.Symbol) string { return r.labelOf(s) + " ← " + text.FirstOf(callerPlaces(s.Callers), most) }))
	}
	s := text.Section{Title: "Called from other files", Count: len(called), Share: 4, Rest: r.spell.Arg("view", "callers")}
	if all {
		s.Forms = [][]text.Entry{lines(called, 1<<30)}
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
	s.Forms = [][]text.Entry{lines(called, 4), lines(called, 2), lines(busiest, 1)}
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

func (r *GSResult) linkSection(title string, links []nav.Link) text.Section {
	paths := lists.Map(links, func(link nav.Link) string {
		if link.Kind == "" || link.Kind == "import" {
			return link.Path
		}
		return link.Path + " (" + link.Kind + ")"
	})
	return text.Section{Title: title, Count: len(links), Forms: [][]text.Entry{text.Entries(paths), text.ByFolder(paths)}, Share: 2, Rest: r.spell.Arg("view", strings.ToLower(title))}
}

func (r *GSResult) partnerSection(partners []cochange.Partner) text.Section {
	lines := lists.Map(partners[:min(len(partners), mostCompanions)], func(p cochange.Partner) string {
		return fmt.Sprintf("%s  %d of %d commits", p.Path, p.Together, p.Commits)
	})
	return text.Section{Title: "Edited together", Count: len(partners), Forms: [][]text.Entry{text.Entries(lines)}, Share: 2, Rest: r.spell.Arg("json")}
}

func (r *GSResult) relatedSection() text.Section {
	lines := lists.Map(r.Related[:min(len(r.Related), 3)], func(n nav.Neighbour) string { return n.Path + "  " + text.FirstOf(n.Shares, 2) })
	return text.Section{Title: "Related by name only", Count: len(r.Related), Forms: [][]text.Entry{text.Entries(lines)}, Share: 2, Rest: r.spell.Arg("json")}
}

func (r *GSResult) writeAskedSymbols(page *strings.Builder) {
	for _, unknown := range r.Unknown {
		fmt.Fprintf(page, "No symbol %s in this file.", unknown.Name)
		if len(unknown.Near) > 0 {
			fmt.Fprintf(page, " Near: %s\n", strings.Join(unknown.Near, ", "))
		} else {
			fmt.Fprintf(page, " %s lists them.\n", r.spell.Arg("view", "symbols"))
		}
		for _, line := range unknown.Lines {
			fmt.Fprintf(page, "  L%d: %s\n", line.Line, line.Text)
		}
	}
	onlyCallers := r.request.View == "callers"
	for _, s := range r.Symbols {
		fmt.Fprintf(page, "%s %s %s\n", s.Kind, s.Name, text.LineRange(s.StartLine, s.EndLine))
		if !onlyCallers {
			writeBody(page, s)
		}
		if len(s.Callers) == 0 {
			page.WriteString("No callers found in other files.\n")
		}
		text.WriteSections(page, 0,
			r.callSiteSection("Callers", s.Callers, mostCallers, onlyCallers),
			r.callSiteSection("Possible callers, by name only", s.Possible, mostPossible, onlyCallers))
	}
}

func writeBody(page *strings.Builder, s nav.Symbol) {
	number := s.StartLine
	for line := range strings.Lines(s.Body) {
		if number-s.StartLine == longestBody {
			fmt.Fprintf(page, "+%d more lines: read %s, or name a member\n", s.EndLine-number+1, text.LineRange(number, s.EndLine))
			return
		}
		fmt.Fprintf(page, "%d\t%s\n", number, text.Shortened(strings.TrimRight(line, "\n"), 400))
		number++
	}
}

func (r *GSResult) callSiteSection(title string, callers []nav.Caller, most int, all bool) text.Section {
	if all {
		most = len(callers)
	}
	lines := lists.Map(callers[:min(len(callers), most)], func(c nav.Caller) string {
		place := fmt.Sprintf("%s:%d", c.Path, c.Line)
		if c.In != "" {
			place += " in " + c.In
		}
		return place + throughText(c)
	})
	return text.Section{Title: title, Count: len(callers), Forms: [][]text.Entry{text.Entries(lines)}, Share: 1, Rest: "add " + r.spell.Arg("view", "callers")}
}
