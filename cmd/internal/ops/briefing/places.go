package briefing

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// Place is a file that an agent has read, or is about to edit.
type Place struct {
	// Path is from the root. The file need not exist.
	Path string
	// Lines gives the ranges that are touched. It is called only for a file with a note on a symbol.
	Lines func() [][2]int
	// Again says that the agent has met the file before, and so has had the lines on its lesser notes.
	Again bool
	// Moved says that it is among MovedFiles.
	Moved bool
}

// PlacesRequest asks what an agent should know at some places, and does not yet.
type PlacesRequest struct {
	Places []Place
	// Seen holds the keys of earlier deliveries, and Recalled the ids of the notes that came with a prompt.
	Seen, Recalled []string
	// JustShown is an answer that the agent is getting with this one, and which may hold notes.
	JustShown string
}

// Delivery is what fits the budget, the most valuable first.
type Delivery struct {
	// Text is empty if there is nothing to say.
	Text string
	// Pieces are the guards and warnings in it.
	Pieces []ContextPiece
	// Due holds the keys of the guards and warnings that apply, whether or not they fit.
	// Delivered holds those of all that the agent now has.
	Due, Delivered []string
	// Waiting has, for each place, the lines of the warnings that are still to come.
	Waiting map[string][][2]int
}

// warningKinds are the lessons that tell what a change can get wrong.
func warningKinds() []string { return []string{notes.Tension, "trap", "rule", "bug-cause"} }

// AtPlaces gives the guards of some files, the warnings on the touched lines, and a line for each of their other notes.
// It is for hooks: it never opens the code index.
func AtPlaces(w *ops.Workspace, request PlacesRequest) (*Delivery, error) {
	rules := policy.Load(w.Repo)
	return ops.WithNotebook(w, func(nb *ops.Notebook) (*Delivery, error) {
		nb.Code.NoIndex = true
		request.JustShown = text.OneLine(request.JustShown)
		v := &visit{PlacesRequest: request, nb: nb, linesOf: map[string]map[string][][2]int{}}
		v.Waiting, v.spans = map[string][][2]int{}, newSymbolLines(nb)
		for _, place := range request.Places {
			v.Waiting[place.Path] = nil
			if _, err := nb.CleanPath(place.Path); err == nil {
				v.files = append(v.files, place.Path)
			}
		}
		v.addPolicy(rules)
		if err := v.addNotes(); err != nil {
			return nil, err
		}
		v.finish()
		return &v.Delivery, nil
	})
}

// MovedFiles lists the files that have notes under an earlier path. Finding them is too slow for each first read.
func MovedFiles(w *ops.Workspace) ([]string, error) {
	return ops.WithNotebook(w, func(nb *ops.Notebook) ([]string, error) { return nb.MovedFiles() })
}

// visit is a delivery as it is being gathered. The draft's candidates are the guards and warnings that are due.
type visit struct {
	PlacesRequest
	Delivery
	draft
	nb    *ops.Notebook
	spans *symbolLines
	// linesOf holds, by a candidate's id and then by path, the lines that bring it if it does not fit now.
	linesOf  map[string]map[string][][2]int
	pointers []pointer
}

// anyLine is the range of what is about a whole file.
var anyLine = [][2]int{{0, 0}}

func (v *visit) addPolicy(rules *policy.Policy) {
	for _, piece := range mistakePieces(rules) {
		piece.ID = mistakeKind + ":" + rules.Mistakes[0]
		piece.texts[inFull] += "  Tell the user, since what it would protect is not checked.\n"
		v.addGuard(piece, v.files)
	}
	for _, rule := range rules.Rules {
		if covered := lists.Filter(v.files, rule.Covers); len(covered) > 0 {
			v.addGuard(rulePiece(rule, v.naming(covered), ""), covered)
		}
	}
}

func (v *visit) addGuard(piece candidate, files []string) {
	lines := map[string][][2]int{}
	for _, path := range files {
		lines[path] = anyLine
	}
	v.addDue(piece, lines)
}

func (v *visit) addDue(piece candidate, lines map[string][][2]int) {
	if !slices.Contains(v.Seen, piece.ID) {
		v.add(piece)
		v.linesOf[piece.ID] = lines
	}
}

