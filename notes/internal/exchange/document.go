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

// frontMatter is YAML, which Markdown knows nothing of.
var frontMatter = pattern(`(?s)\A\s*---[ \t]*\n(.*?\n)?---[ \t]*(?:\n|\z)`)

// A document is Markdown, cut into the blocks that can each hold a note.
type document struct {
	// front has the keys of the front matter in lower case, each with its value or values.
	front map[string][]string
	// written is the text below the front matter, with its comments.
	written markdown
	// prose holds the lines of the text, with the front matter and comments blanked.
	prose []string
	// bare holds the lines of paragraphs and items, without their markers.
	bare   []string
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
	doc.prose = strings.Split(prose, "\n")
	// Editors leave a no-break space after a heading's marks.
	doc.cutBlocks(parse(proseParser(), strings.ReplaceAll(prose, "#\u00a0", "# ")))
	return doc, nil
}

func parseFront(text string) (map[string][]string, error) {
	var nodes map[string]yaml.Node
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
			blocks, end := d.blocks[i+1:], len(d.prose)+1
			for n, b := range blocks {
				if b.level > 0 && b.level <= title.level {
					blocks, end = blocks[:n], b.line
					break
				}
			}
			return d.between(title.next, end), blocks
		}
	}
	return "", nil
}
