package notes

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"coldstart/gitint/safefile"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

const (
	pagesDir  = "notes"
	indexPage = "_index.md"

	frontMatterKeys = "id type character kind title identityAliases incidentAliases anchors scope " +
		"status supersededBy updated edits"
)

// pagesHome gives the folder for what is made of the notes: beside the private notebook, if there is one.
func (nb *Notebook) pagesHome() (top, dir string) {
	if nb.store.IsPrivate() {
		return nb.store.PrivateFolder()
	}
	return nb.store.Top, Dir
}

// PagesPath is where Render puts the Markdown: from the top of the work tree if it is below that.
func (nb *Notebook) PagesPath() string {
	top, dir := nb.pagesHome()
	path := filepath.Join(top, dir, pagesDir)
	if below, ok := nb.repo.Rel(path); ok {
		return below
	}
	return path
}

// PagePath is likewise where it puts a note's.
func (nb *Notebook) PagePath(id string) string { return nb.PagesPath() + "/" + id + ".md" }

// IsPrivate reports whether the clone has a private notebook.
func (nb *Notebook) IsPrivate() bool { return nb.store.IsPrivate() }

// PrivatePath gives a place out of git's reach for a page of that name. Forget removes the pages that it knows there.
func (nb *Notebook) PrivatePath(name string) string {
	top, dir := nb.store.PrivateFolder()
	return filepath.Join(top, dir, name)
}

// Render writes a note's Markdown, or with no id all pages and their index anew. It gives the number of notes.
func (nb *Notebook) Render(id string) (int, error) {
	if id != "" {
		note, err := nb.Note(id)
		if err != nil {
			return 0, err
		}
		return 1, nb.writePages(note)
	}
	all, err := nb.All()
	if err != nil {
		return 0, err
	}
	folder, err := safefile.MakeFolder(nb.pagesHome())
	if err != nil {
		return 0, err
	}
	defer folder.Close()
	if err := errors.Join(folder.RemoveAll(pagesDir), nb.writePages(all...)); err != nil {
		return 0, err
	}
	return len(all), folder.WriteFile(pagesDir+"/"+indexPage, []byte(indexMarkdown(all)), 0o666)
}

func (nb *Notebook) writePages(notes ...*Note) error {
	folder, err := safefile.MakeFolder(nb.pagesHome())
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.MkdirAll(pagesDir, 0o777); err != nil {
		return err
	}
	pages, err := folder.OpenRoot(pagesDir)
	if err != nil {
		return err
	}
	defer pages.Close()
	for _, note := range notes {
		if note.Private {
			continue
		}
		if err := pages.WriteFile(note.ID+".md", []byte(markdown(note)), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func indexMarkdown(all []*Note) string {
	var b strings.Builder
	b.WriteString("# Notes\n")
	for _, section := range [][2]string{{File, "Files"}, {Flow, "Flows"}, {Lesson, "Lessons"}} {
		fmt.Fprintf(&b, "\n## %s\n\n", section[1])
		for _, note := range all {
			if note.Type == section[0] && note.Status == Active {
				fmt.Fprintf(&b, "- [%s](%s.md)\n", strings.Join(strings.Fields(note.Title), " "), note.ID)
			}
		}
	}
	return b.String()
}

// markdown gives no states, which would be out of date at the next edit.
func markdown(n *Note) string {
	var b strings.Builder
	fields := record.Plain(n)
	b.WriteString("---\n")
	for _, key := range strings.Fields(frontMatterKeys) {
		// JSON is YAML too.
		if value := record.Canonical(fields[key]); value != "null" && value != "[]" {
			fmt.Fprintf(&b, "%s: %s\n", key, value)
		}
	}
	fmt.Fprintf(&b, "---\n\n# %s\n", n.Title)
	if n.Status == Retracted {
		return b.String() + "\nRetracted.\n"
	}
	if prose := n.Prose(); prose != "" {
		b.WriteString("\n" + prose + "\n")
	}
	listSection(&b, "Details", n.Lines(), fold.Line.String)
	listSection(&b, "Facets", n.Facets, func(f Facet) string {
		text := "`" + f.Symbol + "`: " + f.Detail
		for _, flow := range f.Flows {
			text += " [[" + flow + "]]"
		}
		return text
	})
	listSection(&b, "Behaviors", n.Behaviors, func(x fold.Behavior) string { return x.ConceptID + ": " + x.Detail })
	listSection(&b, "Steps", n.Steps, Step.String)
	listSection(&b, "Invariants", n.Invariants, func(s string) string { return s })
	listSection(&b, "Part of", n.Features, func(f Feature) string { return strings.TrimSpace("[[" + f.ConceptID + "]] " + f.Role) })
	listSection(&b, "Contested", n.Contests, func(c Contest) string { return c.Field + ":\n- " + strings.Join(c.Texts(), "\n- ") })
	return b.String()
}

func listSection[T any](b *strings.Builder, title string, items []T, text func(T) string) {
	for i, item := range items {
		if i == 0 {
			fmt.Fprintf(b, "\n## %s\n\n", title)
		}
		fmt.Fprintf(b, "- %s\n", strings.ReplaceAll(text(item), "\n", "\n  "))
	}
}