func (v *visit) addNotes() error {
	followed := []string{notes.Decision, notes.Invariant, notes.Incident}
	if slices.ContainsFunc(v.Places, func(p Place) bool { return p.Moved }) {
		followed = nil // every kind
	}
	reports, err := v.nb.Covering(v.files, followed...)
	if err != nil {
		return err
	}
	known := slices.Concat(v.Seen, v.Recalled, lists.Map(reports, func(r notes.Report) string { return r.ID }))
	others, err := v.nb.CoveringAsWritten(v.files, warningKinds(), known)
	for _, r := range append(reports, others...) {
		v.addNote(r)
	}
	return err
}

func (v *visit) place(path string) Place {
	return v.Places[slices.IndexFunc(v.Places, func(p Place) bool { return p.Path == path })]
}

func (v *visit) addNote(r notes.Report) {
	concerned := lists.Filter(v.files, r.Concerns)
	if len(concerned) == 0 {
		return
	}
	r, _ = narrowedTo(r, concerned)
	for i, piece := range notePieces(v.nb, r, v.naming(concerned), "") {
		if i > 0 {
			piece.ID += " " + piece.Kind // the invariants of a lesser note come before the note does
		}
		switch {
		case slices.Contains(v.Seen, piece.ID):
		case i == 0 && piece.rank <= rankWarning && v.wasJustShown(r):
			v.Delivered = append(v.Delivered, piece.ID)
		case piece.isGuard():
			v.addGuard(piece, concerned)
		case slices.Contains(v.Recalled, r.ID):
		case piece.rank == rankWarning:
			v.addWarning(r, concerned)
		default:
			v.addPointers(r, concerned)
		}
	}
}

// wasJustShown reports whether the answer that the agent is getting holds all that a lesson says.
func (v *visit) wasJustShown(r notes.Report) bool {
	parts := []string{"(" + r.ID + ")", r.Prose()}
	for _, line := range r.Lines() {
		parts = append(parts, line.String())
	}
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(v.JustShown, text.OneLine(part)) })
}

// addWarning makes a warning due if its lines are touched, and else lets it wait.
func (v *visit) addWarning(r notes.Report, concerned []string) {
	lines := map[string][][2]int{}
	isDue, isNamed := false, false
	for _, path := range concerned {
		claims := lists.Filter(r.Claims, func(c notes.Claim) bool { return c.On(path) })
		lines[path] = v.spans.of(path, claims)
		if lines[path] == nil {
			lines[path], isDue = anyLine, true
		} else if Overlap(lines[path], v.place(path).Lines()) {
			isDue, isNamed = true, true
		}
	}
	if !isDue {
		v.wait(lines)
		v.addPointers(r, concerned)
		return
	}
	where := text.Words(v.naming(concerned), symbolsOf(r.Claims))
	piece := notePieces(v.nb, r, where, "")[0]
	if isNamed {
		piece.weight = 1 // before those on a whole file or folder
	}
	v.addDue(piece, lines)
}

func (v *visit) wait(lines map[string][][2]int) {
	for path, ranges := range lines {
		v.Waiting[path] = append(v.Waiting[path], ranges...)
	}
}

func (v *visit) finish() {
	if len(v.candidates)+len(v.pointers) == 0 {
		return
	}
	v.head = fmt.Sprintf("Before you edit %s. %s:\n", text.OneLine(text.FirstOf(v.files, 3)), text.NotesFrame)
	v.asking = func(budget int) string { return fmt.Sprint("coldstart context PATH --budget ", budget) }
	packed := v.pack(defaultBudget)
	for i, c := range v.candidates {
		v.Due = append(v.Due, c.ID)
		// A warning's title is not the warning, unless even a budget of its own holds no more of it.
		isTitleOnly := c.shown == headingOnly && c.isShortened() && !c.isGuard() && i > 0
		if c.shown == omitted || isTitleOnly {
			v.wait(v.linesOf[c.ID])
		} else {
			v.Delivered = append(v.Delivered, c.ID)
		}
	}
	v.Pieces = packed.Pieces
	v.Text = packed.Text() + v.pointerLines((defaultBudget-packed.Tokens)*text.BytesPerToken)
}
