package exchange

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// In tagged Markdown a note is a heading with its id, a line tagged with its kind that holds its main text,
// and a tagged line for each other text. What no tag can say follows as JSON in a comment.
const (
	commentStart = "<!-- "
	commentEnd   = " -->"
	idComment    = commentStart + "id: "
)

var exportTag = pattern(`(?s)^([A-Z][A-Z -]*):(?:\s(.*))?$`)

// A field is a key of a spec that has a tag. It holds one text, a list of them, or a list of objects in the form
// "`path` `symbol`: text", whose keys are then named.
type field struct {
	tag, key           string
	list               bool
	first, names, text string
}

var fields = []field{
	{tag: "BECAUSE", key: "reason"}, {tag: "REJECTED", key: "rejected", list: true},
	{tag: "SEVERITY", key: "severity"}, {tag: "FIXED BY", key: "fixedBy"},
	{tag: "OWNS", key: "owns", list: true}, {tag: "READS FROM", key: "readsFrom", list: true},
	{tag: "WRITES TO", key: "writesTo", list: true},
	{tag: "FACET", key: "facets", list: true, first: "symbol", names: "flows", text: "detail"},
	{tag: "STEP", key: "steps", list: true, first: "path", names: "symbols", text: "role"},
	{tag: "INVARIANT", key: "invariants", list: true},
	{tag: "ANCHOR", key: "anchors", list: true, first: "path", names: "symbols"}, {tag: "COVERS", key: "covers", list: true},
	{tag: "ALIAS", key: "identityAliases", list: true}, {tag: "SYMPTOM", key: "incidentAliases", list: true},
	{tag: "SUPERSEDED BY", key: ByKey}, {tag: "SUPERSEDED BECAUSE", key: BecauseKey}, {tag: "ORIGIN", key: "origin"},
}

const decidedTag = "DECIDED"

func mainKey(noteType string) string {
	if noteType == record.Lesson {
		return "body"
	}
	return "summary"
}

// Markdown gives exported notes as tagged lines.
func Markdown(export Export) string {
	var b strings.Builder
	b.WriteString("# Notes\n")
	for _, spec := range export.Notes {
		writeTagged(&b, maps.Clone(spec))
	}
	return b.String()
}

func writeTagged(b *strings.Builder, spec record.Object) {
	take := func(key string) string {
		defer delete(spec, key)
		return spec.String(key)
	}
	line := func(tag, text string) {
		b.WriteString(strings.TrimRight("- "+tag+": "+strings.ReplaceAll(text, "\n", "\n  "), " ") + "\n")
	}
	noteType, title := take("type"), take("path")
	if title == "" {
		title = take("title")
	}
	fmt.Fprintf(b, "\n## %s %s\n\n", strings.Join(strings.Fields(title), " "), idComment+take("id")+commentEnd)
	tag := strings.ToUpper(cmp.Or(take("kind"), noteType))
	if tag == strings.ToUpper(fold.Decision) {
		tag = decidedTag
	}
	line(tag, take(mainKey(noteType)))
	for _, f := range fields {
		if !f.list && spec.HasString(f.key) {
			line(f.tag, spec.String(f.key))
		}
		for _, text := range spec.Strings(f.key) {
			line(f.tag, text)
		}
		for _, part := range spec.Objects(f.key) {
			names := append([]string{part.String(f.first)}, part.Strings(f.names)...)
			line(f.tag, strings.TrimSuffix("`"+strings.Join(names, "` `")+"`: "+part.String(f.text), ": "))
		}
		delete(spec, f.key)
	}
	if len(spec) > 0 {
		rest, _ := json.Marshal(spec) // It escapes the > that could end the comment.
		b.WriteString(commentStart + string(rest) + commentEnd + "\n")
	}
}

func isExported(doc document) bool {
	for node := range doc.written.root.Children() {
		if _, id := exportedHeading(doc.written, node); id != "" {
			return true
		}
	}
	return false
}

