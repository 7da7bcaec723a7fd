package masking

import "strings"

// This file is for the places in which every value is a secret.

// manifestAt hides the data of the Kubernetes Secret whose kind stands at an offset.
func (s *scanner) manifestAt(at int) {
	start := strings.LastIndex(s.text[:at], "\n---") + 1
	document, _, _ := strings.Cut(s.text[start:], "\n---")
	for _, key := range [...]string{"data:\n", "stringData:\n"} {
		i := strings.Index("\n"+document, "\n"+key)
		if i < 0 {
			continue
		}
		from := i + len(key)
		to := from
		for line := range strings.Lines(document[from:]) {
			if line[0] > ' ' {
				break
			}
			to += len(line)
		}
		s.findValues(start+from, start+to)
	}
}

// findValues hides every value in some lines, and leaves the keys.
func (s *scanner) findValues(from, to int) {
	for line := range strings.Lines(s.text[from:to]) {
		value := strings.TrimLeft(line, " \t-{[")
		key := span(value, func(c byte) bool { return isNamePart(c) || isQuote(c) })
		rest := strings.TrimLeft(value[key:], " \t")
		isKey := key > 0 && hasAnyPrefix(rest, ":", "=")
		if isKey && strings.Trim(rest, "=\n") != "" && !looksRandom(value[:key], 8) { // Base64 ends in "=" too.
			value = strings.TrimLeft(rest[1:], " \t")
		}
		value = strings.TrimLeft(value, `"'`)
		start := from + len(line) - len(value)
		value = strings.TrimRight(value, " \t\n,\"'")
		isSection := strings.HasPrefix(line, "[") && strings.HasSuffix(value, "]")
		isSetting := value == "true" || value == "false" || value == "null" || hasAnyPrefix(value, "#", "${", "{{", "<%")
		if has(value, isAlnum) && !isSection && !isSetting && !isMadeUp(value) {
			s.report(start, start+len(value), password)
		}
		from += len(line)
	}
}
