package navigate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

const (
	// gapMark stands where lines of a span are left out.
	gapMark = "…\n"
	// listShare is the part of the budget that is kept for the other likely files.
	listShare = 0.07
	// fewOthers is how many other files follow a page that has room to spare because its answer is clear.
	fewOthers = 4
)

// findPage is find's answer as it is being filled: source by file, then exact lines, then other files.
type findPage struct {
	*FindResult
	room                int
	files               []*shownFile
	exact, others, foot string
}

// shownFile is a file with the spans that the page shows of it, the best first.
type shownFile struct {
	path, heading string
	spans         []*shownSpan
}

type shownSpan struct {
	nav.Span
	notes string
	lines []nav.Line
}

// fill spends the budget: on what the query points at exactly, then on the best pieces of source, then on other files.
func (r *FindResult) fill() *findPage {
	budget := cmp.Or(r.request.bytes(), defaultFindBudget*text.BytesPerToken)
	p := &findPage{FindResult: r, room: budget}
	if !r.Settled {
		p.room -= len(r.footer(0))
	}
	forList := int(listShare * float64(budget))
	switch {
	case r.request.Max > 0:
		forList = min(len(r.listed())*longestOther, budget*3/4)
	case r.Settled:
		forList = 0
	}
	forExact := min(len(r.exactText(p.room, nil)), r.shareOfExact(p.room))

	p.room -= forList + forExact
	for _, excerpt := range r.Excerpts {
		p.show(excerpt)
	}
	p.room += forExact
	p.exact = r.exactText(min(p.room, max(r.shareOfExact(budget), budget/4)), p.shows)
	p.room += forList - len(p.exact)
	p.listOthers(budget)
	return p
}

func (p *findPage) file(path string) *shownFile {
	if i := slices.IndexFunc(p.files, func(file *shownFile) bool { return file.path == path }); i >= 0 {
		return p.files[i]
	}
	return nil
}

// shows reports whether a line is on the page as source.
func (p *findPage) shows(path string, number int) bool {
	file := p.file(path)
	return file != nil && slices.ContainsFunc(file.spans, func(span *shownSpan) bool {
		return slices.ContainsFunc(span.lines, func(line nav.Line) bool { return line.Line == number })
	})
}

// showsAny reports whether some line of source on the page passes a test.
func (p *findPage) showsAny(passes func(path string, number int) bool) bool {
	for _, file := range p.files {
		for _, span := range file.spans {
			if slices.ContainsFunc(span.lines, func(line nav.Line) bool { return passes(file.path, line.Line) }) {
				return true
			}
		}
	}
	return false
}

// show adds an excerpt if it fits. On a page that is still empty, it adds as much of it as does.
func (p *findPage) show(excerpt nav.Excerpt) {
	if p.request.Max > 0 && !slices.ContainsFunc(p.listed(), func(match nav.Match) bool { return match.Path == excerpt.Path }) {
		return
	}
	lines := lists.Filter(excerpt.Lines, func(line nav.Line) bool { return !p.shows(excerpt.Path, line.Line) })
	if !slices.ContainsFunc(lines, func(line nav.Line) bool { return line.Text != "" }) {
		return
	}
	cost := 0
	file := p.file(excerpt.Path)
	if file == nil {
		file = &shownFile{path: excerpt.Path, heading: p.fileHeading(excerpt.Path)}
		cost += len(file.heading) + len("\n")
	}
	i := slices.IndexFunc(file.spans, func(span *shownSpan) bool {
		return span.Name == excerpt.Span.Name && span.StartLine == excerpt.Span.StartLine
	})
	span := &shownSpan{Span: excerpt.Span, notes: p.noteLines(excerpt.Path, excerpt.Span)}
	if i >= 0 {
		span = file.spans[i]
		cost -= span.size(span.lines)
	}
	all := span.with(lines)
	for len(p.files) == 0 && len(all) > 1 && cost+span.size(all) > p.room {
		all = all[:len(all)-1]
	}
	cost += span.size(all)
	if cost > p.room {
		return
	}
	p.room, span.lines = p.room-cost, all
	if i < 0 {
		file.spans = append(file.spans, span)
	}
	if p.file(excerpt.Path) == nil {
		p.files = append(p.files, file)
	}
}

func (p *findPage) match(path string) nav.Match {
	if i := slices.IndexFunc(p.Ranked, func(match nav.Match) bool { return match.Path == path }); i >= 0 {
		return p.Ranked[i]
	}
	return nav.Match{Path: path}
}

