package navigate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
)

// How many lines of a name's uses, and of a literal in a sentence, are given.
const (
	usesOfName      = 16
	linesInSentence = 6
	// usesPerFile keeps one file from taking all the lines of a name.
	usesPerFile = 3
)

// shareOfExact is how much of some room the exact lines may take.
func (r *FindResult) shareOfExact(room int) int {
	switch {
	case slices.ContainsFunc(r.Exact, func(o nav.Occurrences) bool { return o.Asked && r.Settled }):
		return room
	case r.Settled, slices.ContainsFunc(r.Exact, r.wantsEveryLine):
		return room / 2
	}
	return room / 8
}

// wantsEveryLine is true of a quoted text, but for common punctuation such as "--" within a sentence.
func (r *FindResult) wantsEveryLine(o nav.Occurrences) bool {
	hasWord := strings.ContainsFunc(o.Text, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	return o.Asked && (r.Settled || hasWord || o.Count <= usesOfName)
}

// exactText gives the lines that hold each literal and name, in some room. shown, if it is not nil, says which
// lines the page has as source.
func (r *FindResult) exactText(room int, shown func(path string, line int) bool) string {
	var page string
	for i, o := range r.Exact {
		share := (room - len(page)) / (len(r.Exact) - i)
		var section string
		switch {
		case o.Count == 0 && o.Alone:
			section = fmt.Sprintf("No line holds %s as written.\n", quoted(o.Text))
		case o.Count == 0 && !o.Declared:
			section = fmt.Sprintf("No line holds %s as written, unless inside a longer word.\n", quoted(o.Text))
		case r.wantsEveryLine(o):
			section = literalText(o, share)
		default:
			section = r.mainLinesText(o, share, shown)
		}
		if len(page+section) <= room {
			page += section
		}
	}
	return page
}

func quoted(literal string) string { return "`" + text.Gist(literal, 80) + "`" }

// literalText gives every line or, where they are too many, each file's count with its first line, or the counts alone.
func literalText(o nav.Occurrences, room int) string {
	title := fmt.Sprintf("%s is in %s of %s", quoted(o.Text), text.Counted(o.Count, "line"), text.Counted(len(o.Files), "file"))
	if o.OtherCase > 0 {
		title += fmt.Sprintf(", %d in another case", o.OtherCase)
	}
	title += ":\n"
	var every, first string
	counts, given := make([]string, len(o.Files)), 0
	for i, file := range o.Files {
		counts[i] = fmt.Sprintf("%s (%d)", file.Path, file.Count)
		if len(first) <= room {
			given += len(file.Lines)
			every += occurrenceLines(file.Path, file.Lines)
			first += fmt.Sprintf("%s %d: %s\n", counts[i], file.Lines[0].Line, file.Lines[0].Text)
		}
	}
	switch {
	case given == o.Count && len(title+every) <= room:
		return title + every
	case len(title+first) <= room:
		return title + first
	}
	page := title
	for i, count := range counts {
		rest := fmt.Sprintf("+%s\n", text.Counted(len(counts)-i, "more file"))
		if len(page+count+rest) >= room {
			return page + rest
		}
		page += count + "\n"
	}
	return page
}

// occurrenceLines says a path once.
func occurrenceLines(path string, lines []nav.Line) string {
	if len(lines) == 1 {
		return fmt.Sprintf("%s:%d: %s\n", path, lines[0].Line, lines[0].Text)
	}
	return path + "\n" + strings.Join(lists.Map(lines, func(line nav.Line) string {
		return fmt.Sprintf("  %d: %s\n", line.Line, line.Text)
	}), "")
}

// mainLinesText gives the main lines that hold a name or a word of a sentence and that the page does not show, and
// counts the others.
func (r *FindResult) mainLinesText(o nav.Occurrences, room int, shown func(path string, line int) bool) string {
	most, perFile := linesInSentence, usesPerFile
	if r.Settled {
		most = usesOfName
	}
	if o.Count <= most {
		perFile = most
	}
	const forCount = 100
	page, left := "", o.Count
	for _, file := range r.likeliestFirst(o.Files) {
		lines := lists.Filter(file.Lines, func(line nav.Line) bool { return shown == nil || !shown(file.Path, line.Line) })
		left -= len(file.Lines) - len(lines)
		lines = lines[:min(len(lines), perFile, most)]
		slices.SortFunc(lines, func(a, b nav.Line) int { return a.Line - b.Line })
		if len(lines) > 0 && len(page+occurrenceLines(file.Path, lines))+forCount+2*len(o.Text) <= room {
			page, left, most = page+occurrenceLines(file.Path, lines), left-len(lines), most-len(lines)
		}
	}
	page += restLine(o, left)
	switch {
	case page != "":
		return fmt.Sprintf("Other lines with %s:\n%s", quoted(o.Text), page)
	case r.Settled:
		return fmt.Sprintf("No other line holds %s.\n", quoted(o.Text))
	}
	return ""
}

// likeliestFirst puts first the files that the rest of the query speaks for.
func (r *FindResult) likeliestFirst(files []nav.FileOccurrences) []nav.FileOccurrences {
	place := func(file nav.FileOccurrences) int {
		i := slices.IndexFunc(r.Ranked, func(match nav.Match) bool { return match.Path == file.Path && match.Class == "" })
		if i < 0 || r.Settled {
			return len(r.Ranked)
		}
		return i
	}
	return slices.SortedStableFunc(slices.Values(files), func(a, b nav.FileOccurrences) int { return place(a) - place(b) })
}

func restLine(o nav.Occurrences, lines int) string {
	var rest []string
	if lines > 0 {
		rest = append(rest, text.Counted(lines, "more line"))
	}
	if o.Unread > 0 {
		rest = append(rest, "up to "+text.Counted(o.Unread, "more file"))
	}
	switch {
	case len(rest) == 0:
		return ""
	case o.Declared:
		return fmt.Sprintf("+%s; coldstart gs %s lists every use.\n", strings.Join(rest, " and "), o.Text)
	}
	return fmt.Sprintf("+%s; a find of it alone lists them.\n", strings.Join(rest, " and "))
}
