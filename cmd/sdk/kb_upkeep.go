package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/notes"
)

// maxFindings bounds the text of lint and repair.
const maxFindings = 60

func writeCut(b *strings.Builder, total int) {
	if total > maxFindings {
		fmt.Fprintf(b, "%d more (--json has all)\n", total-maxFindings)
	}
}

// KBLintRequest asks for the notebook's faults.
type KBLintRequest struct {
	NoIndex bool `json:"noIndex,omitempty" help:"Do not check absences against the index."`
}

// KBLintResult lists the faults.
type KBLintResult struct {
	Findings []notes.Finding `json:"findings"`
}

// KBLint finds damaged lines, contested fields, dead and ignored anchors, broken absences, and duplicate or unlinked notes.
func (w *Workspace) KBLint(request KBLintRequest) (*KBLintResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBLintResult, error) {
		nb.code.noIndex = request.NoIndex
		findings, err := nb.Lint()
		return &KBLintResult{findings}, err
	})
}

// Text gives a line for each finding.
func (r *KBLintResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "kb lint: %s\n", counted(len(r.Findings), "finding"))
	for _, f := range r.Findings[:min(len(r.Findings), maxFindings)] {
		fmt.Fprintf(&b, "%s %s: %s\n", f.Check, f.Note, Gist(f.Detail, 3*gistLength))
	}
	writeCut(&b, len(r.Findings))
	return b.String()
}

// KBRepairResult lists what notes lack to be found, and what was filled in.
type KBRepairResult struct {
	Version int `json:"v"`
	notes.Repairs
}

// KBRepair fills in the symbols of file notes that name none, and lists the gaps that need a reader.
func (w *Workspace) KBRepair(struct{}) (*KBRepairResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBRepairResult, error) {
		repairs, err := nb.Repair()
		return &KBRepairResult{1, repairs}, err
	})
}

// Text gives each kind of gap with its hint once, and the spec that closes each.
func (r *KBRepairResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "kb repair: %s in %s", counted(len(r.Gaps), "gap"), counted(r.Notes, "note"))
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
		fmt.Fprintf(&b, "  %s  %s\n", Gist(gap.Title, gistLength), gap.Fix)
	}
	writeCut(&b, len(gaps))
	return b.String()
}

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
func (w *Workspace) KBRepairAliases(request KBRepairAliasesRequest) (*KBRepairAliasesResult, error) {
	if request.Offset < 0 || request.Limit < 0 {
		return nil, errors.New("--offset and --limit cannot be negative")
	}
	return inNotebook(w, func(nb *notebook) (*KBRepairAliasesResult, error) {
		all, err := nb.All()
		due := slices.DeleteFunc(activeOf(all), func(n *notes.Note) bool { return n.Type == notes.Lesson || n.AliasesVerifiedAtEdit >= n.Edits })
		result := &KBRepairAliasesResult{Total: len(due), Offset: request.Offset, Entries: []KBAliases{}}
		page := due[min(len(due), request.Offset):]
		if limit := cmp.Or(request.Limit, defaultAliasPage); len(page) > limit {
			page, result.More = page[:limit], &KBMore{len(page) - limit, request.Offset + limit}
		}
		for _, n := range page {
			entry := KBAliases{n.ID, n.Type, n.Title, notes.PagePath(n.ID), []string{}, n.IdentityAliases, n.HiddenAliases, n.IncidentAliases, n.Summary}
			for _, a := range n.Anchors {
				entry.Paths = append(entry.Paths, a.Path)
			}
			result.Entries = append(result.Entries, entry)
		}
		return result, err
	})
}

// Text gives each note's aliases, and the specs that settle them.
func (r *KBRepairAliasesResult) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "kb repair-aliases: %s edited since the aliases were last confirmed\n", counted(r.Total, "note"))
	if len(r.Entries) == 0 {
		return b.String()
	}
	b.WriteString(notesFrame + ":\n")
	for _, e := range r.Entries {
		fmt.Fprintf(&b, "%s (%s) %s\n", e.Note, e.Type, Gist(cmp.Or(e.Summary, e.Title), gistLength))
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
		fmt.Fprintf(&b, "%d more: run this again after confirming, or pass --offset %d.\n", r.More.Remaining, r.More.NextOffset)
	}
	return b.String()
}

// KBRenderRequest asks for Markdown pages.
type KBRenderRequest struct {
	ID string `json:"id,omitempty" help:"Only this note."`
}

// KBRenderResult counts the pages.
type KBRenderResult struct {
	Rendered int `json:"rendered"`
	KBWarnings
}

// KBRender writes the notes as Markdown, into a folder of the notebook that git ignores.
func (w *Workspace) KBRender(request KBRenderRequest) (*KBRenderResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBRenderResult, error) {
		rendered, err := nb.Render(request.ID)
		return &KBRenderResult{rendered, nb.warnings()}, err
	})
}

// Text says where the pages are.
func (r *KBRenderResult) Text() string {
	return fmt.Sprintf("kb render: %s in %s/notes\n", counted(r.Rendered, "note"), notes.Dir)
}

// KBMigrateResult gives the notebook's format.
type KBMigrateResult struct {
	Format int `json:"format"`
	Notes  int `json:"notes"`
	KBWarnings
}

// KBMigrate reads every log. There is one format so far, so it changes nothing.
func (w *Workspace) KBMigrate(struct{}) (*KBMigrateResult, error) {
	return inNotebook(w, func(nb *notebook) (*KBMigrateResult, error) {
		all, err := nb.All()
		return &KBMigrateResult{1, len(all), nb.warnings()}, err
	})
}

// Text says that there is nothing to do.
func (r *KBMigrateResult) Text() string {
	return fmt.Sprintf("kb migrate: nothing to do; %s in format %d, the current one\n", counted(r.Notes, "note"), r.Format)
}
