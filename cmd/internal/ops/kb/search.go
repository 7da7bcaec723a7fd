package kb

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/kb/meaning"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const (
	defaultHits = 8
	// spareHits are ranked beyond those asked for, to stand in for notes whose files are gone.
	spareHits     = 16
	previewClaims = 3
)

// KBSearchRequest asks for notes by topic.
type KBSearchRequest struct {
	Words   []string `json:"words" arg:"" help:"Words, symbols or paths."`
	Max     int      `json:"max,omitempty" placeholder:"N" help:"Show at most this many notes (8; 3 with --hook)."`
	Full    bool     `json:"full,omitempty" help:"Show each note whole, not its preview."`
	Hook    bool     `json:"hook,omitempty" help:"Treat the words as a prompt: show what the prompt hook would add, if anything."`
	Seen    []string `json:"seen,omitempty" placeholder:"ID" help:"Leave out these notes."`
	NoIndex bool     `json:"noIndex,omitempty" help:"Do not check absences against the index."`
}

// KBSearchResult lists the best notes: active ones first, then superseded ones, then those whose files are gone.
type KBSearchResult struct {
	Query   string   `json:"query"`
	Terms   []string `json:"terms"`
	Omitted int      `json:"omitted"`
	MaxUsed int      `json:"maxUsed"`
	Hits    []KBHit  `json:"hits"`
	KBLeads
	ops.KBWarnings

	text string
}

