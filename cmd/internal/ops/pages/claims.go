package pages

import (
	"strings"

	"coldstart/cmd/internal/ops/health"
	"coldstart/notes"
)

// pageClaim and pageContest are what both pages show of a note. web/common/claims.js describes them.
type pageClaim struct {
	Kind      string          `json:"kind"`
	Path      string          `json:"path"`
	MovedFrom string          `json:"movedFrom,omitempty"`
	Symbols   []string        `json:"symbols,omitempty"`
	Text      string          `json:"text,omitempty"`
	State     notes.State     `json:"state"`
	Label     string          `json:"label,omitempty"`
	Contested bool            `json:"contested,omitempty"`
	Verified  string          `json:"verified,omitempty"`
	Diff      int             `json:"diff,omitempty"`
	NoDiff    string          `json:"noDiff,omitempty"`
	Remedies  []health.Remedy `json:"remedies,omitempty"`
}

type pageContest struct {
	Field string     `json:"field"`
	Sides []pageSide `json:"sides"`
}

type pageSide struct {
	Time     string          `json:"time"`
	Text     string          `json:"text"`
	Remedies []health.Remedy `json:"remedies,omitempty"`
}

func (m *markdown) claim(note *notes.Note, c notes.Claim) pageClaim {
	claim := pageClaim{Kind: c.Kind, Path: c.Where(), Symbols: c.Symbols, State: c.State, Contested: c.Rivals != nil}
	switch {
	case c.Kind == notes.SummaryClaim:
		claim.Text = m.settledProse(note)
	case !claim.Contested:
		claim.Text = m.render(c.Text)
	}
	if c.Where() != c.Path {
		claim.MovedFrom = c.Path
	}
	if c.Stamp != nil {
		claim.Verified = c.Stamp.Time
	}
	// The label of the commands is shown where it says more than the state and the path.
	bare := notes.Claim{Claim: c.Claim}
	bare.State, bare.MovedTo = c.State, c.MovedTo
	if label := c.Label(); label != bare.Label() {
		claim.Label = label[1 : len(label)-1]
	}
	return claim
}

func (m *markdown) contests(note *notes.Note) (shown []pageContest) {
	for _, contest := range note.Contests {
		one := pageContest{Field: strings.Replace(contest.Field, ":", " ", 1)}
		for _, side := range contest.Sides {
			one.Sides = append(one.Sides, pageSide{Time: side.Time, Text: m.render(side.Text)})
		}
		shown = append(shown, one)
	}
	return shown
}

// settledProse leaves out what is contested, so that neither side passes for the note's word.
func (m *markdown) settledProse(note *notes.Note) string {
	settled := notes.Note{Summary: note.Summary, Body: note.Body}
	if note.Contest("summary") != nil {
		settled.Summary = ""
	}
	if note.Contest("body") != nil {
		settled.Body = ""
	}
	return m.render(settled.Prose())
}
