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
	// Outside says that it is no file of the repository, so that another document may have the same Name.
	Outside bool
}

// An Entry is a note that was read, as a spec with an id that depends on the document alone.
type Entry struct {
	Spec   record.Object
	Source string
	Line   int
	// Exported says that the spec is a note from an export, with the id and the origin that it had there.
	Exported bool
	// Ended says that the document no longer stands by it, and By which document took its place.
	Ended bool
	By    string
	// Replaces names the documents that it supersedes and that were not read with it.
	Replaces []string
}

// A Reading is what some sources say.
type Reading struct {
	Entries []*Entry
	Skips   []Skip
	// Understood holds the sources that were read as documents: what has no entry, they do not say.
	Understood map[string]Source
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
	entries []*Entry
	skips   []Skip
	adrs    []*adr
}

// Read gives the notes in the sources, and what it could make nothing of. files are those of the repository.
func Read(sources []Source, files []string) Reading {
	r := &reader{tree: newTree(files, sources)}
	understood := map[string]Source{}
	for _, source := range sources {
		r.source = source.Name
		if doc, ok := r.parse(source.Text); ok {
			r.read(doc)
			understood[source.Name] = source
		}
	}
	r.addADRs()
	return Reading{r.entries, r.skips, understood}
}

// parse gives a source as a document, unless it is an export, which it reads, or cannot be understood.
func (r *reader) parse(data []byte) (doc document, ok bool) {
	data, err := schema.Decode(data)
	if err != nil {
		r.skip(0, "it is "+err.Error(), "")
		return doc, false
	}
	text := strings.ReplaceAll(string(data), "\r", "\n")
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.EqualFold(path.Ext(r.source), ".json") {
		r.readJSON(data)
		return doc, false
	}
	doc, err = parseDocument(text)
	switch {
	case err != nil:
		r.skip(1, err.Error(), "")
	case isExported(doc):
		r.readExported(doc)
	default:
		ok = true
	}
	return doc, ok
}

func (r *reader) read(doc document) {
	isIndex := isAboutItsFolder(r.source) && path.Ext(r.source) != ".mdc"
	switch {
	case len(doc.blocks) == 0 && len(doc.front) == 0:
		r.skip(0, "it is empty", "")
	case isPointer(r.source, doc):
		r.skip(0, "it only points to another file", doc.between(1, len(doc.prose)+1))
	case isADR(r.source, doc) && (!isIndex || numberOf(r.source) != ""):
		r.readADR(doc)
	case isKnowledge(r.source, doc):
		r.readKnowledge(doc)
	case isIndex:
		r.skip(0, "an index or template, with no tagged line", "")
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

// add gives the spec its origin and its id.
func (r *reader) add(line int, spec record.Object, identity ...string) *Entry {
	spec["id"], spec["origin"] = IDOf(spec, identity...), r.source
	entry := &Entry{Spec: spec, Source: r.source, Line: line}
	r.entries = append(r.entries, entry)
	return entry
}

// IDOf makes an id of a spec's title and of what else sets it apart.
func IDOf(spec record.Object, identity ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	return fmt.Sprintf("%s-%x", cmp.Or(record.Slug(spec.String("title")), "note"), sum[:3])
}

// PlacesOf gives the files, folders and globs that a spec is about.
func PlacesOf(spec record.Object) (places []string) {
	for _, anchor := range spec.Objects("anchors") {
		places = append(places, anchor.String("path"))
	}
	return append(places, spec.Strings("covers")...)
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
