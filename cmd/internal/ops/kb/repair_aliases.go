package kb

import (
	"cmp"
	"fmt"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const defaultAliasPage = 10

// KBRepairAliasesRequest asks for a page of the notes whose aliases are due for review.
type KBRepairAliasesRequest struct {
	Offset int `json:"offset,omitempty" placeholder:"N" help:"Skip this many notes."`
	Limit  int `json:"limit,omitempty" placeholder:"N" help:"Show this many (10)."`
}

// KBRepairAliasesResult is that page.
type KBRepairAliasesResult struct {
	Total   int         `json:"total"`
	Offset  int         `json:"offset"`
	Entries []KBAliases `json:"entries"`
	More    *KBMore     `json:"more,omitempty"`

	spell text.Spelling
}

// KBMore says where the next page begins.
type KBMore struct {
	Remaining  int `json:"remaining"`
	NextOffset int `json:"nextOffset"`
}

// KBAliases is a note's other names. Hidden ones are past the cap, and are not searched.
type KBAliases struct {
	Note     string   `json:"note"`
	Type     string   `json:"type"`
	Title    string   `json:"title"`
	NotePath string   `json:"notePath"`
	Paths    []string `json:"paths"`
	Identity []string `json:"identityAliases"`
	Hidden   []string `json:"hiddenIdentityAliases"`
	Incident []string `json:"incidentAliases"`
	Summary  string   `json:"summary,omitempty"`
}

// KBRepairAliases lists the file notes and flows that were edited since their aliases were last confirmed.
func (w Operations) KBRepairAliases(request KBRepairAliasesRequest) (*KBRepairAliasesResult, error) {
	if err := cmp.Or(w.NotNegative("offset", request.Offset), w.NotNegative("limit", request.Limit)); err != nil {
		return nil, err
	}
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBRepairAliasesResult, error) {
		all, err := nb.All()
		due := lists.Filter(ops.ActiveOf(all), hasAliasesDue)
		result := &KBRepairAliasesResult{Total: len(due), Offset: request.Offset, Entries: []KBAliases{}, spell: w.Spell}
		page := due[min(len(due), request.Offset):]
		if limit := cmp.Or(request.Limit, defaultAliasPage); len(page) > limit {
			page, result.More = page[:limit], &KBMore{len(page) - limit, request.Offset + limit}
		}
		for _, n := range page {
			entry := KBAliases{n.ID, n.Type, n.Title, nb.PagePath(n.ID), []string{}, n.IdentityAliases, n.HiddenAliases, n.IncidentAliases, n.Summary}
			for _, a := range n.Anchors {
				entry.Paths = append(entry.Paths, a.Path)
			}
			result.Entries = append(result.Entries, entry)
		}
		return result, err
	})
}

func hasAliasesDue(n *notes.Note) bool {
	return n.Type != notes.Lesson && n.AliasesVerifiedAtEdit < n.Edits
}

// Text gives each note's aliases, and the specs that settle them.
func (r *KBRepairAliasesResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "kb repair-aliases: %s edited since the aliases were last confirmed\n", text.Counted(r.Total, "note"))
	if len(r.Entries) == 0 {
		return b.String()
	}
	b.WriteString(text.NotesFrame + ":\n")
	for _, e := range r.Entries {
		fmt.Fprintf(&b, "%s (%s) %s\n", e.Note, e.Type, text.Gist(cmp.Or(e.Summary, e.Title), text.GistLength))
		fmt.Fprintf(&b, "  names: %q", e.Identity)
		if len(e.Hidden) > 0 {
			fmt.Fprintf(&b, " past the cap: %q", e.Hidden)
		}
		if len(e.Incident) > 0 {
			fmt.Fprintf(&b, " symptoms: %q", e.Incident)
		}
		b.WriteByte('\n')
	}
	b.WriteString("A name should say what the thing is, not what once went wrong. In one `coldstart kb write -`, drop each that does not:\n" +
		`  {"op":"retract","id":ID,"target":{"kind":"alias","key":ALIAS}}` + "\nand then confirm each note, which takes it off this list:\n" +
		`  {"type":TYPE,"id":ID,"aliasesVerified":true}` + "\n")
	if r.More != nil {
		fmt.Fprintf(&b, "%d more: run this again after confirming, or pass %s.\n",
			r.More.Remaining, r.spell.Arg("offset", r.More.NextOffset))
	}
	return b.String()
}
