package ruby

import (
	"regexp"
	"strings"
	"sync"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Haml and Slim have no grammar here, and give only the partials that they render.
var (
	Haml = spec.Language{
		Name: "haml", Files: ".haml",
		Extraction: spec.Extraction{Finish: findPartials},
		Resolution: spec.Resolution{Conventions: conventions},
	}
	Slim = spec.Language{
		Name: "slim", Files: ".slim",
		Extraction: spec.Extraction{Finish: findPartials},
		Resolution: spec.Resolution{Conventions: conventions},
	}
)

var renderLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[%.#\w][^=]*)?[=-]+\s*render[ (]\s*(?:partial: *|:partial *=> *)?["']([\w/.-]+)["']`)
})

func findPartials(source string, f *facts.File, _ *facts.Builder) {
	for i, line := range strings.Split(source, "\n") {
		if groups := renderLine().FindStringSubmatch(line); groups != nil {
			f.Marks = append(f.Marks, templateMark(facts.Mark{Line: i + 1, Enclosing: -1}, "partial", groups[1]))
		}
	}
}

// keepTags blanks all of a template but the code in its tags, and ends each tag as a statement.
func keepTags(source string) string {
	text := []byte(source)
	spec.Blank(text)
	for at, heading := 0, true; ; {
		open := strings.Index(source[at:], "<%")
		if open < 0 {
			return string(text)
		}
		at += open + len("<%")
		code, _, closed := strings.Cut(source[at:], "%>")
		if isComment := strings.HasPrefix(code, "#"); closed && isComment && heading {
			declareLocals(code, text[at:])
		} else if !isComment {
			heading = false
		}
		if !closed || strings.HasPrefix(code, "%") || strings.HasPrefix(code, "#") {
			continue
		}
		start, end := at+len(code)-len(strings.TrimLeft(code, "=-")), at+len(strings.TrimSuffix(code, "-"))
		at += len(code)
		if start < end {
			copy(text[start:], source[start:end])
			// A comment ends with its tag.
			lastLine := start + strings.LastIndexByte(source[start:end], '\n') + 1
			comment := strings.LastIndex(source[lastLine:end], "# ")
			if comment >= 0 && !strings.ContainsAny(source[lastLine:lastLine+comment], `"'`) {
				spec.Blank(text[lastLine+comment : end])
			}
			text[at] = ';'
		}
	}
}

var keyword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(,]\s*([a-z_]\w*):`) })

// declareLocals respells a partial's `# locals: (a:, b: 1)` as `a= b= _;`, so that its locals hide the helpers of
// their names.
func declareLocals(comment string, text []byte) {
	end := strings.LastIndexByte(comment, ')')
	if end < 0 || !strings.HasPrefix(strings.TrimSpace(comment[1:]), "locals:") {
		return
	}
	for _, groups := range keyword().FindAllStringSubmatchIndex(comment[:end], -1) {
		copy(text[groups[2]:], comment[groups[2]:groups[3]]+"=")
		text[end], text[len(comment)] = '_', ';'
	}
}
