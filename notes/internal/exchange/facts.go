package exchange

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
)

// kindSynonyms are what other tools call our kinds.
var kindSynonyms = map[string]string{"feedback": fold.Collaboration, "user": fold.Collaboration, "preference": fold.Collaboration,
	"gotcha": "trap", "pitfall": "trap", "convention": "rule", "constraint": fold.Invariant, "bug": "bug-cause"}

// readFact makes one lesson of a whole document.
func (r *reader) readFact(doc document) {
	for _, line := range doc.withoutIncludes() {
		r.skip(line.line, "it names another file; import that too", line.text)
	}
	title, start := doc.value("title", "name"), 1
	if len(doc.blocks) > 0 && doc.blocks[0].level > 0 {
		title, start = cmp.Or(title, doc.blocks[0].text), doc.blocks[0].next
	}
	body := doc.between(start, len(doc.prose)+1)
	if description := doc.value("description", "summary"); !strings.Contains(body, description) {
		body = strings.TrimSpace(description + "\n\n" + body)
	}
	if body == "" {
		r.skip(0, "it has no text below its title", "")
		return
	}
	if title == "" && strings.HasPrefix(body, "```") {
		title = stem(r.source)
	}
	places := r.scopeOf(doc, title, body)
	spec := lesson(r.kindOf(doc, len(places) > 0), cmp.Or(title, titleOf(body)), body)
	r.tree.attach(spec, places...)
	if aliases := doc.values("aliases", "tags", "keywords"); len(aliases) > 0 {
		spec["identityAliases"] = record.List(aliases)
	}
	for _, key := range []string{"severity", schema.ConfidenceKey} {
		if value := doc.value(key); value != "" {
			spec[key] = strings.ToLower(value)
		}
	}
	twin := slices.IndexFunc(r.entries, func(e *Entry) bool {
		return e.Spec["body"] == body && slices.Equal(PlacesOf(e.Spec), PlacesOf(spec))
	})
	if twin >= 0 {
		r.skip(0, "it says the same as "+r.entries[twin].Source, "")
		return
	}
	r.add(0, spec, "fact", path.Base(r.source), spec.String("title"))
}

// scopeOf gives the places that a document is about, and none if that is the whole project.
func (r *reader) scopeOf(doc document, title, body string) []string {
	declared := r.tree.declared(doc, r.source)
	always := strings.EqualFold(doc.value("alwaysapply"), "true")
	switch {
	case len(declared) > 0 && !always:
		return declared
	case isInstructions(r.source) || isMemoryBank(r.source) || always:
		return r.tree.owner(r.source)
	}
	named := func(text string) []string { return r.tree.named(text, path.Dir(r.source)) }
	second := slices.IndexFunc(doc.blocks, func(b block) bool { return b.level > 0 && b.line > doc.blocks[0].line })
	if second < 0 || declaredKind(doc) != "" {
		return named(title + "\n\n" + body)
	}
	// A text of several sections is about what its title names, and what it opens with and comes back to.
	at := doc.blocks[second].line
	later := named(doc.between(at, len(doc.prose)+1))
	inPassing := func(place string) bool { return isDocument(place) || !slices.Contains(later, place) }
	return append(named(title), slices.DeleteFunc(named(doc.between(1, at)), inPassing)...)
}

func declaredKind(doc document) string {
	needsMore := []string{fold.Absence, fold.PlanKind}
	for _, kind := range doc.values("kind", "type", "category") {
		kind = strings.ToLower(kind)
		kind = cmp.Or(kindSynonyms[kind], kind)
		if slices.Contains(schema.KindNames(), kind) && !slices.Contains(needsMore, kind) {
			return kind
		}
	}
	return ""
}

func (r *reader) kindOf(doc document, placed bool) string {
	underWay := slices.Contains([]string{"activecontext", "progress", "tasks"}, strings.ToLower(stem(r.source)))
	switch kind := declaredKind(doc); {
	case kind != "":
		return kind
	case isMemoryBank(r.source) && underWay:
		return fold.Thread
	case isInstructions(r.source) && placed:
		return "rule"
	case isInstructions(r.source):
		return fold.Collaboration
	case placed:
		return "rationale"
	}
	return fold.Landmark
}
