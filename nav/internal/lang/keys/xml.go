package keys

import (
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/outline"
	"coldstart/nav/internal/lang/spec"
)

// An element is known by one of these attributes, or by the text of such a child, or else by its tag.
const (
	namingAttributes spec.Words = "id name key Name Key Include"
	namingChildren   spec.Words = "id artifactId"
)

// scanXML lists elements. Those that are open at an error run to the end of the file.
func scanXML(source string, f *facts.File, _ *facts.Builder) {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	type element struct {
		tag    xml.Name
		symbol int
	}
	var open []element
	lastLine, tooDeep := strings.Count(source, "\n"), 0
	for {
		start := int(decoder.InputOffset())
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		written := source[start:decoder.InputOffset()]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) == outline.MaxDepth {
				tooDeep++
				continue
			}
			s := facts.Symbol{
				Kind: "key", Name: elementName(token), Signature: written, Parent: -1, StartLine: line, EndLine: lastLine,
			}
			if len(open) > 0 {
				s.Parent = open[len(open)-1].symbol
			}
			open = append(open, element{token.Name, outline.Add(f, s)})
		case xml.EndElement:
			if tooDeep > 0 {
				tooDeep--
			} else if last := len(open) - 1; last >= 0 && open[last].tag == token.Name {
				f.Symbols[open[last].symbol].EndLine, _ = decoder.InputPos()
				open = open[:last]
			}
		case xml.CharData:
			text := strings.TrimSpace(written)
			short := text != "" && len(text) < 100 && !strings.Contains(text, "\n")
			if short && len(open) > 0 && tooDeep == 0 {
				e := open[len(open)-1]
				describe(f, e.symbol, e.tag.Local, text)
			}
		}
	}
}

func elementName(element xml.StartElement) string {
	for _, attribute := range element.Attr {
		if namingAttributes.Has(attribute.Name.Local) && strings.TrimSpace(attribute.Value) != "" {
			return attribute.Value
		}
	}
	return element.Name.Local
}

// describe shows the short text of an element that has no children so far.
func describe(f *facts.File, symbol int, tag, text string) {
	s := &f.Symbols[symbol]
	if symbol != len(f.Symbols)-1 || !strings.HasSuffix(s.Signature, ">") {
		return
	}
	s.Signature += text
	if namingChildren.Has(tag) && s.Parent > 0 {
		if parent := &f.Symbols[s.Parent]; parent.Signature == "<"+parent.Name+">" {
			parent.Name, parent.Signature = text, parent.Signature+" "+text
		}
	}
}

// xmlRestsOn takes the whole file where it defines entities, and otherwise the start of each element around.
func xmlRestsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	entities := slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, "<!ENTITY") })
	return func(symbol int) (stretches [][2]int) {
		if entities {
			return outline.Everything(lines)
		}
		for outer := f.Symbols[symbol].Parent; outer >= 0; outer = f.Symbols[outer].Parent {
			stretch := [2]int{f.Symbols[outer].StartLine, f.Symbols[outer].StartLine}
			for stretch[1] < len(lines) && !strings.Contains(lines[stretch[1]-1], ">") {
				stretch[1]++
			}
			stretches = append(stretches, stretch)
		}
		return stretches
	}
}
