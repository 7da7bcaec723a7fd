package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/notes"
)

// KBImportRequest names documents to make notes of.
type KBImportRequest struct {
	Paths   []string `json:"paths" arg:"" name:"file-or-folder" help:"Knowledge files, a memory.md, ADRs, Markdown facts, or an export."`
	Private bool     `json:"private,omitempty" help:"Keep the notes in local state, out of git."`
	DryRun  bool     `json:"dryRun,omitempty" help:"Only list what would be written."`
}

// KBImportResult says what an import or a share wrote, and what it left.
type KBImportResult struct {
	notes.Imported
	DryRun bool `json:"dryRun,omitempty"`
	KBWarnings

	verb string
}

// KBImport makes notes of documents. Paths in their text become anchors, unverified. A second import adds nothing.
func (w *Workspace) KBImport(request KBImportRequest) (*KBImportResult, error) {
	var found documents
	for _, typed := range request.Paths {
		if err := found.add(w, typed); err != nil {
			return nil, fmt.Errorf("cannot read what to import: %w", err)
		}
	}
	return withNotebook(w, func(nb *notebook) (*KBImportResult, error) {
		imported, err := nb.Import(found.sources, notes.ImportOptions{Private: request.Private, DryRun: request.DryRun})
		imported.Skipped = append(imported.Skipped, found.skipped...)
		return &KBImportResult{imported, request.DryRun, nb.warnings(), "import"}, err
	})
}

type documents struct {
	sources []notes.Source
	skipped []notes.Skip
}

// add takes a file whatever its name, or the Markdown below a folder. Links in a folder are not followed.
func (d *documents) add(w *Workspace, typed string) error {
	if _, err := os.Stat(typed); err != nil && !filepath.IsAbs(typed) {
		typed = filepath.Join(w.dir, typed)
	}
	top, err := filepath.Abs(typed)
	if err != nil {
		return err
	}
	if rel, err := filepath.Rel(w.repo.Root, top); err == nil && filepath.IsLocal(rel) {
		if target, err := filepath.EvalSymlinks(top); err == nil {
			if _, inside := w.repo.Rel(target); !inside {
				return fmt.Errorf("%s is a link that leaves the repository; if %s is what you mean, name that", rel, target)
			}
		}
	}
	if info, err := os.Stat(top); err != nil {
		return err
	} else if !info.IsDir() {
		return d.read(top, sourceName(w, top, top))
	}
	return fs.WalkDir(os.DirFS(top), ".", func(below string, entry fs.DirEntry, err error) error {
		file := filepath.Join(top, below)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".coldstart", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case entry.IsDir():
		case entry.Type().IsRegular() && slices.Contains([]string{".md", ".markdown", ".mdx", ".mdc"}, strings.ToLower(filepath.Ext(file))):
			return d.read(file, sourceName(w, top, file))
		default:
			d.skipped = append(d.skipped, notes.Skip{Source: sourceName(w, top, file), Reason: "not a Markdown file; name it to have it read"})
		}
		return nil
	})
}

// sourceName is stored with the notes, so it tells nothing of where the folders lie on this machine.
func sourceName(w *Workspace, top, file string) string {
	if rel, inside := w.repo.Rel(file); inside {
		return rel
	}
	rel, _ := filepath.Rel(filepath.Dir(top), file) // Both are absolute.
	return filepath.ToSlash(rel)
}

