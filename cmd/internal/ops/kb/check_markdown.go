package kb

import (
	"cmp"
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const (
	// maxReviewBytes keeps the report within a comment on GitHub, which takes 65,536 characters.
	maxReviewBytes = 60_000
	// maxReviewText and maxReviewDiffLines bound one claim's share of that.
	maxReviewText      = 2000
	maxReviewDiffLines = 60
)

// A review is the Markdown for a pull request. Whatever a user wrote stands in it as code, the one place where a forge
// makes no link, mention, image or quick action of it.
type review struct {
	strings.Builder
	// shown names the claim under which each diff was given.
	shown   map[string]string
	leftOut int
}

func (r *KBCheckResult) markdown() string {
	page := &review{shown: map[string]string{}}
	did := func(what string) []notes.Edit {
		return lists.Filter(r.Edits, func(e notes.Edit) bool { return e.Did == what })
	}
	fmt.Fprintf(page, "## Notebook: check %s\n\n%s", r.verdict(), r.tally())
	if r.Since != "" {
		page.WriteString(" since " + codeSpan(r.Since))
	}
	page.WriteString(".")
	if r.Since != "" && len(r.Edits) == 0 {
		page.WriteString(" This branch adds, rewrites, verifies and withdraws no claim.")
	}
	page.WriteString("\n")

	stale, lead := "Stale", "The code behind these has changed, or they cannot be judged."
	if r.Since != "" {
		stale, lead = "Made stale", "This branch changed the code behind these, or they cannot be judged."
	}
	page.section(stale, lead+" Verify each with `coldstart kb verify`, or rewrite or retract it.", len(r.Findings))
	for _, finding := range r.Findings {
		page.finding(finding)
	}
	for _, part := range []struct{ did, heading, lead string }{
		{notes.Verified, "Verified", "The author says that each of these still holds after the change below it."},
		{notes.Rewritten, "Rewritten", ""},
		{notes.Added, "Added", ""},
		{notes.Withdrawn, "Withdrawn", ""},
	} {
		page.section(part.heading, part.lead, len(did(part.did)))
		for _, edit := range did(part.did) {
			page.edit(edit)
		}
	}
	if page.leftOut > 0 {
		fmt.Fprintf(page, "\n%d more did not fit; `coldstart kb check --format markdown --json` has them all.\n", page.leftOut)
	}
	return page.String()
}

func (p *review) section(heading, lead string, count int) {
	if count > 0 {
		fmt.Fprintf(p, "\n### %s (%d)\n", heading, count)
	}
	if count > 0 && lead != "" {
		p.WriteString("\n" + lead + "\n")
	}
}

// item writes one entry of a list, with its blocks, if there is room.
func (p *review) item(head string, blocks ...string) (fits bool) {
	entry := "\n- " + head + "\n"
	for _, block := range blocks {
		if block != "" {
			entry += "\n  " + strings.ReplaceAll(block, "\n", "\n  ") + "\n"
		}
	}
	if p.Len()+len(entry) > maxReviewBytes {
		p.leftOut++
		return false
	}
	p.WriteString(entry)
	return true
}

func (p *review) finding(f KBFinding) {
	head := fmt.Sprintf("**%s** (%s): ", f.level(), f.Check)
	if f.Kind == notes.WholeNote {
		p.item(head + codeSpan(text.Gist(f.Message, maxReviewText)))
		return
	}
	name := codeSpan(f.Name())
	words := cmp.Or(strings.Join(f.Rivals, "\nor: "), f.Text, f.prose)
	p.withDiff(name, head+name+" "+codeSpan(f.Label()), words, f.Diff, f.Unavailable)
}

func (p *review) edit(e notes.Edit) {
	name := editName(e)
	head := name
	if e.From != "" {
		head += ", moved from " + codeSpan(e.From)
	}
	if e.State != "" && e.State != notes.Fresh && e.State != notes.Intact {
		head += ", now " + string(e.State)
	}
	switch {
	case e.Did == notes.Rewritten:
		p.item(head, "It said:", fenced("text", e.Was), "It says:", fenced("text", e.Text))
	case e.Did == notes.Withdrawn:
		if e.Of.Status == notes.Superseded {
			head += ", superseded by " + codeSpan(e.Of.SupersededBy)
		}
		if e.Because != "" {
			head += ": " + codeSpan(text.Gist(e.Because, maxReviewText))
		}
		p.item(head, fenced("text", e.Text))
	case e.Outlasts != nil:
		commits := text.DriftLines(&notes.Note{Drift: e.Outlasts}, text.AllCommits)
		p.item(head+", which was "+codeSpan(e.Outlasts.Label()), fenced("text", e.Text), fenced("text", strings.Join(commits, "\n")))
	case e.Did == notes.Verified:
		if e.Diff == "" && e.Unavailable == "" {
			head += "; its code had not changed"
		}
		p.withDiff(name, head, cmp.Or(e.Text, e.Of.Prose()), e.Diff, e.Unavailable)
	default:
		p.item(head, fenced("text", e.Text))
	}
}

// withDiff gives a claim with the change to its code. A change that several share is shown once.
func (p *review) withDiff(name, head, words, diff, unavailable string) {
	switch first := p.shown[diff]; {
	case unavailable != "":
		p.item(head, fenced("text", words), "No diff: "+codeSpan(unavailable))
	case first != "":
		p.item(head, fenced("text", words), "The diff is that of "+first+".")
	default:
		lines := strings.Split(strings.TrimSuffix(diff, "\n"), "\n")
		cut := ""
		if len(lines) > maxReviewDiffLines {
			lines, cut = lines[:maxReviewDiffLines], text.Counted(len(lines)-maxReviewDiffLines, "more line")+" of it left out."
		}
		if p.item(head, fenced("text", words), fenced("diff", lines...), cut) && diff != "" {
			p.shown[diff] = name
		}
	}
}

func editName(e notes.Edit) string {
	place := codeSpan(e.Path)
	if len(e.Symbols) > 0 {
		place = codeSpan(strings.Join(e.Symbols, ", ")) + " in " + place
	}
	note := codeSpan(cmp.Or(e.Of.Kind, e.Of.Type) + " " + e.Note)
	switch {
	case e.Kind == notes.WholeNote:
		return "The " + note
	case e.Kind == notes.StepClaim:
		return fmt.Sprintf("Step %d of the %s, on %s", e.Step, note, place)
	case e.Of.Type != notes.File:
		return "The anchor of the " + note + " on " + place
	case e.Kind == notes.SummaryClaim:
		return "The summary of " + place
	case e.Kind == notes.InvariantClaim:
		return "An invariant of " + place
	}
	return "The claim on " + place
}

// backticks gives a run that is longer than any in the text, and no shorter than least.
func backticks(content string, least int) string {
	for run := range strings.FieldsFuncSeq(content, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func codeSpan(content string) string {
	content = cmp.Or(text.OneLine(text.Printable(content)), " ")
	mark := backticks(content, 1)
	if len(mark) > 1 {
		content = " " + content + " "
	}
	return mark + content + mark
}

// fenced gives texts as one block of code, each cut to a length, or "" if they are blank.
func fenced(language string, texts ...string) string {
	content := text.Printable(strings.Join(lists.Map(texts, func(t string) string { return text.Shortened(t, maxReviewText) }), "\n"))
	if strings.TrimSpace(content) == "" {
		return ""
	}
	if language == "text" {
		content = wrapped(content)
	}
	mark := backticks(content, 3)
	return mark + language + "\n" + content + "\n" + mark
}

// wrapped breaks long lines at blanks, since a forge does not wrap code.
func wrapped(prose string) string {
	const width = 100
	var b strings.Builder
	for line := range strings.Lines(strings.TrimSpace(prose)) {
		for len(line) > width {
			blank := strings.LastIndexByte(line[:width], ' ')
			if blank <= 0 {
				break
			}
			b.WriteString(line[:blank] + "\n")
			line = line[blank+1:]
		}
		b.WriteString(line)
	}
	return b.String()
}
