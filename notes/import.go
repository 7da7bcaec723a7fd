package notes

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/exchange"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
	"coldstart/notes/internal/secrets"
)

type (
	// A Source is a document to import.
	Source = exchange.Source
	// A Skip is a part of one that was not imported, with the reason.
	Skip = exchange.Skip
)

// ImportOptions change what Import does.
type ImportOptions struct {
	// Private keeps the flows and lessons in local state, out of git.
	Private bool
	// DryRun writes nothing.
	DryRun bool
}

// Imported says what became of the sources.
type Imported struct {
	// Notes are those written or held for review.
	Notes []Outcome `json:"notes"`
	// Unchanged counts the notes that were there already.
	Unchanged int    `json:"unchanged"`
	Skipped   []Skip `json:"skipped"`
}

// Import reads knowledge files, memory files, ADRs, Markdown facts and exports. It stamps nothing, and changes no note
// but one that an earlier import wrote and whose source has changed since.
func (nb *Notebook) Import(sources []Source, options ImportOptions) (Imported, error) {
	entries, skips := exchange.Read(sources, nb.files())
	for i, skip := range skips {
		found := secrets.InText(skip.Text + "\n" + skip.Reason)
		skips[i].Text, skips[i].Reason = secrets.Redact(skip.Text, found), secrets.Redact(skip.Reason, found)
	}
	return nb.importAll(entries, skips, options)
}

type importer struct {
	*Notebook
	Imported
	options WriteOptions
	// writer is nil in a dry run.
	writer *disk.Writer
}

func (nb *Notebook) importAll(entries []exchange.Entry, skips []Skip, options ImportOptions) (Imported, error) {
	im := importer{
		Notebook: nb,
		Imported: Imported{Notes: []Outcome{}, Skipped: append([]Skip{}, skips...)},
		options:  WriteOptions{Force: true, Private: options.Private},
	}
	run := func(writer *disk.Writer) error {
		im.writer = writer
		var ours []exchange.Entry
		for _, entry := range entries {
			if kept := im.put(entry); kept {
				ours = append(ours, entry)
			}
		}
		for _, entry := range ours {
			im.supersede(entry)
		}
		return nil
	}
	if options.DryRun || len(entries) == 0 {
		err := run(nil)
		return im.Imported, err
	}
	err := nb.change(run)
	return im.Imported, err
}

// put reports whether the entry's note is now in the notebook as an import left it.
func (im *importer) put(entry exchange.Entry) (ours bool) {
	given := maps.Clone(entry.Spec)
	maps.DeleteFunc(given, func(key string, _ any) bool {
		return slices.Contains([]string{exchange.ByKey, exchange.BecauseKey, "op", "verified"}, key)
	})
	var out Outcome
	if job := im.prepare(map[string]any(given), im.options, &out); job != nil {
		job.conclude(im.runOnce(job))
	}
	im.count(entry, out)
	return out.Status == Written
}

// runOnce runs a job unless its words were imported before, so that a note which was since edited or retracted stays so.
func (im *importer) runOnce(job *write) error {
	id := job.spec.String("id")
	if schema.NoteType(job.spec.String("type")) == File {
		id = record.FileID(job.spec.String("path"))
	}
	if !record.ValidID(id) {
		return errors.New("it has no valid id")
	}
	d, err := im.draft(id)
	if err != nil {
		return err
	}
	digest := digestOf(job.spec)
	imported := func(r *record.Record) bool { return r.Fields.HasString(fold.ImportKey) }
	sameWords := func(r *record.Record) bool { return r.Fields[fold.ImportKey] == digest }
	switch {
	case d.note == nil:
	case slices.ContainsFunc(d.records, sameWords), digestOf(exchange.SpecOf(d.note)) == digest:
		job.out.Status, job.out.ID, job.out.Unchanged = Written, id, true
		return nil
	case d.note.Status != Active || !imported(d.records[len(d.records)-1]):
		return errors.New(id + " says something else here, and is left as it is")
	}
	job.imported, job.spec[fold.ImportKey] = true, digest
	return job.run(im.writer)
}

// digestOf stands for a spec's words, wherever they came from.
func digestOf(spec record.Object) string {
	words := maps.Clone(spec)
	for _, key := range []string{"origin", schema.PrivateKey, exchange.ByKey, exchange.BecauseKey} {
		delete(words, key)
	}
	return record.New(words).Key()
}

func (im *importer) supersede(entry exchange.Entry) {
	by := entry.Spec.String(exchange.ByKey)
	if note, _ := im.find(entry.Spec.String("id")); by == "" || note == nil || note.Status != Active {
		return
	}
	spec := map[string]any{"op": record.Supersede, "id": entry.Spec["id"], "by": by,
		"reason": cmp.Or(entry.Spec.String(exchange.BecauseKey), "so says "+entry.Source)}
	var out Outcome
	if job := im.prepare(spec, WriteOptions{}, &out); job != nil {
		job.imported = true
		job.conclude(job.run(im.writer))
	}
	im.count(entry, out)
}

func (im *importer) count(entry exchange.Entry, out Outcome) {
	switch {
	case out.Status == Invalid:
		im.Skipped = append(im.Skipped, Skip{Source: entry.Source, Line: entry.Line, Reason: out.Message, Text: out.Label})
	case out.Unchanged:
		im.Unchanged++
	default:
		out.Warnings = []string{} // That nothing is verified goes for all.
		im.Notes = append(im.Notes, out)
	}
}
