package notes

import (
	"slices"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// maxFilledSymbols is how many of a file's symbols Repair puts on an anchor that has none.
const maxFilledSymbols = 15

// A Gap is something that a note lacks, and that only a reader of the code can supply.
type Gap struct {
	Finding
	Type     string   `json:"type"`
	Title    string   `json:"title"`
	NotePath string   `json:"notePath"`
	Paths    []string `json:"paths"`
	Hint     string   `json:"hint"`
	// Fix is the spec that closes the gap, with placeholders in capitals.
	Fix string `json:"fix"`
}

// A Filling is the symbols that Repair added to an anchor.
type Filling struct {
	Note    string   `json:"note"`
	Path    string   `json:"path"`
	Symbols []string `json:"symbols"`
}

// Repairs is what Repair did and found among the active notes.
type Repairs struct {
	Notes  int       `json:"notes"`
	Gaps   []Gap     `json:"findings"`
	Filled []Filling `json:"mechanicallyFixed"`
}

// Repair gives single file notes without symbols those that their files declare, so that a search by name finds them,
// and lists the gaps that remain. It verifies nothing.
func (nb *Notebook) Repair() (Repairs, error) {
	repairs := Repairs{Gaps: []Gap{}, Filled: []Filling{}}
	err := nb.change(func(w *disk.Writer) error {
		all, err := nb.All()
		for _, note := range all {
			if note.Status != Active {
				continue
			}
			if note.Character != fold.Hub && note.Path() != "" && lacksSymbols(note) {
				// Headings and keys are common words, which would make the note match too many searches.
				if symbols := nb.judge.Symbols(note.Path(), "heading", "key"); len(symbols) > 0 {
					filling := Filling{note.ID, note.Path(), symbols[:min(len(symbols), maxFilledSymbols)]}
					if note, err = nb.fill(w, filling); err != nil {
						return err
					}
					repairs.Filled = append(repairs.Filled, filling)
				}
			}
			repairs.Notes++
			repairs.Gaps = append(repairs.Gaps, nb.gapsOf(note)...)
		}
		return err
	})
	return repairs, err
}

func lacksSymbols(note *Note) bool {
	return len(note.Facets) == 0 && !slices.ContainsFunc(note.Anchors, func(a Anchor) bool { return len(a.Symbols) > 0 })
}

func (nb *Notebook) fill(w *disk.Writer, filling Filling) (*Note, error) {
	d, err := nb.draft(filling.Note)
	if err != nil {
		return nil, err
	}
	nb.add(d, record.Object{"op": record.Put, "anchors": []Anchor{{Path: filling.Path, Symbols: filling.Symbols}}})
	return d.note, nb.save(w, d)
}

func (nb *Notebook) gapsOf(note *Note) (gaps []Gap) {
	add := func(check, detail, hint, key string, value any) {
		fix := record.Canonical(record.Plain(map[string]any{"id": note.ID, "type": note.Type, key: value}))
		gaps = append(gaps, Gap{
			Finding: Finding{check, note.ID, detail}, Type: note.Type, Title: note.Title, NotePath: nb.PagePath(note.ID),
			Paths: append([]string{}, pathsOf(note)...), Hint: hint, Fix: fix,
		})
	}
	if note.Type != Lesson && len(note.IdentityAliases) == 0 {
		add("missing-identity-aliases", "it has no other names",
			"Add two or three words that someone would search for who does not know the path.",
			"identityAliases", []string{"NAME"})
	}
	if note.Kind == fold.Absence && note.Scope == nil {
		add("missing-scope-terms", "the absence cannot be checked",
			"Give the words whose appearance would prove it wrong.", "scope", fold.Scope{Terms: []string{"WORD"}})
	}
	if note.Type == File && lacksSymbols(note) {
		add("file-no-symbols", "it names no symbol", "Name those that the note is about, if the file has any.",
			"anchors", []Anchor{{Path: note.Path(), Symbols: []string{"SYMBOL"}}})
	}
	if note.Type == Flow && len(note.Steps) == 0 {
		add("flow-no-steps", "it has no steps", "List the files that it passes through, in order.",
			"steps", []Step{{Path: "PATH", Role: "WHAT HAPPENS THERE"}})
	}
	var unanchored []string
	for _, step := range note.Steps {
		anchored := slices.ContainsFunc(note.Anchors, func(a Anchor) bool { return a.Path == step.Path })
		if !anchored && !slices.Contains(unanchored, step.Path) {
			unanchored = append(unanchored, step.Path)
		}
	}
	if len(unanchored) > 0 {
		add("flow-steps-unanchored", "some steps were never verified",
			"Read those files, and confirm the steps if they hold.", "verified", unanchored)
	}
	return gaps
}
