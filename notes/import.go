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

// IsImportable reports whether a file's name says that it is Markdown.
func IsImportable(name string) bool { return exchange.IsMarkdown(name) }

// ImportOptions change what Import does.
type ImportOptions struct {
	// Private keeps the flows and lessons in local state, out of git.
	Private bool
	// DryRun writes nothing.
	DryRun bool
}

// Imported says what became of the sources.
type Imported struct {
	// Notes are those written, ended or held for review.
	Notes []Outcome `json:"notes"`
	// ReadAs says, by id, how each written note was understood.
	ReadAs map[string]ImportedAs `json:"readAs,omitempty"`
	// Unchanged counts the notes that were there already.
	Unchanged int    `json:"unchanged"`
	Skipped   []Skip `json:"skipped"`
}

// ImportedAs is what a document, or a line of one, was taken for.
type ImportedAs struct {
	Kind  string `json:"kind"`
	Title string `json:"title"`
	// Scope lists files, folders and globs. It is empty for the whole project.
	Scope  []string `json:"scope"`
	Source string   `json:"source"`
	Line   int      `json:"line,omitempty"`
}

// Import reads knowledge files, memory files, ADRs, rules, Markdown facts and exports. It stamps nothing, and changes
// no note but one that an earlier import wrote and whose source has changed since.
func (nb *Notebook) Import(sources []Source, options ImportOptions) (Imported, error) {
	reading := exchange.Read(sources, nb.files())
	for i, skip := range reading.Skips {
		found := secrets.InText(skip.Text + "\n" + skip.Reason)
		reading.Skips[i].Text, reading.Skips[i].Reason = secrets.Redact(skip.Text, found), secrets.Redact(skip.Reason, found)
	}
	return nb.importAll(reading, options)
}

type importer struct {
	*Notebook
	Imported
	exchange.Reading
	options WriteOptions
	// writer is nil in a dry run.
	writer *disk.Writer
	// earlier holds the notes that documents gave before, by their origin.
	earlier map[string][]*Note
}

func (nb *Notebook) importAll(reading exchange.Reading, options ImportOptions) (Imported, error) {
	im := importer{
		Notebook: nb,
		Reading:  reading,
		Imported: Imported{Notes: []Outcome{}, ReadAs: map[string]ImportedAs{}, Skipped: append([]Skip{}, reading.Skips...)},
		options:  WriteOptions{Force: true, Private: options.Private},
	}
	var err error
	writesSome := slices.ContainsFunc(reading.Entries, func(e *exchange.Entry) bool { return !e.Ended })
	if options.DryRun || !writesSome && !nb.Exists() {
		err = im.run(nil)
	} else {
		err = nb.change(im.run)
	}
	return im.Imported, err
}

func (im *importer) run(writer *disk.Writer) error {
	im.writer = writer
	if err := im.findEarlier(); err != nil {
		return err
	}
	im.identify()
	var ours []*exchange.Entry
	for _, entry := range im.Entries {
		if entry.Ended {
			continue
		}
		if kept := im.put(entry); kept && entry.Exported {
			ours = append(ours, entry)
		}
	}
	for _, entry := range ours {
		if by := entry.Spec.String(exchange.ByKey); by != "" {
			reason := cmp.Or(entry.Spec.String(exchange.BecauseKey), "so says "+entry.Source)
			im.end(entry.Spec.String("id"), by, reason, entry.Source)
		}
	}
	im.endSuperseded()
	im.endUnsaid()
	return nil
}

// put reports whether the entry's note is now in the notebook as an import left it.
func (im *importer) put(entry *exchange.Entry) (ours bool) {
	given := maps.Clone(entry.Spec)
	maps.DeleteFunc(given, func(key string, _ any) bool {
		return slices.Contains([]string{exchange.ByKey, exchange.BecauseKey, "op", "verified"}, key)
	})
	var out Outcome
	if job := im.prepare(map[string]any(given), im.options, &out); job != nil {
		job.conclude(im.runOnce(job, entry))
	}
	switch {
	case out.Status == Invalid:
		im.Skipped = append(im.Skipped, Skip{Source: entry.Source, Line: entry.Line, Reason: out.Message, Text: out.Label})
		return false
	case out.Unchanged:
		im.Unchanged++
		return true
	case out.Status == Queued:
		out.Message = entry.Source + ": " + out.Message
	default:
		kind := cmp.Or(entry.Spec.String("kind"), entry.Spec.String("type"))
		scope := distinct(slices.Concat(out.Paths, exchange.PlacesOf(entry.Spec)))
		im.ReadAs[out.ID] = ImportedAs{kind, out.Label, append([]string{}, scope...), entry.Source, entry.Line}
	}
	out.Warnings = []string{} // That nothing is verified goes for all.
	im.Notes = append(im.Notes, out)
	return out.Status == Written
}

// runOnce runs a job unless its words were imported before, so that a note which was since edited or retracted stays so.
func (im *importer) runOnce(job *write, entry *exchange.Entry) error {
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
	imports := importsOf(d)
	if !entry.Exported && len(imports) > 0 {
		imports = imports[len(imports)-1:] // A document may go back to its earlier words. An older export is only older.
	}
	revives := d.note != nil && im.revives(d, entry)
	switch {
	case d.note == nil, revives:
	case slices.ContainsFunc(imports, func(r *record.Record) bool { return digestIn(r) == digest }),
		digestOf(exchange.SpecOf(d.note)) == digest:
		job.out.Status, job.out.ID, job.out.Unchanged = Written, id, true
		return nil
	case changedByHand(d) || d.note.Status != Active && entry.By == "":
		return errors.New(id + " says something else here, and is left as it is")
	}
	if entry.Exported || im.Understood[entry.Source].Outside {
		digest += fromOutside
	}
	job.imported, job.spec[fold.ImportKey] = true, digest
	willWrite := len(job.reasonsToHold()) == 0 && (d.private || !im.options.Private)
	if d.note != nil && !entry.Exported && willWrite {
		if err := im.clear(d, job.spec, revives); err != nil {
			return err
		}
	}
	err = job.run(im.writer)
	job.out.Unchanged = job.out.Unchanged && len(d.added) == 0
	return err
}

// clear takes from a note what its document no longer says, since a put only adds anchors and replaces what it gives.
func (im *importer) clear(d *draft, spec record.Object, revives bool) error {
	retract := func(target map[string]any) {
		im.add(d, record.Object{"op": record.Retract, "target": target, fold.ImportKey: noWords})
	}
	if revives && d.note.Status == Superseded {
		retract(map[string]any{"kind": "note"}) // A put brings back only what was retracted.
	}
	for _, anchor := range d.note.Anchors {
		if !slices.Contains(exchange.PlacesOf(spec), anchor.Path) {
			retract(map[string]any{"kind": "anchor", "key": anchor.Path})
		}
	}
	had := exchange.SpecOf(d.note)
	for _, key := range []string{"covers", "rejected", "owns", "readsFrom", "writesTo"} {
		if spec[key] == nil && had[key] != nil {
			spec[key] = []any{}
		}
	}
	if spec["reason"] == nil && had["reason"] != nil {
		spec["reason"] = ""
	}
	if im.writer == nil {
		return nil
	}
	return im.save(im.writer, d)
}

// digestOf stands for a spec's words, wherever they came from.
func digestOf(spec record.Object) string {
	words := maps.Clone(spec)
	for _, key := range []string{"origin", schema.PrivateKey, exchange.ByKey, exchange.BecauseKey} {
		delete(words, key)
	}
	return record.New(words).Key()
}