// KBHit is a note that matches.
type KBHit struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Kind   string `json:"kind,omitempty"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// Tier is the first that applies of inactive, superseded, stale, moved and fresh.
	Tier      string       `json:"tier"`
	Updated   string       `json:"updated"`
	Score     float64      `json:"score"`
	Anchors   []KBAnchor   `json:"anchors"`
	Absence   string       `json:"absence,omitempty"`
	Contested bool         `json:"contested,omitempty"`
	Drift     *notes.Drift `json:"drift,omitempty"`
	// Page is the note in full.
	Page string `json:"page"`

	Report notes.Report `json:"-"`
}

// KBAnchor is a file of a note, with the worst state of the note's claims on it.
type KBAnchor struct {
	Path    string   `json:"path"`
	Symbols []string `json:"symbols,omitempty"`
	Hash    string   `json:"hash,omitempty"`
	KBState
}

// KBSearch ranks the notes against some words.
func (w Operations) KBSearch(request KBSearchRequest) (*KBSearchResult, error) {
	query := strings.Join(request.Words, " ")
	if strings.TrimSpace(query) == "" {
		return nil, errors.New("give some words to search for")
	}
	if err := w.NotNegative("max", request.Max); err != nil {
		return nil, err
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (result *KBSearchResult, err error) {
		nb.Code.NoIndex = request.NoIndex
		if request.Hook {
			result, err = recall(nb, query, request)
		} else {
			result, err = search(nb, query, request)
		}
		if err != nil {
			return nil, err
		}
		result.KBWarnings = nb.WarningsSoFar()
		return result, nil
	})
}

func search(nb *ops.Notebook, query string, request KBSearchRequest) (*KBSearchResult, error) {
	limit := min(cmp.Or(request.Max, defaultHits), math.MaxInt32)
	found, err := meaning.Search(nb, query, limit+len(request.Seen)+spareHits)
	if err != nil {
		return nil, err
	}
	result := &KBSearchResult{Query: query, Terms: found.Terms, MaxUsed: limit, Hits: []KBHit{}}
	var inactive []KBHit
	for _, match := range found.Hits {
		if len(result.Hits) == limit {
			break
		}
		if slices.Contains(request.Seen, match.ID) {
			found.Matching--
		} else if hit := hitOf(nb, match); hit.Report.Inactive() {
			inactive = append(inactive, hit)
		} else {
			result.Hits = append(result.Hits, hit)
		}
	}
	result.Hits = append(result.Hits, inactive[:min(len(inactive), limit-len(result.Hits))]...)
	result.Omitted = found.Matching - len(result.Hits)
	result.text = searchText(nb, result, request.Full)
	return result, nil
}

func hitOf(nb *ops.Notebook, match notes.Hit) KBHit {
	r, absence := nb.Assess(match.Note)[0], nb.Absence(match.Note)
	hit := KBHit{ID: r.ID, Type: r.Type, Kind: r.Kind, Title: r.Title, Status: r.Status, Tier: tierOf(r), Updated: r.Updated,
		Score: math.Round(100*match.Score) / 100, Anchors: []KBAnchor{}, Absence: absence.Label(), Contested: len(r.Contests) > 0,
		Drift: r.Drift, Page: text.NoteText(r, absence), Report: r}
	for _, a := range r.Anchors {
		worst := notes.Worst(r.On(a.Path))
		hit.Anchors = append(hit.Anchors, KBAnchor{a.Path, a.Symbols, a.Hash, KBState{State: worst.State, MovedTo: worst.MovedTo}})
	}
	return hit
}

func tierOf(r notes.Report) string {
	switch {
	case r.Inactive():
		return "inactive"
	case r.Status != notes.Active:
		return "superseded"
	case r.Stale() || r.Drift.Changed():
		return "stale"
	case slices.ContainsFunc(r.Claims, func(c notes.Claim) bool { return c.State == notes.Moved }):
		return "moved"
	}
	return "fresh"
}

// Text gives a preview of each note.
func (r *KBSearchResult) Text() string { return r.text }

func searchText(nb *ops.Notebook, result *KBSearchResult, full bool) string {
	if !nb.Exists() {
		return nb.NoNotebook() + "\n"
	}
	if len(result.Hits) == 0 {
		return "No note matches; try other words, `coldstart kb lookup PATH`, or `coldstart find` for the code.\n"
	}
	var b strings.Builder
	b.WriteString(text.NotesFrame + ":\n")
	for _, hit := range result.Hits {
		if full {
			b.WriteString(hit.Page)
		} else {
			writePreview(nb, &b, hit, result.Terms)
		}
	}
	if result.Omitted > 0 {
		fmt.Fprintf(&b, "%d more match less well (%s). ", result.Omitted, nb.Workspace.Spell.Arg("max", "N"))
	}
	if !full {
		b.WriteString("In full: coldstart kb show ID|PATH")
	}
	return strings.TrimSpace(b.String()) + "\n"
}

// writePreview gives a file note's claims that best match the terms, each with its own state, or another note's gist.
func writePreview(nb *ops.Notebook, b *strings.Builder, hit KBHit, terms []string) {
	r := hit.Report
	if r.Path() == "" {
		b.WriteString(text.Words(text.NoteHeading(r.Note), text.WorstLabel(r.Claims), hit.Absence) + "\n")
		if gist := text.MainGist(r, text.GistLength); gist != "" {
			b.WriteString("  " + gist + "\n")
		}
		if paths := slices.Concat(claimPaths(r.Claims), r.Covers); len(paths) > 0 {
			b.WriteString("  in " + text.Gist(strings.Join(paths, ", "), text.GistLength) + "\n")
		}
		b.WriteString(text.Indented(text.DriftLines(r.Note, text.AllCommits)))
		return
	}
	b.WriteString(text.NoteHeading(r.Note) + "\n")
	shown := bestClaims(nb, r, terms, previewClaims)
	for _, c := range shown {
		text.WriteClaim(b, c, r.Path(), text.ClaimGist(c, text.GistLength))
	}
	if more := len(r.Claims) - len(shown); more > 0 {
		fmt.Fprintf(b, "  and %s\n", text.Counted(more, "other claim"))
	}
}

// bestClaims gives at most limit claims, those with most of the terms first. If none has any, it gives the first.
func bestClaims(nb *ops.Notebook, r notes.Report, terms []string, limit int) []notes.Claim {
	matched := map[string]int{}
	for _, c := range r.Claims {
		own := nb.Code.Terms(strings.Join(c.Symbols, " ") + " " + c.Text)
		for _, term := range terms {
			if slices.Contains(own, term) {
				matched[c.Key]++
			}
		}
	}
	best := slices.DeleteFunc(slices.Clone(r.Claims), func(c notes.Claim) bool { return len(matched) > 0 && matched[c.Key] == 0 })
	slices.SortStableFunc(best, func(a, b notes.Claim) int { return matched[b.Key] - matched[a.Key] })
	return best[:min(len(best), limit)]
}

func claimPaths(claims []notes.Claim) (paths []string) {
	for _, c := range claims {
		if c.Kind != notes.CoverClaim && !slices.Contains(paths, c.Where()) {
			paths = append(paths, c.Where())
		}
	}
	return paths
}
