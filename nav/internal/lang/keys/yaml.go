package keys

import (
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/lex"
	"coldstart/nav/internal/lang/outline"
)

// openKey is a key whose value has not ended.
type openKey struct {
	symbol, indent int
	leaf           bool // its value is a scalar or a list, so what is indented below it is no key
	keepsBlanks    bool
}

// scanYAML lists the keys of nested mappings. Any line that starts no key belongs to the key before it.
func scanYAML(source string, f *facts.File, _ *facts.Builder) {
	var open []openKey
	number, offset, valueEnd, inList := 0, 0, 0, false
	for line := range strings.Lines(source) {
		text := strings.TrimSpace(line)
		indent, inValue := len(line)-len(strings.TrimLeft(line, " ")), offset < valueEnd
		number, offset = number+1, offset+len(line)
		last := openKey{symbol: -1, indent: -1, leaf: inList}
		if len(open) > 0 {
			last = open[len(open)-1]
		}
		switch key, value, isKey := cutKey(text); {
		case inValue:
		case text == "" && !last.keepsBlanks, text != "" && text[0] == '#' && indent <= last.indent && !last.keepsBlanks:
			continue
		case strings.HasPrefix(line, "---") || strings.HasPrefix(line, "..."):
			open, inList = nil, false
		case last.leaf && indent > last.indent:
		case text == "-" || strings.HasPrefix(text, "- "):
			inList = len(open) == 0
			if !inList {
				open[len(open)-1].leaf = true
			}
		case isKey:
			open = slices.DeleteFunc(open, func(k openKey) bool { return k.indent >= indent })
			s := facts.Symbol{Kind: "key", Name: key, Signature: text, Parent: -1, StartLine: number}
			if len(open) > 0 {
				s.Parent = open[len(open)-1].symbol
			}
			value = withoutProperties(value)
			block := value != "" && (value[0] == '|' || value[0] == '>')
			open = append(open, openKey{outline.Add(f, s), indent, value != "" ||
				len(open) == outline.MaxDepth, block && strings.Contains(value, "+")})
			if value != "" {
				start := offset - len(line) + strings.LastIndex(line, value)
				valueEnd = start + flowLength(source[start:])
			}
		}
		for _, k := range open {
			f.Symbols[k.symbol].EndLine = number
		}
	}
}

func cutKey(text string) (key, value string, ok bool) {
	if text == "" || strings.IndexByte("#{[|>%", text[0]) >= 0 {
		return "", "", false
	}
	for i := yamlQuoted(text); i < len(text); i++ {
		if text[i] == ':' && (i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '\t') {
			key = strings.TrimSpace(strings.Trim(strings.TrimSpace(text[:i]), `"'`))
			return key, strings.TrimSpace(text[i+1:]), key != ""
		}
	}
	return "", "", false
}

func yamlQuoted(text string) int {
	length := lex.Quoted(text, `"`)
	for strings.HasPrefix(text[length:], "'") && text[0] == '\'' { // a quote is escaped by doubling it
		length = lex.Through(text, length+1, "'")
	}
	return length
}

// withoutProperties is a value without its anchor and tag, and "" for a comment.
func withoutProperties(value string) string {
	for value != "" && (value[0] == '&' || value[0] == '!') {
		_, value, _ = strings.Cut(value, " ")
		value = strings.TrimSpace(value)
	}
	if strings.HasPrefix(value, "#") {
		return ""
	}
	return value
}

// flowLength measures a value in quotes or brackets, which may go on at any indentation.
func flowLength(text string) int {
	if text[0] != '[' && text[0] != '{' {
		return yamlQuoted(text)
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
			if depth == 0 {
				return i + 1
			}
		case strings.IndexByte(" \n[{,", text[i-1]) >= 0:
			i += max(yamlQuoted(text[i:]), lex.HashComment(text[i:]), 1) - 1
		}
	}
	return len(text)
}

// yamlRestsOn takes the whole file for a value with an alias, and for any key of a template.
func yamlRestsOn(lines []string, f *facts.File) func(symbol int) [][2]int {
	template := slices.ContainsFunc(lines, func(line string) bool {
		text := strings.TrimSpace(line)
		return strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "{%") || strings.HasPrefix(text, "<%")
	})
	return func(symbol int) [][2]int {
		if template || slices.ContainsFunc(outline.Text(lines, &f.Symbols[symbol]), holdsAlias) {
			return outline.Everything(lines)
		}
		return nil
	}
}

func holdsAlias(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\n[{,", r) }) {
		if len(word) > 1 && word[0] == '*' && word[1] != '*' {
			return true
		}
	}
	return false
}
