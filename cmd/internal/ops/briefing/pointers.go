package briefing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const (
	mostPointers = 6
	// pointerKey begins the key of a note of which the agent has had only a line.
	pointerKey = "line "
)

// pointer is one line for a note, or for what a file's note says of one symbol.
type pointer struct {
	key, path, line string
	// isTouched says that its symbol is among the touched lines.
	isTouched bool
	rank      rank
}

// addPointers gives a note its lines, at the first meeting with a file.
func (v *visit) addPointers(r notes.Report, concerned []string) {
	concerned = lists.Filter(concerned, func(path string) bool { return !v.place(path).Again })
	if len(concerned) == 0 || r.Kind == notes.PlanKind {
		return
	}
	path := concerned[0]
	isTouched := func(claims ...notes.Claim) bool {
		lines := v.spans.of(path, claims)
		return lines != nil && Overlap(lines, v.place(path).Lines())
	}
	add := func(key, line, shownAs string, isTouched bool) {
		key = pointerKey + key
		if !slices.Contains(v.Seen, key) && !strings.Contains(v.JustShown, shownAs) {
			v.pointers = append(v.pointers, pointer{key, path, text.OneLine(line) + "\n", isTouched, rankOf(r.Note)})
		}
	}
	if r.Type != notes.File {
		claims := lists.Filter(r.Claims, func(c notes.Claim) bool { return c.On(path) })
		where := text.Words(v.naming(concerned[:1]), symbolsOf(claims))
		line := text.Words(text.NoteHeading(r.Note), onPlace(where), text.WorstLabel(r.Claims), v.nb.Absence(r.Note).Label())
		if gist := text.MainGist(r, text.GistLength); isTouched(claims...) && !strings.Contains(line, gist) {
			line += ": " + gist
		}
		add(r.ID, line, "("+r.ID+")", isTouched(claims...))
		return
	}
	for _, c := range r.Claims {
		if c.Text == "" || c.Kind == notes.InvariantClaim {
			continue
		}
		gist := text.ClaimGist(c, text.GistLength)
		name := text.ClaimName(c, path)
		if c.Kind == notes.SummaryClaim {
			name, c.Symbols = c.Kind, nil
		}
		line := text.Words(v.naming(concerned[:1]), name, c.Label()) + ": " + gist
		add(r.ID+" "+c.Key, line, strings.TrimSuffix(gist, "…"), isTouched(c))
	}
}

// symbolsOf names the first few symbols of some claims.
func symbolsOf(claims []notes.Claim) string {
	var symbols []string
	for _, c := range claims {
		symbols = append(symbols, c.Symbols...)
	}
	return text.FirstOf(lists.Distinct(symbols), 3)
}

// pointerLines gives as many as fit that many bytes: those on the touched lines first, and then by rank.
func (v *visit) pointerLines(room int) (lines string) {
	order := func(p pointer) rank {
		if p.isTouched {
			return rankMistake
		}
		return p.rank
	}
	slices.SortStableFunc(v.pointers, func(a, b pointer) int { return cmp.Compare(order(a), order(b)) })
	for i, p := range v.pointers {
		if i == mostPointers || len(lines+p.line) > room {
			return lines + fmt.Sprintf("+%d more: coldstart kb lookup %s\n", len(v.pointers)-i, text.OneLine(text.ShellWord(p.path)))
		}
		lines += p.line
		v.Delivered = append(v.Delivered, p.key)
	}
	return lines
}
