package kb

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

// KBImportRequest names documents to make notes of.
type KBImportRequest struct {
	Paths   []string `json:"paths" arg:"" name:"file-or-folder" help:"Knowledge files, a memory.md, ADRs, rules, Markdown facts, or an export."`
	Private bool     `json:"private,omitempty" help:"Keep the notes in local state, out of git."`
	DryRun  bool     `json:"dryRun,omitempty" help:"Only list what would be written."`
}

// KBImportResult says what an import or a share wrote, and what it left.
type KBImportResult struct {
	notes.Imported
	DryRun bool `json:"dryRun,omitempty"`
	ops.KBWarnings

	verb  string
	spell text.Spelling
}

// KBImport makes notes of documents. Paths in their text become anchors, unverified. A second import adds nothing.
func (w Operations) KBImport(request KBImportRequest) (*KBImportResult, error) {
	found := documents{seen: map[string]bool{}}
	for _, typed := range request.Paths {
		if err := found.add(w.Workspace, typed); err != nil {
			return nil, fmt.Errorf("cannot read what to import: %w", err)
		}
	}
	return ops.WithNotebook(w.Workspace, func(nb *ops.Notebook) (*KBImportResult, error) {
		imported, err := nb.Import(found.sources, notes.ImportOptions{Private: request.Private, DryRun: request.DryRun})
		imported.Skipped = append(imported.Skipped, found.skipped...)
		return &KBImportResult{imported, request.DryRun, nb.WarningsSoFar(), "import", w.Spell}, err
	})
}

type documents struct {
	sources []notes.Source
	skipped []notes.Skip
	// seen holds the files that were read, with links resolved.
	seen map[string]bool
}

// add takes a file whatever its name, or the Markdown below a folder. Links in a folder are not followed.
func (d *documents) add(w *ops.Workspace, typed string) error {
	top, err := filepath.Abs(typed) // A document may lie outside the repository, so this is no path from its root.
	if err != nil {
		return err
	}
	if _, err := os.Stat(top); err != nil {
		top = w.Abs(typed)
	}
	if rel, err := filepath.Rel(w.Repo.Root, top); err == nil && filepath.IsLocal(rel) {
		if target, err := filepath.EvalSymlinks(top); err == nil {
			if _, inside := w.Repo.Rel(target); !inside {
				return fmt.Errorf("%s is a link that leaves the repository; if %s is what you mean, name that", rel, target)
			}
		}
	}
	if info, err := os.Stat(top); err != nil {
		return err
	} else if !info.IsDir() {
		return d.read(w, top, top)
	}
	return fs.WalkDir(os.DirFS(top), ".", func(below string, entry fs.DirEntry, err error) error {
		file := filepath.Join(top, below)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".coldstart", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
		case entry.Type().IsRegular() && notes.IsImportable(below):
			return d.read(w, top, file)
		case entry.Type()&fs.ModeSymlink != 0:
			d.skipped = append(d.skipped, notes.Skip{Source: sourceName(w, top, file), Reason: "a link; name it to have it read"})
		default:
			d.skipped = append(d.skipped, notes.Skip{Source: sourceName(w, top, file), Reason: "not a Markdown file; name it to have it read"})
		}
		return nil
	})
}

// sourceName is stored with the notes, so it tells nothing of where the folders lie on this machine.
func sourceName(w *ops.Workspace, top, file string) string {
	if rel, inside := w.Repo.Rel(file); inside {
		return rel
	}
	rel, _ := filepath.Rel(filepath.Dir(top), file) // Both are absolute.
	return filepath.ToSlash(rel)
}

// read takes a file once, under its own name and not that of a link to it.
func (d *documents) read(w *ops.Workspace, top, path string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path // A pipe has no path, and opening a missing file gives the better error.
	}
	if d.seen[target] {
		return nil
	}
	d.seen[target] = true
	name, inside := w.Repo.Rel(target)
	if !inside {
		name = sourceName(w, top, path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, notes.MaxInput+1))
	if len(text) > notes.MaxInput {
		d.skipped = append(d.skipped, notes.Skip{Source: name, Reason: fmt.Sprintf("it is over %d MB", notes.MaxInput>>20)})
	} else {
		d.sources = append(d.sources, notes.Source{Name: name, Text: text, Outside: !inside})
	}
	return err
}

func (r *KBImportResult) count(status, op string) (n int) {
	for _, outcome := range r.Notes {
		if outcome.Status == status && (op == "" || outcome.Op == op) {
			n++
		}
	}
	return n
}

// HeldAny reports whether a note waits for review.
func (r *KBImportResult) HeldAny() bool { return r.count(notes.Queued, "") > 0 }

// TookNothing reports whether all that was read had to be left out.
func (r *KBImportResult) TookNothing() bool {
	return len(r.Notes)+r.Unchanged == 0 && len(r.Skipped) > 0
}

func placeIn(source string, line int) string {
	return strings.TrimSuffix(fmt.Sprintf("%s:%d", text.OneLine(source), line), ":0")
}

// Text gives the counts, each new note, and what was left.
func (r *KBImportResult) Text() string {
	var b strings.Builder
	written := "written, unverified"
	if r.DryRun {
		written = "would be written"
	}
	fmt.Fprintf(&b, "kb %s: %s %s; %d already there", r.verb, text.Counted(r.count(notes.Written, "put"), "note"), written, r.Unchanged)
	if held := r.count(notes.Queued, ""); held > 0 {
		fmt.Fprintf(&b, "; %d held", held)
	}
	b.WriteByte('\n')
	heldFirst := slices.SortedStableFunc(slices.Values(r.Notes), func(a, b notes.Outcome) int { return strings.Compare(a.Status, b.Status) })
	shown := min(len(r.Notes), maxFindings)
	if r.DryRun {
		shown = len(r.Notes) // It is there to be read before anything is written.
	}
	for _, o := range heldFirst[:shown] {
		switch {
		case o.Status == notes.Queued:
			fmt.Fprintf(&b, "  %s %s\n", o.ID, o.Message)
		case o.Op == "put":
			as := r.ReadAs[o.ID]
			scope := cmp.Or(text.FirstOf(as.Scope, 5), "the whole project")
			fmt.Fprintf(&b, "  %s: %s %q\n", o.ID, as.Kind, as.Title)
			fmt.Fprintf(&b, "    on %s; from %s\n", text.OneLine(scope), placeIn(as.Source, as.Line))
		case o.Op == "retract":
			fmt.Fprintf(&b, "  %s is withdrawn: its source no longer stands by it\n", o.ID)
		default:
			fmt.Fprintf(&b, "  %s is superseded\n", o.ID)
		}
	}
	if shown < len(r.Notes) {
		writeCut(&b, len(r.Notes), r.spell)
	}
	if len(r.Skipped) > 0 {
		fmt.Fprintf(&b, "Not understood, or left out (%d):\n", len(r.Skipped))
	}
	for _, skip := range r.Skipped[:min(len(r.Skipped), maxFindings)] {
		const quoted = 80
		place := placeIn(skip.Source, skip.Line)
		fmt.Fprintf(&b, "  %s\n", strings.TrimSuffix(place+": "+text.OneLine(skip.Reason)+": "+text.Gist(skip.Text, quoted), ": "))
	}
	writeCut(&b, len(r.Skipped), r.spell)
	return b.String()
}
