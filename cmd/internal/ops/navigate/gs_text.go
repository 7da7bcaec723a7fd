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
	mostCompanions = 5
)

// Text implements Result.
func (r *GSResult) Text() string {
	pages := lists.Map(r.Files(), func(file GSFile) string { return file.text() })
	return strings.Join(append(pages, lists.Map(r.Misses, func(miss string) string { return miss + "\n" })...), "\n")
}

func (r *GSFile) text() string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s  %s, %s\n", r.Path, r.Language, text.Counted(r.Lines, "line"))
	if r.Failure != "" {
		fmt.Fprintf(&page, "No symbols: %s. The file is still searchable as text.\n", r.Failure)
	}
	// A hub's summary is made of its facets, which are about other symbols.
	if r.Note != nil && (!r.ofSymbols || r.Note.Facets == 0) {
		page.WriteString(r.Note.Line() + "\n")
	}
	if len(r.Namesakes) > 0 {
		others := lists.Map(r.Namesakes, func(d nav.Declaration) string { return d.Path + ":" + d.Name })
		fmt.Fprintf(&page, "Also of this name: %s\n", text.FirstOf(others, mostNamesakes))
	}
	head := page.Len()
	switch view := r.request.View; {
	case view == "history":
		r.writeUnknown(&page)
		for _, history := range r.History {
			r.writeHistory(&page, history)
		}
	case r.ofSymbols:
		r.writeAskedSymbols(&page)
	case view == "symbols":
		text.WriteSections(&page, 0, r.symbolSection())
	case view == "imports":
		text.WriteSections(&page, 0, r.linkSection("Imports", r.Imports))
	case view == "importers":
		text.WriteSections(&page, 0, r.linkSection("Importers", r.Importers))
	case view == "callers" || view == "uses":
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

func (r *GSFile) nothingText() string {
	what := strings.Replace(cmp.Or(r.request.View, "full"), "full", "symbols or ties to other files", 1)
	if r.request.Match != "" {
		return fmt.Sprintf("No %s match %s; try without %s.\n", what, r.request.Match, r.spell.Arg("match"))
	}
	return fmt.Sprintf("No %s found.\n", what)
}

func (r *GSFile) symbolSection() text.Section {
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

func (r *GSFile) callerSection(all bool) text.Section {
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
func (r *GSFile) labelOf(s nav.Symbol) string {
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

func (r *GSFile) linkSection(title string, links []nav.Link) text.Section {
	paths := lists.Map(links, func(link nav.Link) string {
		if link.Kind == "" || link.Kind == "import" {
			return link.Path
		}
		return link.Path + " (" + link.Kind + ")"
	})
	return text.Section{Title: title, Count: len(links), Forms: [][]text.Entry{text.Entries(paths), text.ByFolder(paths)}, Share: 2, Rest: r.spell.Arg("view", strings.ToLower(title))}
}

func (r *GSFile) partnerSection(partners []cochange.Partner) text.Section {
	lines := lists.Map(partners[:min(len(partners), mostCompanions)], func(p cochange.Partner) string {
		return fmt.Sprintf("%s  %d of %d commits", p.Path, p.Together, p.Commits)
	})
	return text.Section{Title: "Edited together", Count: len(partners), Forms: [][]text.Entry{text.Entries(lines)}, Share: 2, Rest: r.spell.Arg("json")}
}

func (r *GSFile) relatedSection() text.Section {
	lines := lists.Map(r.Related[:min(len(r.Related), 3)], func(n nav.Neighbour) string { return n.Path + "  " + text.FirstOf(n.Shares, 2) })
	return text.Section{Title: "Related by name only", Count: len(r.Related), Forms: [][]text.Entry{text.Entries(lines)}, Share: 2, Rest: r.spell.Arg("json")}
}
