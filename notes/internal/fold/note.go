// Package fold turns the set of a note's records into the note.
package fold

import (
	"cmp"

	"coldstart/notes/internal/record"
)

// A note's status.
const (
	Active     = "active"
	Retracted  = "retracted"
	Superseded = "superseded"
)

// A file note's character.
const (
	Single = "single"
	Hub    = "hub"
)

// Absence is the one lesson kind that format 2.3 knows. The others are stored under KindKey.
const (
	Absence = "absence"
	KindKey = "x-kind"
)

// MovedToKey, on the retraction of a file note, gives the id that the note has had since its file was renamed.
const MovedToKey = "x-moved-to"

// ImportKey, in a put made by an import, holds a digest of what was imported.
const ImportKey = "x-import"

// A Note is what its log says now.
type Note struct {
	ID                    string         `json:"id"`
	Type                  string         `json:"type"`
	Character             string         `json:"character,omitempty"`
	Kind                  string         `json:"kind,omitempty"`
	Title                 string         `json:"title"`
	IdentityAliases       []string       `json:"identityAliases"`
	IncidentAliases       []string       `json:"incidentAliases"`
	Summary               string         `json:"summary,omitempty"`
	Body                  string         `json:"body,omitempty"`
	Anchors               []Anchor       `json:"anchors"`
	Facets                []Facet        `json:"facets"`
	Behaviors             []Behavior     `json:"behaviors"`
	Features              []Feature      `json:"features"`
	Steps                 []Step         `json:"steps"`
	Invariants            []string       `json:"invariants"`
	Scope                 *Scope         `json:"scope,omitempty"`
	Status                string         `json:"status"`
	SupersededBy          string         `json:"supersededBy,omitempty"`
	Updated               string         `json:"updated"`
	Edits                 int            `json:"edits"`
	Head                  string         `json:"head,omitempty"`
	AliasesVerifiedAtEdit int            `json:"aliasesVerifiedAtEdit,omitempty"`
	Extra                 map[string]any `json:"extra"`
	Contests              []Contest      `json:"contested,omitempty"`
	Details
	// Private says that the log is in local state, out of git.
	Private bool `json:"private,omitempty"`
	// Drift is set when a note on folders or globs is judged.
	Drift *Drift `json:"drift,omitempty"`

	// HiddenAliases are the identity aliases that the cap pushed out.
	HiddenAliases []string `json:"-"`
	// MovedTo is the id under which a retracted file note goes on.
	MovedTo   string       `json:"-"`
	Confirmed Confirmation `json:"-"`

	stamps map[string]*Stamp
	// wording holds, for each claim, the words that its stamp has to vouch for.
	wording map[string]string
	// live holds, for each field, the writes that no later write has seen.
	live       map[string][]Side
	givenTitle string
}

// An Anchor ties a note to a file. Its hash is the latest of any claim; each claim is judged by its own Stamp.
type Anchor struct {
	Path    string   `json:"path"`
	Symbols []string `json:"symbols,omitempty"`
	Hash    string   `json:"hash,omitempty"`
	Head    string   `json:"head,omitempty"`
}

// A Facet is what a hub note says about one symbol.
type Facet struct {
	Symbol string   `json:"symbol"`
	Detail string   `json:"detail"`
	Flows  []string `json:"flows,omitempty"`
	Head   string   `json:"head,omitempty"`
}

// A Behavior is a named claim of a file note about some of its symbols.
type Behavior struct {
	ConceptID string   `json:"concept_id"`
	Detail    string   `json:"detail"`
	Symbols   []string `json:"symbols,omitempty"`
}

// A Feature links a file to a flow that it takes part in.
type Feature struct {
	ConceptID string `json:"concept_id"`
	Role      string `json:"role"`
}

// A Step is one stop of a flow.
type Step struct {
	Path    string   `json:"path"`
	Role    string   `json:"role"`
	Symbols []string `json:"symbols,omitempty"`
}

// A Scope is the search that must find nothing for an absence to hold.
type Scope struct {
	Terms []string `json:"terms"`
	Globs []string `json:"globs,omitempty"`
}

// A Contest is a field with different values from writers who had not seen each other.
type Contest struct {
	// Field is title, summary, body, steps, scope, kind, status, supersededBy, a detail, facet:SYMBOL, behavior:ID or plan:KEY.
	Field string `json:"field"`
	// Sides are in time order; the note shows the last.
	Sides []Side `json:"sides"`
}

// A Side is one value of a contested field.
type Side struct {
	Text string `json:"text"`
	Time string `json:"ts"`
	from *record.Record
}

// Path is the file that a file note is about.
func (n *Note) Path() string {
	if n.Type != record.File || len(n.Anchors) == 0 {
		return ""
	}
	for _, a := range n.Anchors[1:] {
		if record.FileID(a.Path) == n.ID {
			return a.Path
		}
	}
	return n.Anchors[0].Path
}

// Prose is the note's main text: its summary, its body, or both.
func (n *Note) Prose() string {
	if n.Summary == "" || n.Body == "" {
		return n.Summary + n.Body
	}
	return n.Summary + "\n" + n.Body
}

// Contest gives the contest over a field, or nil.
func (n *Note) Contest(field string) *Contest {
	for i := range n.Contests {
		if n.Contests[i].Field == field {
			return &n.Contests[i]
		}
	}
	return nil
}

// Rivals gives every version of a claim's text if that is contested, and otherwise nil.
func (n *Note) Rivals(c Claim) []string {
	contest := n.Contest(c.Key)
	switch c.Kind {
	case SummaryClaim:
		contest = cmp.Or(contest, n.Contest("body"))
	case StepClaim:
		contest = n.Contest("steps")
	}
	if contest == nil {
		return nil
	}
	return contest.Texts()
}

// Texts lists the values of the sides.
func (c *Contest) Texts() (texts []string) {
	for _, side := range c.Sides {
		texts = append(texts, side.Text)
	}
	return texts
}
