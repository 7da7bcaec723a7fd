package exchange

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// An adr is an architecture decision record, in Nygard's form or MADR's.
type adr struct {
	source, title string
	status
	spec record.Object
}

var (
	decisionHeadings = []string{"decision", "decision outcome", "the decision", "outcome"}
	contextHeadings  = []string{"context", "context and problem statement"}
	linkHeadings     = []string{"links", "related", "related decisions", "more information"}
	scopeHeadings    = []string{"scope", "applies to", "affected files", "affected components", "implementation"}

	titlePrefix = pattern(`(?i)^(?:adr[\s_-]*\d+\s*[.:–—-]?|\d+\s*[.:–—-])\s+`)
)

func isADR(name string, doc document) bool {
	decision, _ := doc.section(decisionHeadings...)
	context, _ := doc.section(contextHeadings...)
	numbered, hasStatus := numberOf(name) != "", len(statusStatements(doc)) > 0
	if decision == "" {
		return numbered && hasStatus && !isInstructions(name)
	}
	return numbered || hasStatus || context != ""
}

func (r *reader) readADR(doc document) {
	title, start := doc.value("title"), 1
	if len(doc.blocks) > 0 && doc.blocks[0].level == 1 {
		title, start = cmp.Or(title, doc.blocks[0].text), doc.blocks[0].next
	}
	title = titlePrefix().ReplaceAllString(cmp.Or(title, stem(recordName(r.source))), "")
	decision, _ := doc.section(decisionHeadings...)
	body := cmp.Or(decision, doc.between(start, len(doc.prose)+1))
	spec := lesson(fold.Decision, title, body)
	if consequences, _ := doc.section("consequences"); !strings.Contains(body, consequences) {
		spec["body"] = body + "\n\nConsequences: " + consequences
	}
	arguments, others := options(doc, decision)
	if reason := reasonOf(doc, arguments, body); reason != "" {
		spec["reason"] = reason
	}
	if len(others) > 0 {
		spec["rejected"] = record.List(others)
	}
	// What the context and the options mention is not what the decision governs.
	scope, _ := doc.section(scopeHeadings...)
	named := slices.DeleteFunc(r.tree.named(title+"\n\n"+body+"\n\n"+scope, path.Dir(r.source)), isDocument)
	places := slices.Concat(r.tree.declared(doc, r.source), named)
	if len(places) == 0 {
		places = r.tree.owner(r.source)
	}
	r.tree.attach(spec, places...)
	r.adrs = append(r.adrs, &adr{r.source, title, statusOf(doc), spec})
}

// reasonOf puts the arguments for the choice before the question that led to it.
func reasonOf(doc document, arguments, body string) string {
	rationale, _ := doc.section("rationale", "justification", "reasoning", "reasons")
	drivers, _ := doc.section("decision drivers")
	context, _ := doc.section(contextHeadings...)
	var parts []string
	for _, part := range [][2]string{{"", rationale}, {"", arguments}, {"Drivers:\n", drivers}, {"Context: ", context}} {
		switch heading, text := part[0], part[1]; {
		case strings.Contains(body, text):
		case len(parts) == 0 && text == context:
			parts = append(parts, text)
		default:
			parts = append(parts, heading+text)
		}
	}
	return strings.Join(parts, "\n\n")
}

// addADRs adds the records that hold, and those that another has superseded. No other may pass for a decision in force.
func (r *reader) addADRs() {
	successors, replaced := r.relateADRs()
	for _, a := range r.adrs {
		r.source = a.source
		successor := successorOf(a, successors)
		if len(a.remarks) > 0 {
			a.spec["body"] = strings.Join(a.remarks, "\n") + "\n\n" + a.spec.String("body")
		}
		if a.state == rejected {
			a.spec["title"], a.spec["body"] = "Rejected: "+a.title, "This proposal was rejected: "+a.spec.String("body")
			delete(a.spec, "rejected")
		}
		entry := r.add(0, a.spec, "adr", path.Base(a.source))
		entry.Replaces = replaced[a]
		switch {
		case successor != nil:
			entry.By = successor.source
		case a.state != accepted && a.state != rejected:
			entry.Ended = true
			r.skip(0, "its status is not accepted, and no record here takes its place", a.written)
		}
	}
}

// relateADRs gives each record's successor, and for each in force the documents that it replaces and that were not read.
// Either of two records may be the one to say so.
func (r *reader) relateADRs() (successors map[*adr]*adr, unread map[*adr][]string) {
	successors, unread = map[*adr]*adr{}, map[*adr][]string{}
	bySource := map[string]*adr{}
	for _, a := range r.adrs {
		bySource[a.source] = a
	}
	for _, a := range r.adrs {
		for _, source := range r.resolve(a.source, a.by) {
			if a.state == superseded && successors[a] == nil {
				successors[a] = bySource[source]
			}
		}
		for _, source := range r.resolve(a.source, a.supersedes) {
			switch earlier := bySource[source]; {
			case earlier == nil && a.state == accepted:
				unread[a] = append(unread[a], source)
			case earlier != nil && successors[earlier] == nil && (a.state == accepted || a.state == superseded):
				successors[earlier] = a
			}
		}
		for _, source := range r.resolve(a.source, a.amends) {
			earlier := bySource[source]
			if earlier != nil && a.state == accepted && !slices.Contains(r.resolve(source, earlier.amendedBy), a.source) {
				earlier.remarks = append(earlier.remarks, fmt.Sprintf("Amended by %q, in %s", a.title, a.source))
			}
		}
	}
	return successors, unread
}

// successorOf follows the records that supersede one another to the last, if that is in force.
func successorOf(a *adr, successors map[*adr]*adr) *adr {
	last := a
	for range successors {
		last = cmp.Or(successors[last], last)
	}
	if last == a || successors[last] != nil || last.state != accepted {
		return nil
	}
	return last
}

func submatch(match []string) string {
	if match == nil {
		return ""
	}
	return match[1]
}
