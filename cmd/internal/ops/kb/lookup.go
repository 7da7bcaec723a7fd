package kb

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// A diff is shown inline while it is this short, and a page has no more than this many.
const (
	maxInlineDiffLines = 12
	maxInlineDiffBytes = 800
	maxInlineDiffs     = 4
	// maxLookupNotes bounds the flows and lessons in the text; a much-used file can be in hundreds.
	maxLookupNotes = 12
)

// KBLookupRequest asks what is known about a file, or about one symbol of it.
type KBLookupRequest struct {
	Path   string `json:"path" arg:"" paths:"" help:"A file or folder."`
	Symbol string `json:"symbol,omitempty" arg:"" optional:"" help:"Only what concerns this symbol."`
}

// KBLookupResult is every active note on a file.
type KBLookupResult struct {
	Path     string      `json:"path"`
	Symbol   string      `json:"symbol,omitempty"`
	FileNote *KBFileNote `json:"fileNote"`
	// EarlierNotes are those written under the file's former names, if it has a note under this one too.
	EarlierNotes []KBFileNote `json:"earlierNotes,omitempty"`
	Flows        []KBFlow     `json:"flows"`
	Lessons      []KBLesson   `json:"lessons"`
	ops.KBWarnings

	text string
}

// KBState is the state of a claim, or the worst of several.
type KBState struct {
	State   notes.State `json:"state,omitempty"`
	MovedTo string      `json:"movedTo,omitempty"`
	// Now has the new places of the claim's symbols, and Uses what it rests on in other files that has changed.
	Now  []notes.Move  `json:"now,omitempty"`
	Uses []notes.Place `json:"uses,omitempty"`
	// OneFile says that what it uses in other files could not be compared.
	OneFile bool `json:"oneFile,omitempty"`
	// Diff is the change to the claim's code, if it is short.
	Diff string `json:"diff,omitempty"`
}

// KBFileNote is the note on the file itself. Its state is the worst of the claims shown.
type KBFileNote struct {
	ID           string          `json:"id"`
	Character    string          `json:"character,omitempty"`
	Summary      string          `json:"summary,omitempty"`
	SummaryState notes.State     `json:"summaryState,omitempty"`
	Facets       []KBFacet       `json:"facets"`
	Features     []notes.Feature `json:"features"`
	KBState
	Contested []notes.Contest `json:"contested,omitempty"`
}

// KBFacet is a claim on one symbol.
type KBFacet struct {
	notes.Facet
	KBState
	// Contested holds every text of the facet, if writers who had not seen each other gave it several.
	Contested []string `json:"contested,omitempty"`
}

// KBFlow is a flow that passes through the file.
type KBFlow struct {
	ID    string   `json:"id"`
	Title string   `json:"title"`
	Steps []KBStep `json:"steps"`
	// ViaAnchor says that the flow is anchored at the file without a step there.
	ViaAnchor bool `json:"viaAnchor,omitempty"`
	KBState
	Contested []notes.Contest `json:"contested,omitempty"`
}

// KBStep is a step of a flow in the file. Index counts from 1.
type KBStep struct {
	Index   int      `json:"index"`
	Role    string   `json:"role"`
	Symbols []string `json:"symbols,omitempty"`
	KBState
}

// KBLesson is a lesson anchored at the file, or one that covers it and so has no state.
type KBLesson struct {
	ID    string `json:"id"`
	Kind  string `json:"kind,omitempty"`
	Title string `json:"title"`
	Gist  string `json:"gist"`
	KBState
	Absence   *notes.Absence  `json:"absence,omitempty"`
	Contested []notes.Contest `json:"contested,omitempty"`
	notes.Details
	Drift *notes.Drift `json:"drift,omitempty"`
}

// KBLookup gives the notes on a file, with the state of each claim.
func (w Operations) KBLookup(request KBLookupRequest) (*KBLookupResult, error) {
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBLookupResult, error) {
		path, err := nb.PathOrFolder(request.Path)
		if err != nil {
			return nil, err
		}
		reports, err := nb.Covering([]string{path})
		if err != nil {
			return nil, err
		}
		page := lookupPage{nb: nb, diffs: map[string]string{},
			KBLookupResult: &KBLookupResult{Path: path, Symbol: request.Symbol, Flows: []KBFlow{}, Lessons: []KBLesson{}}}
		page.fill(nb.WithArrived(reports, path))
		page.KBWarnings = nb.WarningsSoFar()
		return page.KBLookupResult, nil
	})
}

// IsEmpty reports whether nothing is known.
func (r *KBLookupResult) IsEmpty() bool { return r.FileNote == nil && len(r.Flows)+len(r.Lessons) == 0 }

// Text gives the file's note, then its lessons and flows.
func (r *KBLookupResult) Text() string { return r.text }

type lookupPage struct {
	*KBLookupResult
	nb *ops.Notebook
	// diffs holds the short diffs by note and claim.
	diffs map[string]string
	tried int
}

