// Package markdown lists the headings of Markdown. Its grammar can abort the process, and is not needed for that.
package markdown

import (
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// Language is Markdown. A heading's symbol is its whole section.
var Language = spec.Language{Name: "markdown", Files: ".md .markdown .mdx .mdc", Finish: scan, RestsOn: restsOn, MaxSymbols: outline.MaxKeys}

type section struct{ symbol, level int }

type scanner struct {
	file *facts.File
	open []section
	// The last two lines that are not blank.
	lastText, textBefore int
}

func scan(source string, f *facts.File, _ *facts.Builder) {
	s := scanner{file: f}
	// closer ends the front matter, code or comment that is being passed over.
	number, closer, paragraph, afterBlank := 0, "", "", true
	for line := range strings.Lines(source) {
		number++
		text, above := strings.TrimSpace(line), paragraph
		indented := strings.HasPrefix(line, "    ") || line[0] == '\t'
		paragraph = ""
		switch level := len(text) - len(strings.TrimLeft(text, "#")); {
		case text == "":
			afterBlank = true
			continue
		case closer != "":
			if closes(text, closer) {
				closer, afterBlank, s.lastText = "", true, number
				continue
			}
		case number == 1 && (text == "---" || text == "+++"):
			closer = text
		case fence(text) != "":
			closer = fence(text)
		case strings.HasPrefix(text, "<!--") && !strings.Contains(text, "-->"):
			closer = "-->"
		case indented:
		case level > 0 && level <= 6 && len(text) > level && (text[level] == ' ' || text[level] == '\t'):
			s.heading(level, title(text[level:]), number)
		case above != "" && strings.Trim(text, "=") == "":
			s.heading(1, above, number-1)
		case above != "" && len(text) > 1 && strings.Trim(text, "-") == "":
			s.heading(2, above, number-1)
		case afterBlank && strings.IndexByte("-*>|<{", text[0]) < 0:
			paragraph = text
		}
		afterBlank, s.lastText, s.textBefore = false, number, s.lastText
	}
	s.close(0, s.lastText)
}

// fence is the run of marks that opens a block of code, perhaps as an item of a list.
func fence(text string) string {
	text = strings.TrimLeft(text, "-*+0123456789. ")
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	rest := strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(rest, "`") {
		return ""
	}
	return text[:len(text)-len(rest)]
}

func closes(text, closer string) bool {
	if closer == "-->" {
		return strings.Contains(text, closer)
	}
	return strings.HasPrefix(text, closer) && strings.Trim(text, closer[:1]) == ""
}

// title drops the closing marks of a heading, and an anchor such as {#usage}.
func title(text string) string {
	text, _, _ = strings.Cut(text, " {#")
	if bare := strings.TrimRight(text, "#"); strings.HasSuffix(bare, " ") {
		text = bare
	}
	return strings.TrimSpace(text)
}

func (s *scanner) heading(level int, text string, line int) {
	name := strings.TrimSpace(strings.ReplaceAll(text, "`", ""))
	if name == "" {
		return
	}
	if s.lastText == line { // it is underlined
		s.lastText = s.textBefore
	}
	s.close(level, s.lastText)
	symbol := facts.Symbol{Kind: "heading", Name: name, Signature: "######"[:level] + " " + text, Parent: -1, StartLine: line}
	if len(s.open) > 0 {
		symbol.Parent = s.open[len(s.open)-1].symbol
	}
	i := outline.Add(s.file, symbol)
	s.file.Symbols[i].Qualified = s.file.Symbols[i].Name
	s.open = append(s.open, section{i, level})
}

// close ends the sections of a level and those below it.
func (s *scanner) close(level, line int) {
	for last := len(s.open) - 1; last >= 0 && s.open[last].level >= level; last-- {
		s.file.Symbols[s.open[last].symbol].EndLine, s.open = line, s.open[:last]
	}
}

// restsOn gives the definitions of the links and footnotes that a section uses, each with the lines that continue it.
func restsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	defined := map[string][][2]int{}
	for i, line := range lines {
		if label, _, ok := strings.Cut(strings.TrimSpace(line), "]:"); ok && strings.HasPrefix(label, "[") {
			end := i + 1
			for end < len(lines) && (strings.HasPrefix(lines[end], " ") || strings.HasPrefix(lines[end], "\t")) {
				end++
			}
			label = strings.ToLower(label[1:])
			defined[label] = append(defined[label], [2]int{i + 1, end})
		}
	}
	return func(symbol int) (stretches [][2]int) {
		text := strings.Join(strings.Fields(strings.Join(outline.Text(lines, &f.Symbols[symbol]), "")), " ")
		for part := range strings.SplitSeq(strings.ToLower(text), "[") {
			label, _, _ := strings.Cut(part, "]")
			stretches = append(stretches, defined[label]...)
		}
		return stretches
	}
}
