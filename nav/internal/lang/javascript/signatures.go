package javascript

import (
	"strings"

	rewrite "coldstart/nav/internal/lang/respell"
)

// partSignatures puts a semicolon before a generic call signature that only a line break parts from the member above.
// The grammar would take its type parameters for the arguments of that member's type, and lose the rest of the interface.
func partSignatures(source string) string {
	if !strings.Contains(source, "interface ") || !strings.Contains(source, " <") && !strings.Contains(source, "\t<") {
		return source
	}
	s := rewrite.New(source)
	inside, outerIndent, above := false, 0, ""
	for at, line := range s.Lines() {
		code := strings.TrimSpace(line)
		if code == "" {
			continue
		}
		indent := strings.Index(line, code)
		switch {
		case strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(code, "export "), "declare "), "interface "):
			inside, outerIndent = true, indent
		case indent <= outerIndent:
			inside = inside && (code[0] == '>' || code == "{") // the end of a long heading
		case inside && code[0] == '<' && endsInNamedType(above):
			s.Put(at+indent-1, at+indent, ";")
		}
		above = code
	}
	return string(s.Text)
}

func endsInNamedType(code string) bool {
	if strings.HasSuffix(code, ">") {
		return !strings.HasSuffix(code, "=>")
	}
	return rewrite.Regexp(`\b[A-Z]\w*$`).MatchString(code)
}
