package exchange

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// pattern compiles on first use, so that only an import pays.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// frontMatter is YAML, which Markdown knows nothing of.
var frontMatter = pattern(`(?s)\A\s*---[ \t]*\n(.*?\n)?---[ \t]*(?:\n|\z)`)

// A document is Markdown, cut into the blocks that can each hold a note.
type document struct {
	// front has the keys of the front matter in lower case, each with its value or values.
	front map[string][]string
	// written is the text below the front matter, with its comments.
	written markdown
	// prose holds the lines of the text, with the front matter, comments and struck-out words blanked.
	prose []string
	// struck lists the lines on which something was struck out.
	struck []int
	blocks []block
}

func parseDocument(text string) (doc document, err error) {
	if match := frontMatter().FindStringSubmatch(text); match != nil {
		doc.front, err = parseFront(match[1])
		if err != nil {
			return doc, err
		}
		text = lineFeedsOf(match[0]) + text[len(match[0]):]
	}
	doc.written = parse(fullParser(), text)
	prose := doc.written.withoutComments()
	if ourGuidance().MatchString(text) {
		prose = parse(fullParser(), ourGuidance().ReplaceAllStringFunc(text, lineFeedsOf)).withoutComments()
	}
	prose, doc.struck = parse(proseParser(), prose).withoutStruck()
	doc.prose = strings.Split(prose, "\n")
	// Editors leave a no-break space after a heading's marks.
	doc.cutBlocks(parse(proseParser(), strings.ReplaceAll(prose, "#\u00a0", "# ")))
	return doc, nil
}

// bareValue matches the lines that Cursor writes without quotes, although YAML needs them for "*.rs" or "Use: always".
var bareValue = pattern(`(?m)^((?:globs|paths|applyTo|description):[ \t]+|[ \t]*- +(\*))(.*)$`)

func quotedIfNeeded(line string) string {
	var parsed any
	if yaml.Unmarshal([]byte(line), &parsed) == nil {
		return line
	}
	match := bareValue().FindStringSubmatch(line)
	value := strings.TrimSpace(match[2] + match[3])
	if value == "[" || strings.HasSuffix(value, ",") || strings.Count(value, `"`)%2 == 1 && value[0] == '"' {
		return line // It goes on below.
	}
	return strings.TrimSuffix(match[1], match[2]) + strconv.Quote(value)
}

func parseFront(text string) (map[string][]string, error) {
	var nodes map[string]yaml.Node
	text = bareValue().ReplaceAllStringFunc(text, quotedIfNeeded)
	if err := yaml.Unmarshal([]byte("\n"+text), &nodes); err != nil { // The line feed stands for the opening dashes.
		cause := strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " ")
		return nil, fmt.Errorf("its front matter is not a YAML mapping: %s", cause)
	}
	front := map[string][]string{}
	for key, node := range nodes {
		values := []*yaml.Node{&node}
		if node.Kind == yaml.SequenceNode {
			values = node.Content
		}
		for _, value := range values {
			if value.Kind == yaml.ScalarNode && value.Tag != "!!null" {
				front[strings.ToLower(key)] = append(front[strings.ToLower(key)], strings.TrimSpace(value.Value))
			}
		}
	}
	return front, nil
}

// values gives all that the front matter has under any of the keys.
func (d document) values(keys ...string) (values []string) {
	for _, key := range keys {
		values = append(values, d.front[key]...)
	}
	return values
}

func (d document) value(keys ...string) string {
	if values := d.values(keys...); len(values) > 0 {
		return values[0]
	}
	return ""
}

// between gives the prose from one line up to another, counting from 1.
func (d document) between(from, to int) string {
	return strings.TrimSpace(strings.Join(d.prose[min(from, to)-1:to-1], "\n"))
}

// section gives the text and the blocks below the first heading that has the first of the names that any has.
func (d document) section(names ...string) (text string, blocks []block) {
	for _, name := range names {
		for i, title := range d.blocks {
			if title.level == 0 || title.name() != name {
				continue
			}
			return d.between(title.next, d.endOfSection(i)), blocksUnder(d.blocks[i:])
		}
	}
	return "", nil
}

// blocksUnder gives the blocks that belong to the heading which comes first.
func blocksUnder(blocks []block) []block {
	heading, rest := blocks[0], blocks[1:]
	if end := slices.IndexFunc(rest, func(b block) bool { return b.level > 0 && b.level <= heading.level }); end >= 0 {
		return rest[:end]
	}
	return rest
}

// endOfSection gives the first line after what belongs to a heading.
func (d document) endOfSection(heading int) int {
	if next := heading + 1 + len(blocksUnder(d.blocks[heading:])); next < len(d.blocks) {
		return d.blocks[next].line
	}
	return len(d.prose) + 1
}

// struckOut reports whether words were struck out in the section, or on the labelled line, with a name.
func (d document) struckOut(name string) bool {
	for i, b := range d.blocks {
		end := b.line + 1
		if b.level > 0 {
			end = d.endOfSection(i)
		}
		if b.name() == name && slices.ContainsFunc(d.struck, func(line int) bool { return b.line <= line && line < end }) {
			return true
		}
	}
	return false
}

func (d document) titleStruckOut() bool {
	return len(d.blocks) > 0 && d.blocks[0].level == 1 && slices.Contains(d.struck, d.blocks[0].line) &&
		slices.Contains([]string{"", "adr"}, d.blocks[0].name())
}
