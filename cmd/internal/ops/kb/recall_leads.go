package kb

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

const (
	mostPointers = 5
	mostPlaces   = 4
	pointerGist  = 80
	placeMessage = 60
)

// KBLeads is what a prompt gets beside whole notes: one line each, which the agent may follow.
type KBLeads struct {
	Pointers []KBPointer `json:"pointers,omitempty"`
	Places   []nav.Place `json:"places,omitempty"`
}

// KBPointer is a note that may matter.
type KBPointer struct {
	ID   string `json:"id"`
	Kind string `json:"kind"` // a lesson's kind, or else the note's type
	Gist string `json:"gist"`
	Path string `json:"path,omitempty"` // its first file or folder
	// Label is empty unless the note is stale, contested or private.
	Label string `json:"label,omitempty"`
}

// KeysOf names the leads, so that a conversation gets each once.
func KeysOf(leads KBLeads) []string {
	return append(lists.Map(leads.Pointers, func(p KBPointer) string { return p.ID }), lists.Map(leads.Places, placeKey)...)
}

func placeKey(p nav.Place) string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// pointersTo points to the first of the notes. One that was told keeps its place among them, and gets no line.
func pointersTo(nb *ops.Notebook, likely []notes.Hit, terms, told []string) (pointers []KBPointer) {
	room := mostPointers
	for _, hit := range likely {
		if room == 0 {
			break
		}
		if slices.Contains(told, hit.ID) {
			room--
		} else if r := nb.Assess(hit.Note)[0]; !r.Inactive() {
			pointers = append(pointers, pointerTo(nb, r, terms))
			room--
		}
	}
	return pointers
}

func pointerTo(nb *ops.Notebook, r notes.Report, terms []string) KBPointer {
	pointer := KBPointer{ID: r.ID, Kind: cmp.Or(r.Kind, r.Type), Gist: text.Gist(r.Title, pointerGist)}
	if places := text.PlacesOf(r); len(places) > 0 {
		pointer.Path = places[0]
	}
	if best := bestClaims(nb, r, terms, 1); r.Path() != "" && len(best) > 0 {
		pointer.Gist = cmp.Or(text.ClaimGist(best[0], pointerGist), text.MainGist(r, pointerGist))
		if best[0].Kind != notes.SummaryClaim && len(best[0].Symbols) > 0 {
			pointer.Gist = text.Gist(best[0].Symbols[0], pointerGist) + ": " + pointer.Gist
		}
	}
	switch {
	case len(r.Contests) > 0:
		pointer.Label = "[contested]"
	case nb.Absence(r.Note).Broken():
		pointer.Label = "[absence broken]"
	case r.Stale() || r.Drift.Changed():
		pointer.Label = "[evidence changed]"
	}
	if r.Private {
		pointer.Label = text.Words(pointer.Label, "[private]")
	}
	return pointer
}

func pointersText(pointers []KBPointer) string {
	if len(pointers) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("Perhaps related (coldstart kb show PATH|ID):\n")
	for _, p := range pointers {
		line := text.Words(p.Path, p.Label) + ": " + p.Gist
		if p.Kind != notes.File {
			line = text.Words(fmt.Sprintf("%s %q (%s)", p.Kind, p.Gist, p.ID), p.Path, p.Label)
		}
		b.WriteString("- " + text.OneLine(line) + "\n")
	}
	return b.String()
}

func newPlaces(places []nav.Place, told []string) []nav.Place {
	return lists.Filter(places[:min(len(places), mostPlaces)], func(p nav.Place) bool { return !slices.Contains(told, placeKey(p)) })
}

func placesText(places []nav.Place) string {
	if len(places) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString("In the code:\n")
	for _, p := range places {
		line := fmt.Sprintf("%s:%d", p.Path, p.Line)
		switch p.Kind {
		case nav.NamePlace:
			line += " declares"
		case nav.MessagePlace:
			line += fmt.Sprintf(" has %q", text.Gist(p.Text, placeMessage))
		}
		if p.In != nil && p.Kind != nav.NamePlace {
			line += " in"
		}
		if p.In != nil {
			line += " " + p.In.Name + " " + text.LineRange(p.In.StartLine, p.In.EndLine)
		}
		b.WriteString("- " + text.OneLine(line) + "\n")
	}
	return b.String()
}
