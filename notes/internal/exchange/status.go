package exchange

import (
	"cmp"
	"slices"
	"strings"
)

// A state is what became of a decision record. Where a status names several without dates, the later one here holds.
type state int

const (
	unknown state = iota
	proposed
	accepted
	deprecated
	rejected
	superseded
)

var stateWords = map[string]state{
	"proposed": proposed, "draft": proposed, "pending": proposed, "hold": proposed, "deferred": proposed, "not": proposed,
	"accepted": accepted, "approved": accepted, "adopted": accepted, "active": accepted, "decided": accepted,
	"implemented": accepted, "done": accepted, "final": accepted, "amended": accepted, "reinstated": accepted,
	"deprecated": deprecated, "obsolete": deprecated, "obsoleted": deprecated, "withdrawn": deprecated, "retired": deprecated,
	"revoked": deprecated, "reverted": deprecated, "reversed": deprecated, "abandoned": deprecated, "outdated": deprecated,
	"rejected": rejected, "declined": rejected, "superseded": superseded, "superceded": superseded, "replaced": superseded,
}

var (
	// leadingWords may stand before the word that a clause turns on: "This ADR has now been superseded".
	leadingWords = strings.Fields("adr and as been but decision fully has is it later " +
		"now of on record since status then this was")

	statusLine = pattern(`(?i)^[*_|\s]*status[*_\s]*[:|][*_\s]*([^*_\s].*)`)
	// relation matches what a record says of another. Its groups are "partly", the verb, and the rest.
	relation = pattern(`(?i)\b(part(?:ly|ially) )?((?:super[sc]eded|replaced|obsoleted|amended|clarified|extended)(?: in part)?` +
		`(?:[^;]{0,20}?[\s*_-]by)|super[sc]edes|replaces|obsoletes|amends|clarifies|extends)[*_:|\s]+(.*)`)
	nothing    = pattern(`(?i)^(?:\W*|\W*(?:n/?a|none|nothing|tbd)\b.*)$`)
	clauseEnd  = pattern(`[;,(|→⇒—–]|[-=]>|[.!] | [-/] `)
	date       = pattern(`\d{4}-\d\d-\d\d`)
	unfinished = pattern(`(?i)(?:\b(?:by|and|super[sc]edes)|\[[^\]]*)$`)
	unticked   = pattern(`^\s*[-*+] \[ \]`)
)

// A status is what a record says of its own standing.
type status struct {
	state state
	// written is the status in the record's words, for a message.
	written string
	// by names the records that replace it, supersedes those that it replaces, and amends those that it changes in part.
	by, supersedes, amendedBy, amends []reference
	// remarks are the statements on amendments, as they were written.
	remarks []string
}

// statusStatements gives the status of the front matter, of a section or of a line, and the lines on other records beside it.
func statusStatements(doc document) (statements []string) {
	statements = doc.values("status")
	for _, name := range []string{"superseded by", "supersedes", "amended by", "amends"} {
		for _, value := range doc.values(name, strings.ReplaceAll(name, " ", "-"), strings.ReplaceAll(name, " ", "_"),
			strings.ReplaceAll(name, " ", "")) {
			statements = append(statements, name+" "+value)
		}
	}
	var heading block
	opening := true
	for i, b := range doc.blocks {
		if b.level > 0 {
			heading = b
			opening = opening && (i == 0 || !slices.Contains(slices.Concat(decisionHeadings, contextHeadings), b.name()))
		}
		if unticked().MatchString(doc.prose[b.line-1]) {
			continue
		}
		for _, line := range statementsOf(b) {
			labelled := submatch(statusLine().FindStringSubmatch(line))
			related := relation().FindStringIndex(line)
			startsWithRelation := related != nil && !words().MatchString(line[:related[0]])
			switch {
			case heading.name() == "status" && b.level == 0:
				statements = append(statements, line)
			case labelled != "" && (opening || heading.level <= 2 && stateOf(labelled) != unknown):
				statements = append(statements, labelled)
			case startsWithRelation && (opening || slices.Contains(linkHeadings, heading.name())):
				statements = append(statements, line)
			}
		}
	}
	if len(statements) == 0 && doc.struckOut("status") || doc.titleStruckOut() {
		statements = append(statements, "withdrawn (struck out)")
	}
	return statements
}

