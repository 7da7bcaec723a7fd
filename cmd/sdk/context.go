package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/review/policy"
	"coldstart/nav"
	"coldstart/notes"
)

const (
	// taskFiles and taskNotes are how many of the best matches stand for a task.
	taskFiles = 3
	taskNotes = 8
	// mostWithNeighbours is how many of the files have their neighbours looked up.
	mostWithNeighbours = 5
)

// ContextRequest asks what to know before editing some files or, with no files and no task, about the project.
type ContextRequest struct {
	Selection
	Task    string `json:"task,omitempty" placeholder:"TEXT" help:"Add the notes that match a task; alone, also take the files that it finds."`
	Budget  int    `json:"budget,omitempty" placeholder:"TOKENS" help:"The size of the answer (800), at four bytes a token."`
	Explain bool   `json:"explain,omitempty" help:"Say why each piece is there, and list what was dropped."`
	Quiet   bool   `json:"quiet,omitempty" help:"Say nothing if nothing is recorded."`
}

// ContextResult is what fits the budget, the most valuable first.
type ContextResult struct {
	Files []string `json:"files"`
	// Recorded is false if no note, plan or policy has anything to say, so that the pieces come from the index alone.
	Recorded bool `json:"recorded"`
	// Gate is the policy's mode: "advise", or "block" to turn back an edit made before these pieces were seen.
	Gate    string         `json:"gate"`
	Pieces  []ContextPiece `json:"pieces"`
	Dropped []ContextPiece `json:"dropped"`
	Budget  int            `json:"budget"`
	Tokens  int            `json:"tokens"`
	KBWarnings

	head, foot string
	explain    bool
}

// ContextPiece is one thing to know.
type ContextPiece struct {
	// Kind is a note's kind or type, or policy, mistake (in the policy file), neighbours, hot spots or map.
	Kind string `json:"kind"`
	// ID is that of the note, or "policy:" and that of the rule.
	ID   string `json:"id,omitempty"`
	Text string `json:"text,omitempty"`
	Why  string `json:"why"`
	// Shortened says that Text is not all of it.
	Shortened bool `json:"shortened,omitempty"`
}

// Context gives the decisions, invariants, incidents, policy, plan, notes and neighbours of some files.
// With no selection and no task it gives project memory, the active plan, policy, incident hot spots and the map's outline.
func (w *Workspace) Context(request ContextRequest) (*ContextResult, error) {
	if request.Budget < 0 {
		return nil, errors.New("--budget must be a positive number of tokens")
	}
	rules := policy.Load(w.repo)
	return withNotebook(w, func(nb *notebook) (*ContextResult, error) {
		gather := nb.fileContext
		if request.isEmpty() && strings.TrimSpace(request.Task) == "" {
			gather = nb.projectContext
		}
		b, err := gather(request, rules)
		if err != nil {
			return nil, err
		}
		if request.Quiet && !b.recorded() {
			b = &briefing{files: b.files}
		}
		result := b.pack(cmp.Or(request.Budget, defaultBudget))
		result.Gate, result.explain, result.KBWarnings = rules.Gate, request.Explain, nb.warnings()
		return result, nil
	})
}

func (nb *notebook) fileContext(request ContextRequest, rules *policy.Policy) (*briefing, error) {
	var chosen selected
	var neighbours []candidate
	err := nb.workspace.ReadIndex(func(index *nav.Index) (err error) {
		if chosen, err = nb.selectFiles(index, request.Selection); err == nil && request.isEmpty() {
			chosen.files, err = filesOfTask(index, request.Task)
		}
		neighbours = neighbourPieces(index, chosen.files)
		return err
	})
	if err != nil {
		return nil, err
	}
	b := &briefing{files: chosen.files}
	if err := nb.addCovering(b, rules); err != nil {
		return nil, err
	}
	if err := nb.addMatching(b, request.Task); err != nil {
		return nil, err
	}
	misses := slices.Sorted(maps.Values(chosen.unknown))
	if len(misses) > 0 && len(misses) == len(b.files) && !b.recorded() {
		return nil, errorf(exitNothingKnown, "%s", strings.Join(misses, "\n"))
	}
	plans := []*notes.Note{chosen.plan}
	if chosen.plan == nil {
		if plans, err = nb.activePlans(); err != nil {
			return nil, err
		}
	}
	for _, plan := range plans {
		b.add(planPiece(plan, b.files))
	}
	b.add(mistakePieces(rules)...)
	b.add(neighbours...)
	b.head = fileContextHead(request, b) + strings.Join(mapped(misses, func(miss string) string { return oneLine(miss) + "\n" }), "")
	return b, nil
}

func fileContextHead(request ContextRequest, b *briefing) string {
	files := oneLine(firstOf(b.files, 3))
	switch {
	case len(b.files) > 0 && b.recorded():
		return files + "\n" + notesFrame + ":\n"
	case len(b.files) > 0:
		return files + ": no note, plan or policy applies.\n"
	case b.recorded():
		return notesFrame + ":\n"
	case request.isChange():
		return "No file has changed.\n"
	}
	return "No file and no note matches the task; try the names that the code uses.\n"
}