func (p *findPage) fileHeading(path string) string {
	match := p.match(path)
	heading := text.Words(path, classTag(match)) + "\n"
	// Each function brings its own facets.
	if note := p.Notes[path]; note != nil && !note.ofFacets {
		heading += p.summaryLine(path)
	}
	return heading + p.usesLine(match)
}

func classTag(match nav.Match) string {
	if match.Class == "" {
		return ""
	}
	return "[" + match.Class + "]"
}

func (s *shownSpan) with(lines []nav.Line) []nav.Line {
	all := slices.Concat(s.lines, lines)
	slices.SortFunc(all, func(a, b nav.Line) int { return a.Line - b.Line })
	return all
}

// size is the most bytes that the span takes with some lines.
func (s *shownSpan) size(lines []nav.Line) int {
	return len(spanHeading(s.Span)+"\n"+s.notes) + len(s.source(lines))
}

// source gives lines with their numbers. A blank line needs none.
func (s *shownSpan) source(lines []nav.Line) []byte {
	var source []byte
	next := s.StartLine
	standsAlone := func(i int) bool {
		return i > 0 && lines[i-1].Line+1 < lines[i].Line && (i+1 == len(lines) || lines[i].Line+1 < lines[i+1].Line)
	}
	for i, line := range lines {
		// One mark is enough before a list of single lines, such as the heads of a type's members.
		if line.Line > next && !(standsAlone(i) && standsAlone(i-1)) {
			source = append(source, gapMark...)
		}
		if line.Text != "" {
			source = append(strconv.AppendInt(source, int64(line.Line), 10), '\t')
		}
		source, next = append(append(source, line.Text...), '\n'), line.Line+1
	}
	if next <= s.EndLine {
		source = append(source, gapMark...)
	}
	return source
}

// longestOther is about what a file takes in the list.
const longestOther = 140

// listOthers names the likely files that the page does not show, each with its best line.
func (p *findPage) listOthers(budget int) {
	if p.Settled && p.request.Max == 0 && len(p.files)+len(p.exact) > 0 {
		return
	}
	const title = "Also:\n"
	isClear := p.room > budget/3 && p.request.Max == 0 && len(p.files) > 0
	listed := 0
	for _, match := range p.listed() {
		isRepeat := match.Passage != nil && strings.Contains(p.exact, match.Path) && strings.Contains(p.exact, match.Passage.Best.Text)
		if p.file(match.Path) != nil || isRepeat && p.Notes[match.Path] == nil {
			continue
		}
		line := text.Words(match.Path, classTag(match))
		if match.Passage != nil {
			line = text.Words(fmt.Sprint(match.Path, ":", match.Passage.Best.Line), classTag(match), match.Passage.Best.Text)
		}
		line += "\n" + p.summaryLine(match.Path) + p.usesLine(match)
		if len(line+title) > p.room {
			line = match.Path + "\n"
		}
		if len(line+title) > p.room || isClear && listed == fewOthers {
			break
		}
		p.others, p.room, listed = cmp.Or(p.others, title)+line, p.room-len(line), listed+1
	}
	p.foot = p.footer(len(p.files) + listed)
}

func (p *findPage) text() string {
	var parts []string
	for _, file := range p.files {
		parts = append(parts, p.fileText(file))
	}
	rest := p.exact + p.others + p.foot
	if p.Settled && !slices.ContainsFunc(p.Excerpts, func(excerpt nav.Excerpt) bool { return excerpt.Leads }) {
		parts, rest = slices.Insert(parts, 0, p.exact), p.others+p.foot // A literal's lines are the answer.
	}
	if rest != "" {
		parts = append(parts, rest)
	}
	return strings.Join(parts, "\n")
}

// fileText says the name of a type once: its further members begin with a dot.
func (p *findPage) fileText(file *shownFile) string {
	var page strings.Builder
	match := p.match(file.path)
	page.WriteString(file.heading + scoreLine(match.Score, match.Signals))
	owner := ""
	for _, span := range file.spans {
		short := span.Span
		if member, ok := strings.CutPrefix(span.Name, owner+"."); ok && owner != "" {
			short.Name = "." + member
		} else {
			owner = span.Name[:max(strings.LastIndexByte(span.Name, '.'), 0)]
		}
		page.WriteString(spanHeading(short) + "\n" + span.notes)
		for _, ranked := range p.Spans {
			if ranked.Path == file.path && ranked.Span == span.Span {
				page.WriteString(scoreLine(ranked.Score, ranked.Signals))
			}
		}
		page.Write(span.source(span.lines))
	}
	return page.String()
}
