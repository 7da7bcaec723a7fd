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
	longestBody = 250 // lines
	typeHead    = 40  // the most lines of a longer type that are shown before its members
	// usesRoom is the bytes for one symbol's ties, since a use that is cut costs the reader another call.
	// lesserRoom is for what only shares its name.
	usesRoom   = 8000
	lesserRoom = 3000
	usesShare  = 12
	// mostWithPaths is how many uses may each repeat their path.
	mostWithPaths = 30
	mostNotes     = 8
	mostNamesakes = 5
)

func (r *GSFile) writeAskedSymbols(page *strings.Builder) {
	r.writeUnknown(page)
	for _, name := range lists.Distinct(lists.Map(r.Symbols, func(s nav.Symbol) string { return s.Name })) {
		r.writeSymbol(page, lists.Filter(r.Symbols, func(s nav.Symbol) bool { return s.Name == name }))
	}
}

func (r *GSFile) writeUnknown(page *strings.Builder) {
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
}

// writeSymbol gives the overloads of one name as one answer.
func (r *GSFile) writeSymbol(page *strings.Builder, overloads []nav.Symbol) {
	onlyUses := r.request.View == "callers" || r.request.View == "uses"
	var all nav.Ties
	for _, s := range overloads {
		fmt.Fprintf(page, "%s %s %s\n", s.Kind, s.Name, text.LineRange(s.StartLine, s.EndLine))
		if !onlyUses {
			all.Members = append(all.Members, writeBody(page, s, r.Path)...)
			all.Calls = append(all.Calls, s.Calls...)
		}
		all.Uses, all.PossibleUses = append(all.Uses, s.Uses...), append(all.PossibleUses, s.PossibleUses...)
		all.RelatedUses = append(all.RelatedUses, s.RelatedUses...)
		all.Implementations = append(all.Implementations, s.Implementations...)
		all.Overrides = append(all.Overrides, s.Overrides...)
	}
	name := overloads[0].Name
	room, roomAfter := 0, 0
	if !onlyUses {
		room, roomAfter = usesRoom, lesserRoom
		r.writeNotes(page, name)
	}
	mentions := lists.Filter(r.Mentions, func(m nav.Mention) bool { return nav.SymbolMeans(m.Word, name) })
	switch {
	case len(all.Uses)+len(all.PossibleUses)+len(all.RelatedUses) > 0:
	case len(mentions) > 0:
		page.WriteString("No use is known, but other lines hold the word.\n")
	default:
		page.WriteString("No uses found.\n")
	}
	text.WriteSections(page, room,
		r.memberSection(all.Members),
		r.declarationSection("Overrides", all.Overrides, 2),
		r.declarationSection("Implementations", all.Implementations, 4),
		r.calleeSection(all.Calls),
		r.useSection("Uses", all.Uses, usesShare),
		r.useSection("Uses of what implements it or what it overrides", all.RelatedUses, 4))
	possible := r.useSection("Possible uses, by name only", all.PossibleUses, 4)
	text.WriteSections(page, roomAfter, append([]text.Section{possible}, r.mentionSections(mentions, onlyUses)...)...)
}

// writeBody gives a symbol's lines, and returns the members that they do not show.
func writeBody(page *strings.Builder, s nav.Symbol, path string) []nav.Declaration {
	last := min(s.EndLine, s.StartLine+longestBody-1)
	isInside := func(member nav.Declaration) bool {
		return member.Path == path && s.StartLine <= member.Line && member.Line <= last
	}
	first := slices.IndexFunc(s.Members, isInside)
	isOutlined := last < s.EndLine && first >= 0
	if isOutlined {
		last = max(s.StartLine, min(s.Members[first].Line-1, s.StartLine+typeHead))
	}
	number := s.StartLine
	for line := range strings.Lines(s.Body) {
		if number > last {
			fmt.Fprintf(page, "+%d more lines: read %s, or name a member\n", s.EndLine-last, text.LineRange(number, s.EndLine))
			break
		}
		fmt.Fprintf(page, "%d\t%s\n", number, text.Shortened(strings.TrimRight(line, "\n"), 400))
		number++
	}
	return slices.DeleteFunc(slices.Clone(s.Members), isInside)
}

func (r *GSFile) writeNotes(page *strings.Builder, symbol string) {
	about := lists.Filter(r.Notes, func(note SymbolNote) bool { return note.Symbol == symbol })
	if len(about) == 0 {
		return
	}
	page.WriteString(text.NotesFrame + ":\n")
	for _, note := range about[:min(len(about), mostNotes)] {
		page.WriteString(note.Text)
	}
	if len(about) > mostNotes {
		fmt.Fprintf(page, "+%d more: coldstart kb lookup %s %s\n", len(about)-mostNotes, text.ShellWord(r.Path), text.ShellWord(symbol))
	}
}

func declarationLine(d nav.Declaration) string {
	return fmt.Sprintf("%s:%d %s", d.Path, d.Line, text.Shortened(cmp.Or(d.Signature, d.Kind+" "+d.Name), 160))
}

// place writes a line of the described file as L12, and one of another with its path.
func (r *GSFile) place(path string, line int) string {
	if path == r.Path {
		return text.LineRange(line, line)
	}
	return fmt.Sprintf("%s:%d", path, line)
}

func (r *GSFile) declarationSection(title string, all []nav.Declaration, share int) text.Section {
	lines := lists.Distinct(lists.Map(all, func(d nav.Declaration) string { return fmt.Sprintf("%s:%d %s", d.Path, d.Line, d.Name) }))
	forms := [][]text.Entry{text.Entries(lines)}
	return text.Section{Title: title, Count: len(lines), Forms: forms, Share: share, Rest: r.spell.Arg("view", "uses")}
}

