package exchange

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// pattern compiles on first use, so that only an import pays.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	frontMatter = pattern(`(?s)\A\s*---[ \t]*\n(.*?\n)?---[ \t]*(?:\n|\z)`)
	heading     = pattern(`^ {0,3}(#{1,6})[\s\x{a0}]+(.*?)(?:\s+#+)?\s*$`)
	bullet      = pattern(`^([\s>]*)(?:[-*+•–]|\d+[.)])[\s\x{a0}]+(?:\[[ xX]\]\s+)?`)
	rule        = pattern(`^ {0,3}(?:={3,}|-{3,}|\*{3,}|_{3,})\s*$`)
	comment     = pattern(`(?s)<!--.*?-->`)
)

// A document is Markdown, cut into the blocks that can each hold a note.
type document struct {
	// front has the keys of the front matter in lower case, each with its value or values.
	front map[string][]string
	// lines are all those of the text, and prose the same with the front matter and comments blanked.
	lines, prose []string
	blocks       []block
}

// A block is a heading, a paragraph, or an item of a list. Fenced code belongs to the block before it.
type block struct {
	line int
	// level is that of a heading, and otherwise 0.
	level  int
	item   bool
	indent int
	text   string
}

func parseDocument(text string) (doc document, err error) {
	doc.lines = strings.Split(text, "\n")
	blank := func(part string) string { return strings.Repeat("\n", strings.Count(part, "\n")) }
	if match := frontMatter().FindStringSubmatch(text); match != nil {
		if doc.front, err = parseFront(match[1]); err != nil {
			return doc, err
		}
		text = blank(match[0]) + text[len(match[0]):]
	}
	doc.prose = strings.Split(comment().ReplaceAllStringFunc(text, blank), "\n")
	doc.cutBlocks()
	return doc, nil
}

func parseFront(text string) (map[string][]string, error) {
	var nodes map[string]yaml.Node
	if err := yaml.Unmarshal([]byte("\n"+text), &nodes); err != nil { // The line feed stands for the opening dashes.
		return nil, fmt.Errorf("its front matter is not a YAML mapping: %s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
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

func (d *document) cutBlocks() {
	fence, open := "", false
	for i, line := range d.prose {
		trimmed := strings.TrimSpace(strings.TrimLeft(line, " \t>"))
		last := len(d.blocks) - 1
		fenced := fence != ""
		if fenced && strings.HasPrefix(trimmed, fence) {
			fence = ""
		} else if !fenced && (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")) && strings.Count(trimmed, trimmed[:3]) == 1 {
			fence, fenced = trimmed[:3], true
		}
		title, marker := heading().FindStringSubmatch(line), bullet().FindStringSubmatch(line)
		switch {
		case fenced && last >= 0 && d.blocks[last].level == 0:
			d.blocks[last].text += "\n" + line
		case fenced:
			d.blocks = append(d.blocks, block{line: i + 1, text: line})
		case rule().MatchString(line):
			if open && !d.blocks[last].item && d.blocks[last].line == i && !isTagged(d.blocks[last].text) {
				d.blocks[last].level = 1 + strings.IndexByte("=-", trimmed[0])
			}
		case trimmed == "":
		case title != nil:
			d.blocks = append(d.blocks, block{line: i + 1, level: len(title[1]), text: title[2]})
		case marker != nil:
			d.blocks = append(d.blocks, block{line: i + 1, item: true, indent: len(marker[1]), text: strings.TrimSpace(line[len(marker[0]):])})
		case open && !isTagged(trimmed) && !label().MatchString(trimmed):
			d.blocks[last].text += " " + trimmed
		default:
			d.blocks = append(d.blocks, block{line: i + 1, text: trimmed})
		}
		open = !fenced && trimmed != "" && title == nil && !rule().MatchString(line)
	}
}

// label matches a line that starts a statement of its own, such as "Status: accepted", and so continues no other.
var label = pattern(`^[*_]*\p{Lu}[\pL-]*(?: [\pL-]+)?[*_]*:[*_]*(?:\s|$)`)

// name is a heading's words alone, in lower case.
func (b block) name() string {
	return strings.Join(words().FindAllString(strings.ToLower(b.text), -1), " ")
}

var words = pattern(`\pL+`)

// between gives the prose from one line up to another, counting from 1.
func (d document) between(from, to int) string {
	return strings.TrimSpace(strings.Join(d.prose[min(from, to)-1:to-1], "\n"))
}

// after is the first line past a heading, which may be underlined.
func (d document) after(title block) int {
	if title.line < len(d.prose) && !heading().MatchString(d.prose[title.line-1]) {
		return title.line + 2
	}
	return title.line + 1
}

// section gives the text and the blocks below the first heading that has the first of the names that any has.
func (d document) section(names ...string) (text string, blocks []block) {
	for _, name := range names {
		for i, title := range d.blocks {
			if title.level == 0 || title.name() != name {
				continue
			}
			blocks, end := d.blocks[i+1:], len(d.prose)+1
			for n, b := range blocks {
				if b.level > 0 && b.level <= title.level {
					blocks, end = blocks[:n], b.line
					break
				}
			}
			return d.between(d.after(title), end), blocks
		}
	}
	return "", nil
}
