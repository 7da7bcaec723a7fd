package notes

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"coldstart/notes/internal/evidence"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/secrets"
)

// A Claim is one thing that a note says about some code, with its state now.
type Claim struct {
	fold.Claim
	evidence.Verdict
	// Rivals holds every version of the claim's text, if writers who had not seen each other gave it several.
	Rivals []string `json:"-"`
	// code knows how symbols are spelled. A claim with no symbol needs none.
	code Code
}

// Where is the path that the claim's file has now, or had last.
func (c Claim) Where() string { return cmp.Or(c.MovedTo, c.Path) }

// Label is the state as readers see it, such as [fresh].
func (c Claim) Label() string { return c.Verdict.Label(c.Path) }

// On reports whether the claim is anchored at a path, or its file or one of its symbols has moved there.
func (c Claim) On(path string) bool {
	movedThere := func(m Move) bool { return m.Path == path }
	return c.Path == path || c.Where() == path || slices.ContainsFunc(c.Now, movedThere)
}

// OnSymbol reports whether the claim is about a declared symbol of a file, under that name or one that it had before.
func (c Claim) OnSymbol(path, declared string) bool {
	means := func(typed string) bool { return c.code.SymbolMeans(typed, declared) }
	movedThere := func(m Move) bool { return m.Path == path && means(m.Symbol) }
	return c.On(path) && slices.ContainsFunc(c.Symbols, means) || slices.ContainsFunc(c.Now, movedThere)
}

// Names reports whether the claim is about a symbol. A bare name and Type.name meet each other.
func (c Claim) Names(symbol string) bool {
	// Both names were typed, so neither need be spelled as it is declared.
	means := func(a, b string) bool {
		return c.code.SymbolMeans(a, b) || c.code.SymbolMeans(a, strings.Join(c.code.SymbolSegments(b), "."))
	}
	meets := func(s string) bool { return means(symbol, s) || means(s, symbol) }
	return slices.ContainsFunc(c.Symbols, meets) || slices.ContainsFunc(c.Now, func(m Move) bool { return meets(m.Symbol) })
}

// A Report is a note with each claim judged against the work tree.
type Report struct {
	*Note
	Claims []Claim `json:"claims"`
}

// Assess judges the notes' claims, and sets the Drift of those on folders. Absences need the index, and are left to Absence.
func (nb *Notebook) Assess(notes ...*Note) []Report {
	for _, note := range notes {
		if note.Status == Active {
			note.Drift = nb.drifts().Of(note)
		}
	}
	return nb.AssessClaims(notes...)
}

// AssessClaims is Assess for those who show no drift.
func (nb *Notebook) AssessClaims(notes ...*Note) []Report {
	nb.follow(notes)
	reports := make([]Report, len(notes))
	for i, note := range notes {
		reports[i] = Report{Note: note, Claims: []Claim{}}
		for _, c := range note.Claims() {
			reports[i].Claims = append(reports[i].Claims, nb.judged(note, c))
		}
		reports[i].Claims = append(reports[i].Claims, nb.emptyCovers(note)...)
	}
	return reports
}

func (nb *Notebook) judged(note *Note, c fold.Claim) Claim {
	return Claim{Claim: c, Verdict: nb.judge.Judge(c), Rivals: note.Rivals(c), code: nb.code}
}

// On gives the report's claims on a path.
func (r Report) On(path string) []Claim {
	return slices.DeleteFunc(slices.Clone(r.Claims), func(c Claim) bool { return !c.On(path) })
}

// Stale reports whether any claim is changed or missing.
func (r Report) Stale() bool {
	return slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.State.Stale() })
}

// Inactive reports whether this is a file note or flow all of whose files are gone.
func (r Report) Inactive() bool {
	return r.Type != Lesson && len(r.Claims) > 0 && !slices.ContainsFunc(r.Claims, func(c Claim) bool { return !c.FileGone })
}

// Worst gives the claim that a reader should doubt most, to stand for all. With no claims its state is empty.
// Where some claims are missing and others are not, the whole has changed.
func Worst(claims []Claim) Claim {
	if len(claims) == 0 {
		return Claim{}
	}
	order := []State{Fresh, Intact, Moved, Unverified, Changed, Missing}
	worst := slices.MaxFunc(claims, func(a, b Claim) int { return slices.Index(order, a.State) - slices.Index(order, b.State) })
	if worst.State == Missing && !worst.FileGone && slices.ContainsFunc(claims, func(c Claim) bool { return c.State != Missing }) {
		worst.State = Changed
	}
	if slices.Index(order, worst.State) <= slices.Index(order, Moved) {
		worst.OneFile = slices.ContainsFunc(claims, func(c Claim) bool { return c.OneFile })
	}
	return worst
}

// Diff is the unified diff of the claim's code since it was verified. The error says why there can be none.
func (nb *Notebook) Diff(c Claim) (string, error) {
	if c.Kind == CoverClaim {
		return "", errors.New("no file matches " + c.Path)
	}
	diff, err := nb.judge.Diff(c.Claim)
	return secrets.WithoutTokens(diff), err
}
