package nav

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"coldstart/cochange"
	"coldstart/nav/internal/facts"
)

const (
	usualDepth = 3
	// manyFiles is the number of dependents and tests past which no further step is taken, unless a depth was asked for.
	manyFiles = 100
)

// Target is a file, or one symbol of it.
type Target struct {
	Path   string `json:"path"`
	Symbol string `json:"symbol,omitempty"`
	// Changed names the symbols that a change edited, added, renamed or removed, unless it counts for the whole file.
	Changed []string `json:"changed,omitempty"`
	// Inert says that a change is to no code of the file, but only to comments or layout between declarations.
	Inert bool `json:"inert,omitempty"`
	// OwnUsers are the other declarations of its file that use the symbols, directly or through each other.
	OwnUsers []string `json:"ownUsers,omitempty"`
	// Namesakes are the other declarations of a bare name, which gave way to this one.
	Namesakes []Declaration `json:"namesakes,omitempty"`
}

// ImpactQuery is a question for Impact: about subjects, or about a change.
type ImpactQuery struct {
	Subjects []Subject // from LocateSubject, or with only a path
	Change   *Change
	Depth    int // 0 is three steps, or fewer where they reach many files
}

// Impact is what a change to some targets can reach.
type Impact struct {
	Targets    []Target    `json:"targets"`
	Dependents []Dependent `json:"dependents"` // tests apart; the nearest first
	Tests      []Dependent `json:"tests"`      // the best first
	// Possible users have only a name in common with a target, as on a receiver of unknown type.
	Possible       []Dependent `json:"possible"`
	EditedTogether []Companion `json:"editedTogether"`
	Depth          int         `json:"depth"`    // the steps taken
	Complete       bool        `json:"complete"` // another step would reach nothing new
}

// Dependent is a file that depends on a target.
type Dependent struct {
	Path     string `json:"path"`
	Distance int    `json:"distance"`       // 0 for a test that no use leads to
	Via      string `json:"via"`            // the file, one step nearer, that it uses
	Line     int    `json:"line,omitempty"` // where it does
	In       string `json:"in,omitempty"`   // the declaration that does, where symbols are followed
	Uses     string `json:"uses,omitempty"` // the symbol of Via, likewise
	// Through is the interface or base type on which it makes a call that may land there.
	Through string `json:"through,omitempty"`
	// Implementations are its types and methods that implement or override a target.
	Implementations []string `json:"implementations,omitempty"`
	Why             []string `json:"why,omitempty"` // what else speaks for a test
}

// Companion is a file that is usually edited with a target.
type Companion struct {
	cochange.Partner
	With string `json:"with"`
}

// Impact finds what depends on the targets, directly or through others.
func (x *Index) Impact(q ImpactQuery) *Impact {
	w := newImpactWalk(x)
	impact := &Impact{Targets: []Target{}, Dependents: []Dependent{}}
	for _, subject := range q.Subjects {
		impact.Targets = append(impact.Targets, w.beginAt(subject))
	}
	var edits map[string]edit
	if q.Change != nil {
		edits = q.Change.edits()
		for _, path := range q.Change.paths {
			impact.Targets = append(impact.Targets, w.beginAtEdit(q.Change, path, edits[path]))
		}
	}
	starts := slices.Clone(w.next)
	w.step()
	w.addImplementers(starts)
	if q.Change != nil {
		w.addFormerUsers(q.Change, edits)
	}
	for i := range impact.Targets {
		impact.Targets[i].OwnUsers = w.ownUsers(impact.Targets[i].Path, starts)
	}
	for len(w.next) > 0 && w.distance < cmp.Or(q.Depth, usualDepth) {
		if q.Depth <= 0 && len(w.reached)-len(impact.Targets) > manyFiles {
			break
		}
		w.step()
	}
	impact.Depth, impact.Complete = w.distance, len(w.next) == 0
	impact.Possible = w.possibleUsers(starts)
	nearestFirst := func(a, b int) int { return cmp.Or(w.reached[a].Distance-w.reached[b].Distance, x.sourceFirst(a, b)) }
	for _, file := range slices.SortedFunc(maps.Keys(w.reached), nearestFirst) {
		if dependent := w.reached[file]; dependent.Distance > 0 && !x.isTest(file) {
			impact.Dependents = append(impact.Dependents, dependent)
		}
	}
	impact.Tests = x.rankTests(w.testedPaths(impact), w.words, w.reached)
	impact.EditedTogether = x.companions(impact.Targets)
	return impact
}

