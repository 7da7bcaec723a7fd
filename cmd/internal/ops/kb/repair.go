package kb

import (
	"fmt"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBRepairResult lists what notes lack to be found, and what was filled in.
type KBRepairResult struct {
	Version int `json:"v"`
	notes.Repairs

	spell text.Spelling
}

// KBRepair fills in the symbols of file notes that name none, and lists the gaps that need a reader.
func (w Operations) KBRepair(struct{}) (*KBRepairResult, error) {
	return ops.InNotebook(w.Workspace, func(nb *ops.Notebook) (*KBRepairResult, error) {
		repairs, err := nb.Repair()
		return &KBRepairResult{1, repairs, w.Spell}, err
	})
}

// Text gives each kind of gap with its hint once, and the spec that closes each.
func (r *KBRepairResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "kb repair: %s in %s", text.Counted(len(r.Gaps), "gap"), text.Counted(r.Notes, "note"))
	if len(r.Filled) > 0 {
		fmt.Fprintf(&b, "; filled in the symbols of %d", len(r.Filled))
	}
	b.WriteByte('\n')
	gaps := slices.SortedStableFunc(slices.Values(r.Gaps), func(a, b notes.Gap) int { return strings.Compare(a.Check, b.Check) })
	for i, gap := range gaps[:min(len(gaps), maxFindings)] {
		if i == 0 {
			b.WriteString("Fill in the capitals, and pass the specs to `coldstart kb write -` as one array.\n")
		}
		if i == 0 || gaps[i-1].Check != gap.Check {
			fmt.Fprintf(&b, "%s: %s. %s\n", gap.Check, gap.Detail, gap.Hint)
		}
		fmt.Fprintf(&b, "  %s  %s\n", text.Gist(gap.Title, text.GistLength), gap.Fix)
	}
	writeCut(&b, len(gaps), r.spell)
	return b.String()
}
