package notes

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"coldstart/notes/internal/record"
)

// ThreadLife is how long a thread may lie untouched before it is offered for pruning.
const ThreadLife = 30 * 24 * time.Hour

var memoryKinds = []string{Collaboration, Landmark, Thread}

// needsNoPlace reports whether lessons of a kind are about the project, and reach their readers without an anchor.
func needsNoPlace(kind string) bool { return kind == PlanKind || slices.Contains(memoryKinds, kind) }

// OfKind gives the active lessons of the kinds, kind by kind, the latest written first. It reads no other log.
func (nb *Notebook) OfKind(kinds ...string) (found []*Note, err error) {
	if !nb.Exists() {
		return nil, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil, err
	}
	for _, kind := range kinds {
		lessons := slices.DeleteFunc(nb.loadAll(index.OfKind(kind)), func(n *Note) bool { return n.Kind != kind })
		slices.SortStableFunc(lessons, func(a, b *Note) int { return strings.Compare(b.Updated, a.Updated) })
		found = append(found, lessons...)
	}
	return found, nil
}

// Memory gives the project's memory: how we work, its landmarks, and its threads.
func (nb *Notebook) Memory() ([]*Note, error) { return nb.OfKind(memoryKinds...) }

// Plans gives the plans of every status, the latest written first. Each has a Plan, and its brief as Body.
func (nb *Notebook) Plans() ([]*Note, error) { return nb.OfKind(PlanKind) }

// WritePlan makes the plan with an id say this, or with no id makes a new plan. Only what differs is written, so that
// amendments on two branches merge. Which changes of status make sense is for the caller to say.
// A plan that is invalid or held for review gives an Outcome that says so, and no error.
func (nb *Notebook) WritePlan(id, title, brief string, plan Plan) (Outcome, error) {
	spec, before := map[string]any{"type": Lesson}, &Note{}
	if id == "" {
		spec["kind"], before.Plan = PlanKind, &Plan{}
	} else {
		var err error
		if before, err = nb.Note(id); err != nil {
			return Outcome{}, err
		}
		if before.Kind != PlanKind {
			return Outcome{}, errors.New(before.ID + " is not a plan")
		}
		spec["id"] = before.ID
	}
	if title != before.Title {
		spec["title"] = title
	}
	if brief != before.Body {
		spec["body"] = brief
	}
	spec["plan"] = changedKeys(record.Plain(before.Plan), record.Plain(plan))
	encoded, err := json.Marshal(spec)
	if err != nil {
		return Outcome{}, err
	}
	outcomes, _, err := nb.Write(encoded, WriteOptions{New: true})
	if err != nil {
		return Outcome{}, err
	}
	return outcomes[0], nil
}

// changedKeys gives the values of after that differ from before, with an empty one for each that is gone.
func changedKeys(before, after record.Object) record.Object {
	changed := record.Object{}
	for key, value := range after {
		if value != "" && record.Canonical(value) != record.Canonical(before[key]) {
			changed[key] = value
		}
	}
	for key := range before {
		if after[key] == nil && before.HasString(key) {
			changed[key] = ""
		} else if after[key] == nil {
			changed[key] = []string{}
		}
	}
	return changed
}