// statementsOf gives a block's lines. A wrapped line is joined again, and so is a table's column to its head.
func statementsOf(b block) (statements []string) {
	namesStatus := func(cell string) bool { return block{text: cell}.name() == "status" }
	for i, line := range b.lines {
		column := slices.IndexFunc(strings.Split(line, "|"), namesStatus)
		isHead := column >= 0 && i+2 < len(b.lines) && strings.Trim(b.lines[i+1], "|-: ") == ""
		last := len(statements) - 1
		switch {
		case isHead && stateOf(submatch(statusLine().FindStringSubmatch(line))) == unknown:
			for _, row := range b.lines[i+2:] {
				if cells := strings.Split(row, "|"); column < len(cells) {
					statements = append(statements, "Status: "+cells[column]+date().FindString(row))
				}
			}
			return statements
		case last >= 0 && unfinished().MatchString(statements[last]):
			statements[last] += " " + line
		default:
			statements = append(statements, line)
		}
	}
	return statements
}

func statusOf(doc document) (s status) {
	statements := statusStatements(doc)
	s.written = strings.ToLower(strings.Join(statements, " "))
	undated, newest, newestDate := unknown, unknown, ""
	allDated, relationsOnly := true, true
	for _, statement := range statements {
		plain, links := withoutLinks(statement)
		for _, clause := range clausesOf(plain) {
			said := stateOf(clause)
			if match := relation().FindStringSubmatch(clause); match == nil {
				relationsOnly = false
				if said == superseded && len(links) == 1 { // [Superseded](0009-x.md)
					s.by = append(s.by, reference{link: links[0]})
				}
			} else {
				said = s.relate(match, links, statement)
			}
			if said == unknown {
				continue
			}
			when := cmp.Or(date().FindString(clause), date().FindString(plain))
			undated, allDated = max(undated, said), allDated && when != ""
			if when > newestDate || when == newestDate && said > newest {
				newest, newestDate = said, when
			}
		}
	}
	switch {
	case undated == unknown && relationsOnly:
		s.state = accepted
	case allDated:
		s.state = newest
	default:
		s.state = undated
	}
	return s
}

// clausesOf cuts a statement into clauses. A list of records, "supersedes 3, 4", stays with its verb.
func clausesOf(statement string) (clauses []string) {
	for {
		related := relation().FindStringSubmatchIndex(statement)
		if related == nil {
			return append(clauses, clauseEnd().Split(statement, -1)...)
		}
		start, end := related[0], len(statement)
		before := clauseEnd().Split(statement[:start], -1)
		// In "the queue was replaced by 2 workers", the verb is not about this record.
		if last := before[len(before)-1]; firstWord(last) != "" && stateOf(last) == unknown {
			return append(clauses, clauseEnd().Split(statement, -1)[:len(before)-1]...)
		}
		if next := relation().FindStringIndex(statement[related[6]:]); next != nil {
			end = related[6] + next[0]
		}
		clauses = append(clauses, slices.DeleteFunc(before, func(c string) bool { return firstWord(c) == "" })...)
		clauses = append(clauses, statement[start:end])
		statement = statement[end:]
		if statement == "" {
			return clauses
		}
	}
}

// relate takes note of what a clause says of other records, and gives the state that follows for this one.
func (s *status) relate(match, links []string, statement string) state {
	verb, rest := strings.ToLower(match[2]), match[3]
	if nothing().MatchString(rest) && !strings.ContainsFunc(rest, isLinkMark) {
		return unknown
	}
	others := referencesIn(rest, links)
	inPart := match[1] != "" || strings.Contains(strings.ToLower(match[0]), "in part") || inPartVerb().MatchString(verb)
	passive := strings.HasSuffix(verb, "by")
	switch {
	case inPart && passive:
		s.amendedBy = append(s.amendedBy, others...)
	case inPart:
		s.amends = append(s.amends, others...)
	case passive:
		s.by = append(s.by, others...)
		return superseded
	default:
		s.supersedes = append(s.supersedes, others...)
	}
	if inPart && !slices.Contains(s.remarks, statement) {
		s.remarks = append(s.remarks, statement)
	}
	return unknown
}

var inPartVerb = pattern(`^(?:amend|clarif|extend)`)

func firstWord(clause string) string {
	for _, word := range words().FindAllString(strings.ToLower(clause), -1) {
		if !slices.Contains(leadingWords, word) {
			return word
		}
	}
	return ""
}

// stateOf goes by a clause's first word, so that "the XML variant was rejected" says nothing of the record.
func stateOf(clause string) state {
	if strings.Contains(strings.ToLower(clause), "no longer") && firstWord(clause) == "no" {
		return deprecated
	}
	return stateWords[firstWord(clause)]
}