func (d *documents) read(path, name string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, notes.MaxInput+1))
	if len(text) > notes.MaxInput {
		d.skipped = append(d.skipped, notes.Skip{Source: name, Reason: fmt.Sprintf("it is over %d MB", notes.MaxInput>>20)})
	} else {
		d.sources = append(d.sources, notes.Source{Name: name, Text: text})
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

// ExitCode is 4 if a note was held for review, and 1 if nothing at all could be taken.
func (r *KBImportResult) ExitCode() int {
	switch {
	case r.count(notes.Queued, "") > 0:
		return exitHeld
	case len(r.Notes)+r.Unchanged == 0 && len(r.Skipped) > 0:
		return 1
	}
	return 0
}

// Text gives the counts, each new note, and what was left.
func (r *KBImportResult) Text() string {
	var b strings.Builder
	written := "written, unverified"
	if r.DryRun {
		written = "would be written"
	}
	fmt.Fprintf(&b, "kb %s: %s %s; %d already there", r.verb, counted(r.count(notes.Written, "put"), "note"), written, r.Unchanged)
	if held := r.count(notes.Queued, ""); held > 0 {
		fmt.Fprintf(&b, "; %d held", held)
	}
	b.WriteByte('\n')
	heldFirst := slices.SortedStableFunc(slices.Values(r.Notes), func(a, b notes.Outcome) int { return strings.Compare(a.Status, b.Status) })
	for _, o := range heldFirst[:min(len(r.Notes), maxFindings)] {
		switch {
		case o.Status == notes.Queued:
			fmt.Fprintf(&b, "  %s %s\n", o.ID, o.Message)
		case o.Op == "put":
			fmt.Fprintf(&b, "  %s\n", words(o.ID, Gist(strings.Join(o.Paths, ", "), gistLength)))
		default:
			fmt.Fprintf(&b, "  %s is superseded\n", o.ID)
		}
	}
	if writeCut(&b, len(r.Notes)); len(r.Skipped) > 0 {
		fmt.Fprintf(&b, "Not understood, or left out (%d):\n", len(r.Skipped))
	}
	for _, skip := range r.Skipped[:min(len(r.Skipped), maxFindings)] {
		const quoted = 80
		place := strings.TrimSuffix(fmt.Sprintf("%s:%d", oneLine(skip.Source), skip.Line), ":0")
		fmt.Fprintf(&b, "  %s\n", strings.TrimSuffix(place+": "+oneLine(skip.Reason)+": "+Gist(skip.Text, quoted), ": "))
	}
	writeCut(&b, len(r.Skipped))
	return b.String()
}

// KBExportRequest asks for notes in a form that KBImport reads.
type KBExportRequest struct {
	IDs     []string `json:"ids,omitempty" arg:"" optional:"" name:"id" help:"Only these notes; otherwise all that are not retracted."`
	Format  string   `json:"format,omitempty" help:"json, or markdown (md) for tagged lines."`
	Private bool     `json:"private,omitempty" help:"Private notes too."`
}

// KBExportResult is the export.
type KBExportResult struct {
	notes.Export

	markdown bool
	skipped  KBWarnings
}

// KBExport gives notes as they stand, without their history and stamps.
func (w *Workspace) KBExport(request KBExportRequest) (*KBExportResult, error) {
	if !slices.Contains([]string{"", "json", "markdown", "md"}, request.Format) {
		return nil, fmt.Errorf("--format must be json or markdown, not %q", request.Format)
	}
	return inNotebook(w, func(nb *notebook) (*KBExportResult, error) {
		chosen, err := nb.standing(request.IDs)
		if len(request.IDs) == 0 {
			chosen, err = nb.withPrivate()
			chosen = slices.DeleteFunc(chosen, func(n *notes.Note) bool { return n.Status == notes.Retracted || n.Private && !request.Private })
		}
		return &KBExportResult{notes.ExportOf(chosen), strings.HasPrefix(request.Format, "m"), nb.warnings()}, err
	})
}

// standing gives the notes with these ids or paths, none of which may be retracted.
func (nb *notebook) standing(ids []string) (found []*notes.Note, err error) {
	for _, id := range ids {
		note, err := nb.noteOrFileNote(id)
		if err != nil {
			return nil, unknownNote(err)
		}
		if note.Status == notes.Retracted {
			return nil, fmt.Errorf("%s is retracted", note.ID)
		}
		found = append(found, note)
	}
	return found, nil
}

// Diagnostics gives the first few lines that were skipped.
func (r *KBExportResult) Diagnostics() []string { return r.skipped.Diagnostics() }

// Text is the Markdown, or indented JSON.
func (r *KBExportResult) Text() string {
	if r.markdown {
		return r.Markdown()
	}
	return indentedJSON(r.Export)
}

// indentedJSON takes what was itself decoded from JSON, and so cannot fail.
func indentedJSON(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	return text.String()
}

// KBShareRequest names notes, and the repository that is to have them too.
type KBShareRequest struct {
	IDs []string `json:"ids" arg:"" name:"id" help:"Notes' ids, or paths of files with a note."`
	To  string   `json:"to" required:"" placeholder:"DIR" help:"A folder of the other repository."`
}

// KBShare copies notes to another repository's notebook, with their origin. Sharing a note again brings the copy up to date.
func (w *Workspace) KBShare(request KBShareRequest) (*KBImportResult, error) {
	if request.To == "" {
		return nil, errors.New("--to is needed: a folder of the other repository")
	}
	other, err := Open(request.To, w.options)
	if err != nil {
		return nil, err
	}
	return inNotebook(w, func(nb *notebook) (*KBImportResult, error) {
		chosen, err := nb.standing(request.IDs)
		if err != nil {
			return nil, err
		}
		return withNotebook(other, func(to *notebook) (*KBImportResult, error) {
			imported, err := nb.Share(chosen, to.Notebook)
			return &KBImportResult{Imported: imported, KBWarnings: to.warnings(), verb: "share"}, err
		})
	})
}