func filesOfTask(index *nav.Index, task string) ([]string, error) {
	found, err := index.Find(nav.Query{Text: task, Limit: taskFiles})
	if err != nil {
		return nil, err
	}
	return mapped(found.Ranked, func(match nav.Match) string { return match.Path }), nil
}

// addCovering adds the rules and the notes that cover the briefing's files. With kinds, other notes are not even read.
func (nb *notebook) addCovering(b *briefing, rules *policy.Policy, kinds ...string) error {
	for _, rule := range rules.Rules {
		if covered := where(b.files, rule.Covers); len(covered) > 0 {
			b.add(rulePiece(rule, b.naming(covered), "its pattern matches "+firstOf(covered, 3)))
		}
	}
	reports, err := nb.Covering(b.files, kinds...)
	for _, r := range reports {
		concerned := where(b.files, r.Concerns)
		claims := where(r.Claims, func(c notes.Claim) bool { return slices.ContainsFunc(concerned, c.On) })
		why := "it is anchored at " + firstOf(concerned, 3)
		if len(claims) == 0 {
			why = fmt.Sprintf("it covers %s, and so %s", firstOf(r.Covers, 3), firstOf(concerned, 3))
		} else if r.Type != notes.Flow { // A flow holds only if all its steps do.
			r.Claims = claims
		}
		b.add(nb.notePieces(r, b.naming(concerned), why)...)
	}
	return err
}

// addMatching adds the notes that have a word of the task in their names, or two anywhere.
func (nb *notebook) addMatching(b *briefing, task string) error {
	if strings.TrimSpace(task) == "" {
		return nil
	}
	found, err := nb.Search(task, taskNotes)
	for _, hit := range found.Hits {
		if hit.Status != notes.Active || hit.Kind == notes.PlanKind || b.has(hit.ID) {
			continue
		}
		termsIn := func(texts ...[]string) []string {
			own := nb.code.Terms(strings.Join(slices.Concat(texts...), "\n"))
			return where(found.Terms, func(term string) bool { return slices.Contains(own, term) })
		}
		names, code, prose := notes.SearchFields(hit.Note)
		if shared := termsIn(names, code, prose); len(shared) >= min(2, len(found.Terms)) || len(termsIn(names)) > 0 {
			r := nb.Assess(hit.Note)[0]
			b.add(nb.notePieces(r, firstOf(placesOf(r), 2), "it shares with the task: "+firstOf(shared, 5))...)
		}
	}
	return err
}

// GuardsRequest asks what an agent must have met before it edits some files.
type GuardsRequest struct {
	// Paths are from the root, or absolute. They need not exist; those outside the repository are passed over.
	Paths []string `json:"paths"`
	// Seen are the ids of pieces that need not be given again.
	Seen []string `json:"seen,omitempty"`
}

// Guards gives the decisions, invariants, incidents and policy rules that cover some files, or no pieces and no text.
// It is for hooks: it never opens the code index. Mistakes in the policy file are among the warnings.
func (w *Workspace) Guards(request GuardsRequest) (*ContextResult, error) {
	rules := policy.Load(w.repo)
	return withNotebook(w, func(nb *notebook) (*ContextResult, error) {
		b := new(briefing)
		for _, path := range request.Paths {
			if clean, err := nb.CleanPath(path); err == nil {
				b.files = append(b.files, clean)
			}
		}
		b.files = withoutRepeats(b.files)
		if err := nb.addCovering(b, rules, notes.Decision, notes.Invariant, notes.Incident); err != nil {
			return nil, err
		}
		b.candidates = where(b.candidates, func(c candidate) bool { return c.isGuard() && !slices.Contains(request.Seen, c.ID) })
		if b.recorded() {
			b.head = fmt.Sprintf("Before you edit %s. %s:\n", oneLine(firstOf(b.files, 3)), notesFrame)
			b.command = "coldstart context PATH "
		}
		result := b.pack(defaultBudget)
		result.Gate, result.Warnings = rules.Gate, append(nb.Warnings(), rules.Mistakes...)
		return result, nil
	})
}

// Text implements Result.
func (r *ContextResult) Text() string {
	var page strings.Builder
	page.WriteString(r.head)
	for _, piece := range r.Pieces {
		if page.WriteString(piece.Text); r.explain {
			fmt.Fprintf(&page, "  why: %s\n", piece.Why)
		}
	}
	page.WriteString(r.foot)
	if r.explain {
		for _, piece := range r.Dropped {
			fmt.Fprintf(&page, "  dropped %s; why it was a candidate: %s\n", words(piece.Kind, piece.ID), piece.Why)
		}
		fmt.Fprintf(&page, "%d of %d tokens, without these explanations.\n", r.Tokens, r.Budget)
	}
	return page.String()
}
