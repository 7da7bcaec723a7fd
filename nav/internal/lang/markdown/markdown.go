// Package markdown lists the headings of Markdown, as goldmark reads it.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// Language is Markdown. A heading's symbol is its whole section.
var Language = spec.Language{
	Name: "markdown", Files: ".md .markdown .mdx .mdc", Revision: 1,
	Extraction:   spec.Extraction{Finish: addSections, MaxSymbols: outline.MaxKeys},
	Fingerprints: spec.Fingerprints{RestsOn: restsOn},
}

func addSections(source string, f *facts.File, _ *facts.Builder) {
	d := parse(source)
	type section struct{ symbol, level int }
	var open []section
	closeSections := func(level, nextLine int) {
		for len(open) > 0 && open[len(open)-1].level >= level {
			f.Symbols[open[len(open)-1].symbol].EndLine = d.lastTextBefore(nextLine)
			open = open[:len(open)-1]
		}
	}
	d.walk(func(n ast.Node) {
		heading, ok := n.(*ast.Heading)
		if !ok || !d.startsLine(heading) { // a heading in a quotation starts no section
			return
		}
		title := d.title(heading)
		name := strings.TrimSpace(strings.ReplaceAll(title, "`", ""))
		if name == "" {
			return
		}
		symbol := facts.Symbol{
			Kind: "heading", Name: name, Signature: strings.Repeat("#", heading.Level) + " " + title,
			Parent: -1, StartLine: d.lineOf(heading),
		}
		closeSections(heading.Level, symbol.StartLine)
		if len(open) > 0 {
			symbol.Parent = open[len(open)-1].symbol
		}
		i := outline.Add(f, symbol)
		f.Symbols[i].Qualified = f.Symbols[i].Name
		open = append(open, section{i, heading.Level})
	})
	closeSections(0, len(d.lines)+1)
}

// title is a heading as it is written, without an anchor such as {#usage}.
func (d *document) title(heading *ast.Heading) string {
	var lines []string
	for _, line := range heading.Source() {
		lines = append(lines, strings.TrimSpace(string(d.source[line.Start:line.Stop])))
	}
	title, _, _ := strings.Cut(strings.Join(lines, " "), " {#")
	return title
}
