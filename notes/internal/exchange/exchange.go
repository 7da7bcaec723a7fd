// Package exchange turns documents that people and other tools keep into specs, and notes into such documents.
package exchange

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// The keys that an exported note has beside those of a spec.
const (
	ByKey      = "supersededBy"
	BecauseKey = "supersededBecause"
)

// A Source is a document to read.
type Source struct {
	// Name is its path from the top of the repository or, for one outside, from the folder above what was named.
	Name string
	Text []byte
}

// An Entry is a note that was read, as a spec with an id that depends on the document alone.
type Entry struct {
	Spec   record.Object
	Source string
	Line   int
}

// A Skip is something that was not imported.
type Skip struct {
	Source string `json:"source"`
	// Line is 0 for a whole document.
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
	Text   string `json:"text,omitempty"`
}

type reader struct {
	tree    *tree
	source  string
	entries []Entry
	skips   []Skip
	adrs    []adr
}

// Read gives the notes in the sources, and what it could make nothing of. files are those of the repository.
func Read(sources []Source, files []string) ([]Entry, []Skip) {
	r := &reader{tree: newTree(files, sources)}
	for _, source := range sources {
		r.source = source.Name
		r.read(source.Text)
	}
	r.addADRs()
	return r.entries, r.skips
}

func (r *reader) read(data []byte) {
	data, err := schema.Decode(data)
	if err != nil {
		r.skip(0, "it is "+err.Error(), "")
		return
	}
	text := strings.ReplaceAll(string(data), "\r", "\n")
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.EqualFold(path.Ext(r.source), ".json") {
		r.readJSON(data)
		return
	}
	doc, err := parseDocument(text)
	switch {
	case err != nil:
		r.skip(1, err.Error(), "")
	case len(doc.blocks) == 0 && len(doc.front) == 0:
		r.skip(0, "it is empty", "")
	case isExported(doc):
		r.readExported(doc)
	case isAboutItsFolder(r.source) && !isKnowledge(doc):
		r.skip(0, "an index or template, with no tagged line", "")
	case isADR(r.source, doc):
		r.readADR(doc)
	case isKnowledge(doc):
		r.readKnowledge(doc)
	default:
		r.readFact(doc)
	}
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func isAboutItsFolder(name string) bool {
	lower := strings.ToLower(stem(name))
	isIndex := slices.Contains([]string{"readme", "index", "_index", "memory", "toc"}, lower)
	return isIndex || strings.TrimLeft(lower, "adr0-_.") == "template"
}

func (r *reader) skip(line int, reason, text string) {
	r.skips = append(r.skips, Skip{r.source, line, reason, text})
}

// add gives the spec its origin, and an id made of its title and of what else sets it apart.
func (r *reader) add(line int, spec record.Object, identity ...string) {
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	spec["id"] = fmt.Sprintf("%s-%x", cmp.Or(record.Slug(spec.String("title")), "note"), sum[:3])
	spec["origin"] = r.source
	r.entries = append(r.entries, Entry{spec, r.source, line})
}

func lesson(kind, title, body string) record.Object {
	return record.Object{"type": record.Lesson, "kind": kind, "title": title, "body": body}
}

// titleOf is the first sentence of a text, cut at a word if it is long.
func titleOf(text string) string {
	const length = 70
	title := ""
	for _, word := range strings.Fields(strings.ReplaceAll(text, "**", "")) {
		if len(title)+len(word) > length {
			return cmp.Or(strings.TrimSpace(title), strings.ToValidUTF8(word[:min(len(word), length)], "")) + "…"
		}
		title += word + " "
		if strings.HasSuffix(word, ".") && strings.Count(word, ".") == 1 && len(title) > length/4 {
			break
		}
	}
	return strings.TrimSuffix(strings.TrimSpace(title), ".")
}

func appendTo(spec record.Object, key string, value any) {
	list, _ := spec[key].([]any)
	spec[key] = append(list, value)
}