func (r *GSFile) memberSection(members []nav.Declaration) text.Section {
	signed := lists.Map(members, func(d nav.Declaration) string {
		return r.place(d.Path, d.Line) + " " + text.Shortened(cmp.Or(d.Signature, d.Name), 160)
	})
	named := lists.Map(members, func(d nav.Declaration) string { return lastName(d.Name) + " " + r.place(d.Path, d.Line) })
	forms := [][]text.Entry{text.Entries(signed), text.Packed(named)}
	return text.Section{Title: "Members", Count: len(members), Forms: forms, Share: 8, Rest: r.spell.Arg("json")}
}

func lastName(qualified string) string { return qualified[strings.LastIndexByte(qualified, '.')+1:] }

func (r *GSFile) calleeSection(calls []nav.Callee) text.Section {
	lines := lists.Distinct(lists.Map(calls, func(c nav.Callee) string { return c.Name + " " + r.place(c.Path, c.Line) }))
	return text.Section{Title: "Calls", Count: len(lines), Forms: [][]text.Entry{text.Packed(lines)}, Share: 3, Rest: r.spell.Arg("json")}
}

// useSection gives up, as room runs short: the repeats of a path, the text of tests, and then all text.
func (r *GSFile) useSection(title string, uses []nav.Use, share int) text.Section {
	files := byPath(uses)
	count, sourceSize := 0, 0
	var full, grouped, testsShort, short []text.Entry
	for _, inFile := range files {
		count += len(inFile)
		numbers := lists.Map(inFile, func(use nav.Use) int { return use.Line })
		listed := text.Entry{Text: lineList(inFile[0].Path, numbers), Items: len(inFile)}
		below := text.Entry{Text: inFile[0].Path, Items: len(inFile)}
		for _, use := range inFile {
			full = append(full, text.Entry{Text: use.Path + ":" + useText(use), Items: 1})
			below.Text += "\n    " + useText(use)
		}
		grouped, short = append(grouped, below), append(short, listed)
		if inFile[0].Test {
			below = listed
		} else {
			sourceSize += len(below.Text)
		}
		testsShort = append(testsShort, below)
	}
	forms := [][]text.Entry{full, grouped, testsShort, short}
	if sourceSize < usesRoom*3/4 && share >= usesShare {
		forms = forms[:3] // The source's text is worth more than the last tests.
	}
	if count > mostWithPaths {
		forms = forms[1:]
	}
	return text.Section{Title: title, Count: count, Forms: forms, Share: share, Rest: r.spell.Arg("view", "uses")}
}

// byPath groups the uses of several overloads: source before tests, and each line once.
func byPath(uses []nav.Use) (files [][]nav.Use) {
	at := map[string]int{}
	for _, isTest := range []bool{false, true} {
		for _, use := range lists.Filter(uses, func(use nav.Use) bool { return use.Test == isTest }) {
			if _, ok := at[use.Path]; !ok {
				at[use.Path], files = len(files), append(files, nil)
			}
			files[at[use.Path]] = append(files[at[use.Path]], use)
		}
	}
	for i, inFile := range files {
		slices.SortStableFunc(inFile, func(a, b nav.Use) int { return a.Line - b.Line })
		files[i] = slices.CompactFunc(inFile, func(a, b nav.Use) bool { return a.Line == b.Line })
	}
	return files
}

// useText begins with the line's number. Of the kinds it names those that the text may not show at a glance.
func useText(use nav.Use) string {
	line := fmt.Sprint(use.Line)
	if use.In != "" {
		line += " in " + use.In
	}
	if use.Kind == "write" || use.Kind == "key" || use.Kind == "value" {
		line += " (" + use.Kind + ")"
	}
	return line + throughText(use.Caller) + ": " + use.Text
}

func lineList(path string, lines []int) string {
	return path + ":" + strings.Join(lists.Map(lines, func(line int) string { return fmt.Sprint(line) }), ",")
}

// mentionSections gives what a rename must still look at, and what it must leave alone.
func (r *GSFile) mentionSections(mentions []nav.Mention, uncut bool) []text.Section {
	var full, short, namesakes []string
	for _, m := range mentions {
		if len(m.Namesakes) > 0 {
			namesakes = append(namesakes, lineList(m.Path, m.Namesakes))
		}
		if len(m.Lines) > 0 {
			lines := lists.Map(m.Lines, func(line nav.Line) string { return fmt.Sprintf("%s:%d: %s", m.Path, line.Line, line.Text) })
			full = append(full, strings.Join(lines, "\n  "))
			short = append(short, lineList(m.Path, lists.Map(m.Lines, func(line nav.Line) int { return line.Line })))
		}
	}
	rest := r.spell.Arg("view", "uses")
	const title = "Files with the word in comments, strings, text or local names"
	inText := text.Section{Title: title, Count: len(full), Share: 2, Rest: rest}
	inText.Forms = [][]text.Entry{text.Entries(full), text.Entries(short)}
	inCode := text.Section{Title: "Files with other code of this name", Count: len(namesakes), Share: 1, Rest: rest}
	if !uncut {
		namesakes = namesakes[:min(len(namesakes), mostNamesakes)]
	}
	inCode.Forms = [][]text.Entry{text.Entries(namesakes)}
	return []text.Section{inText, inCode}
}
