package exchange

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// An adr is an architecture decision record, in Nygard's form or MADR's.
type adr struct {
	source, number string
	// status is the text that says what became of it, in lower case.
	status string
	spec   record.Object
}

var (
	decisionHeadings = []string{"decision", "decision outcome", "the decision", "outcome"}
	rejectedHeadings = []string{"rejected", "rejected alternatives", "rejected options",
		"alternatives", "alternatives considered", "considered alternatives"}
	outcomesInForce = []string{"accepted", "approved", "adopted", "active", "decided", "implemented", "done", "final",
		"amended", "amends", "supersedes"}

	adrNumber    = pattern(`(?i)^(?:adr)?[\s_-]*0*(\d+)`)
	titlePrefix  = pattern(`(?i)^(?:adr[\s_-]*\d+\s*[.:–—-]?|\d+\s*[.:–—-])\s+`)
	statusLine   = pattern(`(?i)^[*_|\s]*status[*_\s]*[:|][*_\s]*(.+)`)
	supersededBy = pattern(`(?:super[sc]eded|replaced)[\s*_-]+by\D*?0*(\d+)`)
	supersedes   = pattern(`(?:super[sc]edes|replaces)\D*?0*(\d+)`)
	chosenOption = pattern(`(?i)chosen option:?[\s*]*["“']?([^"”'\n,*]+)`)
)

func isADR(name string, doc document) bool {
	decision, _ := doc.section(decisionHeadings...)
	context, _ := doc.section("context", "context and problem statement")
	numbered, status := adrNumber().MatchString(path.Base(name)), statusOf(doc)
	if decision == "" {
		return numbered && status != ""
	}
	return numbered || status != "" || context != ""
}

func statusOf(doc document) string {
	status, _ := doc.section("status")
	for _, line := range doc.bare {
		if match := statusLine().FindStringSubmatch(line); match != nil && status == "" {
			status = match[1]
		}
	}
	status = cmp.Or(doc.value("status"), status)
	if by := doc.value("superseded-by", "superseded_by", "supersededby"); by != "" {
		status = "superseded by " + by
	}
	if earlier := doc.value("supersedes"); earlier != "" {
		status += "\nsupersedes " + earlier
	}
	return strings.ToLower(status)
}

func (r *reader) readADR(doc document) {
	title, start := doc.value("title"), 1
	if len(doc.blocks) > 0 && doc.blocks[0].level == 1 {
		title, start = cmp.Or(title, doc.blocks[0].text), doc.blocks[0].next
	}
	whole := doc.between(start, len(doc.prose)+1)
	decision, _ := doc.section(decisionHeadings...)
	spec := lesson(fold.Decision, titlePrefix().ReplaceAllString(cmp.Or(title, stem(r.source)), ""), cmp.Or(decision, whole))
	if consequences, _ := doc.section("consequences"); !strings.Contains(spec.String("body"), consequences) {
		spec["body"] = spec.String("body") + "\n\nConsequences: " + consequences
	}
	if reason, _ := doc.section("rationale", "context", "context and problem statement"); reason != "" && decision != "" {
		spec["reason"] = reason
	}
	if rejected := rejectedOptions(doc, decision); len(rejected) > 0 {
		spec["rejected"] = record.List(rejected)
	}
	r.tree.attach(spec, append(r.tree.declared(doc), r.tree.named(whole, path.Dir(r.source))...)...)
	r.adrs = append(r.adrs, adr{r.source, submatch(adrNumber().FindStringSubmatch(path.Base(r.source))), statusOf(doc), spec})
}

func submatch(match []string) string {
	if match == nil {
		return ""
	}
	return match[1]
}

// rejectedOptions lists the alternatives. A list of all options serves only if the chosen one is found in it.
func rejectedOptions(doc document, decision string) []string {
	if _, blocks := doc.section(rejectedHeadings...); blocks != nil {
		return optionsIn(blocks)
	}
	_, blocks := doc.section("considered options", "options considered", "options")
	options := optionsIn(blocks)
	chosen := strings.ToLower(strings.TrimSpace(submatch(chosenOption().FindStringSubmatch(decision))))
	i := slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, chosen) })
	if i < 0 && chosen != "" {
		i = slices.IndexFunc(options, func(option string) bool { return strings.Contains(strings.ToLower(option), chosen) })
	}
	if i < 0 {
		return nil
	}
	return slices.Delete(options, i, i+1)
}

// optionsIn takes a section's subheadings, or else its items, or else its paragraphs.
func optionsIn(blocks []block) (options []string) {
	forms := []func(block) bool{
		func(b block) bool { return b.level > 0 },
		func(b block) bool { return b.item },
		func(block) bool { return true },
	}
	for _, isOption := range forms {
		for _, b := range withNestedItems(blocks) {
			if isOption(b) {
				options = append(options, b.text)
			}
		}
		if len(options) > 0 {
			break
		}
	}
	return options
}

// outcome is what a status comes to: accepted, unless it says otherwise.
func (a adr) outcome() string {
	if supersededBy().MatchString(a.status) {
		return "superseded"
	}
	return cmp.Or(words().FindString(a.status), "accepted")
}

func (a adr) inForce() bool {
	return slices.Contains(outcomesInForce, a.outcome())
}

// addADRs adds the records that hold, and those that another has superseded. No other may pass for a decision in force.
func (r *reader) addADRs() {
	successors := make([]*adr, len(r.adrs))
	for i, a := range r.adrs {
		r.source, successors[i] = a.source, r.successorOf(a)
		if a.outcome() == "rejected" {
			a.spec["title"], a.spec["body"] = "Rejected: "+a.spec.String("title"), "This proposal was rejected: "+a.spec.String("body")
		} else if !a.inForce() && successors[i] == nil {
			r.skip(0, "its status is not accepted, and no record here takes its place", strings.Join(strings.Fields(a.status), " "))
			continue
		}
		r.add(0, a.spec, "adr", path.Base(a.source))
	}
	for i, successor := range successors {
		if successor != nil {
			r.adrs[i].spec[ByKey], r.adrs[i].spec[BecauseKey] = successor.spec["id"], "see "+successor.source
		}
	}
}

// successorOf follows the records that supersede one another to one that is in force.
func (r *reader) successorOf(a adr) *adr {
	for range r.adrs {
		by := submatch(supersededBy().FindStringSubmatch(a.status))
		i := slices.IndexFunc(r.adrs, func(other adr) bool {
			replaced := submatch(supersedes().FindStringSubmatch(other.status))
			isSibling := other.source != a.source && path.Dir(other.source) == path.Dir(a.source)
			linked := by != "" && other.number == by || replaced != "" && replaced == a.number
			return isSibling && linked
		})
		if i < 0 {
			break
		}
		a = r.adrs[i]
		if a.inForce() {
			return &r.adrs[i]
		}
	}
	return nil
}
