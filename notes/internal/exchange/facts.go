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
	places := append(r.tree.declared(doc), r.tree.named(body, path.Dir(r.source))...)
	spec := lesson(kindOfFact(doc, len(places) > 0), cmp.Or(title, titleOf(body)), body)
	r.tree.attach(spec, places...)
	if aliases := doc.values("aliases", "tags", "keywords"); len(aliases) > 0 {
		spec["identityAliases"] = record.List(aliases)
	}
	for _, key := range []string{"severity", schema.ConfidenceKey} {
		if value := doc.value(key); value != "" {
			spec[key] = strings.ToLower(value)
		}
	}
	r.add(0, spec, "fact", path.Base(r.source), spec.String("title"))
}

func kindOfFact(doc document, placed bool) string {
	needsMore := []string{fold.Absence, fold.PlanKind}
	for _, kind := range doc.values("kind", "type", "category") {
		kind = strings.ToLower(kind)
		kind = cmp.Or(kindSynonyms[kind], kind)
		if slices.Contains(schema.KindNames(), kind) && !slices.Contains(needsMore, kind) {
			return kind
		}
	}
	if placed {
		return "rationale"
	}
	return fold.Landmark
}