// testedPaths gives the files whose behaviour the tests should cover.
func (w *impactWalk) testedPaths(impact *Impact) (paths []string) {
	for _, target := range impact.Targets {
		if !target.Inert {
			paths = append(paths, target.Path)
		}
	}
	for _, dependent := range impact.Dependents {
		// An interface has no behaviour of its own to test.
		if len(dependent.Implementations) > 0 && !w.dispatches {
			paths = append(paths, dependent.Path)
		}
	}
	return paths
}

func (w *impactWalk) beginAt(subject Subject) Target {
	if file, ok := w.indexed(subject.Path); ok && subject.Symbol == "" {
		w.beginAtFile(file)
	} else if ok {
		w.beginAtSymbols(file, subject.symbols)
	}
	return Target{Path: subject.Path, Symbol: subject.Symbol, Namesakes: subject.Namesakes}
}

func (w *impactWalk) beginAtFile(file int) {
	w.reach(part{file, wholeFile}, Dependent{})
	for _, s := range w.files.Facts(file).Symbols {
		if !s.Is(facts.Local|facts.Private) && len(w.words) < mostTelling {
			w.words = append(w.words, s.Name)
		}
	}
}

// beginAtSymbols starts from some symbols. A type stands for its members too, wherever in the file they are declared.
func (w *impactWalk) beginAtSymbols(file int, symbols []int) {
	known := w.files.Facts(file)
	for _, symbol := range symbols {
		w.words = append(w.words, known.Symbols[symbol].Name)
		prefix := known.Symbols[symbol].Qualified + "."
		for i := range known.Symbols {
			if s := &known.Symbols[i]; i == symbol || strings.HasPrefix(s.Qualified, prefix) && !s.Is(facts.Local) {
				w.reach(part{file, i}, Dependent{})
			}
		}
	}
}

func (w *impactWalk) beginAtEdit(change *Change, path string, e edit) Target {
	target, v := Target{Path: path}, change.versions[path]
	file, exists := w.indexed(path)
	switch {
	case !exists:
	case v == nil || e.whole:
		w.words = append(w.words, e.lines...)
		w.beginAtFile(file)
	default:
		w.list(file, Dependent{})
		w.beginAtSymbols(file, e.changed)
		w.words = append(w.words, e.lines...)
		for _, symbol := range slices.Concat(e.changed, e.renamed) {
			target.Changed = append(target.Changed, strings.Clone(v.new.nameOf(symbol)))
		}
		for _, symbol := range e.removed {
			target.Changed = append(target.Changed, strings.Clone(v.old.nameOf(symbol)))
		}
		target.Changed = outermost(target.Changed)
		target.Inert = len(target.Changed) == 0 && !e.respelled
	}
	return target
}

// outermost keeps each name once, and none that is a member of another.
func outermost(names []string) (kept []string) {
	for _, name := range names {
		holds := func(other string) bool { return strings.HasPrefix(name, other+".") }
		if !slices.Contains(kept, name) && !slices.ContainsFunc(names, holds) {
			kept = append(kept, name)
		}
	}
	return kept
}

// companions gives the other files that a fifth or more of a target's commits touch, the most faithful first.
func (x *Index) companions(targets []Target) []Companion {
	var all []Companion
	listed := map[string]bool{}
	for _, target := range targets {
		listed[target.Path] = true
		for _, partner := range x.EditedTogether(target.Path) {
			if partner.Together*5 >= partner.Commits {
				all = append(all, Companion{partner, target.Path})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Companion) int { return b.Together*(a.Commits+2) - a.Together*(b.Commits+2) })
	companions := []Companion{}
	for _, companion := range all {
		if !listed[companion.Path] {
			listed[companion.Path], companions = true, append(companions, companion)
		}
	}
	return companions
}