// exportedHeading gives the title and id of the note that a node begins. The id is empty if it begins none.
func exportedHeading(m markdown, node ast.Node) (title, id string) {
	heading, isHeading := node.(*ast.Heading)
	if !isHeading || heading.Level != 2 {
		return "", ""
	}
	text, closed := strings.CutSuffix(m.textOf(heading), commentEnd)
	at := strings.LastIndex(text, idComment)
	if !closed || at < 0 {
		return "", ""
	}
	return strings.TrimSpace(text[:at]), text[at+len(idComment):]
}

func (r *reader) readExported(doc document) {
	var spec record.Object
	for _, part := range doc.written.parts() {
		title, id := exportedHeading(doc.written, part.node)
		heading, isHeading := part.node.(*ast.Heading)
		read := 0 // how many of the part's lines are dealt with
		switch {
		case id != "":
			spec, read = record.Object{"id": id, "title": title}, 1
			r.entries = append(r.entries, &Entry{Spec: spec, Source: r.source, Line: part.line, Exported: true})
		case isHeading && heading.Level == 1:
			read = 1
		case isHeading:
			spec = nil // What follows is not about the note above.
		case spec == nil:
		case part.node.Kind() == ast.KindListItem:
			read = r.readExportedItem(spec, part)
		case part.node.Kind() == ast.KindHTMLBlock:
			inside := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(part.lines[0]), commentStart), commentEnd)
			if rest := record.Decode([]byte(inside)); rest != nil {
				maps.Copy(spec, rest.Fields)
				read = 1
			}
		}
		for i := read; i < len(part.lines); i++ {
			if strings.TrimSpace(part.lines[i]) != "" {
				r.skip(part.line+i, "not a line of an exported note", part.lines[i])
			}
		}
	}
}

// readExportedItem takes an item's text as it was written, whatever Markdown it holds, and counts the lines that it took.
func (r *reader) readExportedItem(spec record.Object, item part) (read int) {
	_, text, _ := strings.Cut(item.lines[0], " ") // after the marker
	for read = 1; read < len(item.lines); read++ {
		line, indented := strings.CutPrefix(item.lines[read], "  ")
		if !indented && line != "" {
			break
		}
		text += "\n" + line
	}
	tag := exportTag().FindStringSubmatch(text)
	if tag == nil {
		return 0
	}
	if known := readTagged(spec, tag[1], strings.TrimSpace(tag[2])); !known {
		r.skip(item.line, "an unknown tag", item.lines[0])
	}
	return read
}

func readTagged(spec record.Object, tag, text string) (known bool) {
	if spec["type"] == nil {
		return readKind(spec, tag, text)
	}
	i := slices.IndexFunc(fields, func(f field) bool { return f.tag == tag })
	if i < 0 {
		return false
	}
	switch f := fields[i]; {
	case !f.list:
		spec[f.key] = text
	case f.first == "":
		appendTo(spec, f.key, text)
	default:
		head, said, _ := strings.Cut(text, "`:")
		names := strings.Split(strings.Trim(head, "`"), "` `")
		part := map[string]any{f.first: names[0]}
		if len(names) > 1 {
			part[f.names] = record.List(names[1:])
		}
		if f.text != "" {
			part[f.text] = strings.TrimSpace(said)
		}
		appendTo(spec, f.key, part)
	}
	return true
}

func readKind(spec record.Object, tag, text string) (known bool) {
	kind := strings.ToLower(tag)
	if tag == decidedTag {
		kind = fold.Decision
	}
	switch {
	case kind == schema.FileSingle || kind == schema.FileHub:
		spec["type"], spec["path"] = kind, spec["title"]
		delete(spec, "title")
	case kind == record.Flow || kind == record.Lesson:
		spec["type"] = kind
	case slices.Contains(schema.KindNames(), kind):
		spec["type"], spec["kind"] = record.Lesson, kind
	default:
		return false
	}
	if text != "" {
		spec[mainKey(spec.String("type"))] = text
	}
	return true
}
