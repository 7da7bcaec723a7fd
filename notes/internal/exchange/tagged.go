package exchange

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// In tagged Markdown a note is a heading with its id, a line tagged with its kind that holds its main text,
// and a tagged line for each other text. What no tag can say follows as JSON in a comment.
var (
	exportHeading = pattern(`^## (.*?) *<!-- id: (\S+) -->\s*$`)
	exportLine    = pattern(`^[-*] ([A-Z][A-Z -]*):(?: (.*))?$`)
	exportRest    = pattern(`^<!-- (\{.*\}) -->\s*$`)
)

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
	{tag: "OWNS", key: "owns", list: true}, {tag: "READS FROM", key: "readsFrom", list: true}, {tag: "WRITES TO", key: "writesTo", list: true},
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
	fmt.Fprintf(b, "\n## %s <!-- id: %s -->\n\n", strings.Join(strings.Fields(title), " "), take("id"))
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
		fmt.Fprintf(b, "<!-- %s -->\n", rest)
	}
}

func (r *reader) readExported(lines []string) {
	var spec record.Object
	for i := 0; i < len(lines); i++ {
		number, line := i+1, lines[i]
		title, tag, rest := exportHeading().FindStringSubmatch(line), exportLine().FindStringSubmatch(line), exportRest().FindStringSubmatch(line)
		switch {
		case title != nil:
			spec = record.Object{"id": title[2], "title": title[1]}
			r.entries = append(r.entries, Entry{spec, r.source, number})
		case tag != nil && spec != nil:
			var more string
			more, i = continuation(lines, i)
			if !readTagged(spec, tag[1], strings.TrimSpace(tag[2]+more)) {
				r.skip(number, "an unknown tag", line)
			}
		case rest != nil && spec != nil && record.Decode([]byte(rest[1])) != nil:
			maps.Copy(spec, record.Decode([]byte(rest[1])).Fields)
		case strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "# "):
			if strings.HasPrefix(line, "#") {
				spec = nil // What follows is not about the note above.
			}
			r.skip(number, "not a line of an exported note", line)
		}
	}
}

// continuation gives the indented lines after line i, each after a line feed, and the index of the last.
func continuation(lines []string, i int) (text string, last int) {
	var b strings.Builder
	for ; i+1 < len(lines) && (strings.HasPrefix(lines[i+1], "  ") || lines[i+1] == ""); i++ {
		b.WriteString("\n" + strings.TrimPrefix(lines[i+1], "  "))
	}
	return b.String(), i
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