func (p *lookupPage) fill(reports []notes.Report) {
	order := []string{notes.File, notes.Lesson, notes.Flow}
	slices.SortStableFunc(reports, func(a, b notes.Report) int { return slices.Index(order, a.Type) - slices.Index(order, b.Type) })
	var b strings.Builder
	shown, stale := 0, false
	for _, r := range reports {
		r = p.narrow(r)
		if len(r.Claims) == 0 && !r.Concerns(p.Path) && (r.Type != notes.File || p.Symbol != "") {
			continue
		}
		p.addDiffs(r)
		absence := p.nb.Absence(r.Note)
		p.add(r, absence)
		shown++
		if shown <= maxLookupNotes {
			text.WriteNote(&b, r, absence, p.Path, p.diffs)
			stale = stale || r.Stale()
		}
	}
	if shown > maxLookupNotes {
		fmt.Fprintf(&b, "%d more: coldstart kb list --path %s\n", shown-maxLookupNotes, text.ShellWord(p.Path))
	}
	if stale {
		fmt.Fprintf(&b, "Check a flagged claim (kb diff %s) before relying on it; then kb verify PATH [SYMBOL] if it holds, or rewrite it.\n", text.ShellWord(p.Path))
	}
	switch {
	case shown > 0:
		p.text = text.NotesFrame + ":\n" + b.String()
	case !p.nb.Exists():
		p.text = p.nb.NoNotebook() + "\n"
	case len(reports) > 0:
		p.text = fmt.Sprintf("No notes on %s in %s; leave out the symbol for those on the file.\n", p.Symbol, p.Path)
	default:
		p.text = fmt.Sprintf("No notes on %s; `coldstart kb search WORDS` looks by topic.\n", p.Path)
	}
}

// narrow keeps what a note says about the file and symbol. A claim on the whole file bears on each symbol.
func (p *lookupPage) narrow(r notes.Report) notes.Report {
	elsewhere := func(c notes.Claim) bool {
		inOtherFile := !c.On(p.Path) && c.Kind != notes.CoverClaim
		onOtherSymbol := p.Symbol != "" && len(c.Symbols) > 0 && !c.Names(p.Symbol)
		return inOtherFile || onOtherSymbol
	}
	note := *r.Note
	ofThisFile := func(c notes.Claim) bool { return len(c.Now) == 0 && c.On(p.Path) }
	if r.Type == notes.File && r.Path() != p.Path && !slices.ContainsFunc(r.Claims, ofThisFile) {
		note.Summary, note.Body, note.Features = "", "", []notes.Feature{} // Only some of its symbols have come here.
	}
	note.Contests = slices.DeleteFunc(slices.Clone(note.Contests), func(contest notes.Contest) bool {
		return slices.ContainsFunc(r.Claims, func(c notes.Claim) bool { return c.Key == contest.Field && elsewhere(c) })
	})
	return notes.Report{Note: &note, Claims: slices.DeleteFunc(slices.Clone(r.Claims), elsewhere)}
}

func (p *lookupPage) addDiffs(r notes.Report) {
	for _, c := range r.Claims {
		if c.State != notes.Changed || len(p.diffs) >= maxInlineDiffs || p.tried >= 3*maxInlineDiffs {
			continue
		}
		p.tried++
		diff, _ := p.nb.Diff(c) // kb diff says why there is none
		start := strings.Index(diff, "\n@@")
		if start < 0 {
			continue
		}
		hunks := diff[start+1:]
		if strings.Contains(hunks, "\n+++ b/") {
			hunks = diff // The label does not tell which file is which.
		}
		if strings.Count(hunks, "\n") <= maxInlineDiffLines && len(hunks) <= maxInlineDiffBytes && !slices.Contains(slices.Collect(maps.Values(p.diffs)), hunks) {
			p.diffs[r.ID+" "+c.Key] = hunks
		}
	}
}

func (p *lookupPage) state(r notes.Report, c notes.Claim) KBState {
	return KBState{c.State, c.MovedTo, c.Now, c.Uses, c.OneFile, p.diffs[r.ID+" "+c.Key]}
}

func (p *lookupPage) add(r notes.Report, absence *notes.Absence) {
	worst := notes.Worst(r.Claims)
	overall := KBState{State: worst.State, MovedTo: worst.MovedTo}
	switch r.Type {
	case notes.Lesson:
		p.Lessons = append(p.Lessons, KBLesson{r.ID, r.Kind, r.Title, text.Gist(r.Prose(), text.GistLength), p.state(r, worst), absence, r.Contests, r.Details, r.Drift})
	case notes.Flow:
		flow := KBFlow{ID: r.ID, Title: r.Title, Steps: []KBStep{}, KBState: overall, Contested: r.Contests}
		for _, c := range r.Claims {
			if c.Kind == notes.StepClaim {
				flow.Steps = append(flow.Steps, KBStep{c.Step, c.Text, c.Symbols, p.state(r, c)})
			}
		}
		flow.ViaAnchor = len(flow.Steps) == 0
		p.Flows = append(p.Flows, flow)
	default:
		if note := p.fileNote(r, overall); p.FileNote == nil {
			p.FileNote = &note
		} else {
			p.EarlierNotes = append(p.EarlierNotes, note)
		}
	}
}

func (p *lookupPage) fileNote(r notes.Report, overall KBState) KBFileNote {
	note := KBFileNote{ID: r.ID, Character: r.Character, Summary: r.Prose(), Facets: []KBFacet{}, Features: r.Features, KBState: overall, Contested: r.Contests}
	for _, c := range r.Claims {
		switch c.Kind {
		case notes.SummaryClaim:
			note.SummaryState, note.Diff = c.State, p.state(r, c).Diff
		case notes.FacetClaim:
			facet := KBFacet{Facet: r.Facets[slices.IndexFunc(r.Facets, func(f notes.Facet) bool { return f.Symbol == c.Symbols[0] })], KBState: p.state(r, c)}
			if contest := r.Contest(c.Key); contest != nil {
				facet.Contested = contest.Texts()
			}
			note.Facets = append(note.Facets, facet)
		}
	}
	return note
}
