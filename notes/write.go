package notes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"coldstart/gitint/spelling"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
	"coldstart/notes/internal/secrets"
)

// WriteOptions say what to do about notes that resemble a spec.
type WriteOptions struct {
	// Into names the note that a lone spec changes.
	Into string
	// New makes a flow or lesson although others resemble it.
	New bool
	// Force does so too, and replaces facets.
	Force bool
	// Private keeps new flows and lessons in local state, out of git.
	Private bool
}

// What became of a spec.
const (
	Written    = "written"
	Candidates = "candidates"
	Invalid    = "error"
	// Queued says that the spec is held for review, under the Outcome's ID.
	Queued = "queued"
)

// An Outcome is what became of one spec.
type Outcome struct {
	Status string `json:"status"`
	// Label is the spec's path, title or id.
	Label string `json:"label,omitempty"`
	Op    string `json:"op,omitempty"`
	ID    string `json:"id,omitempty"`
	// Unchanged says that the note already said this, on the same code, so nothing was added.
	Unchanged bool `json:"unchanged,omitempty"`
	// Paths are the files that the written or queued spec is about.
	Paths      []string    `json:"paths,omitempty"`
	Warnings   []string    `json:"warnings"`
	Candidates []Candidate `json:"candidates,omitempty"`
	Message    string      `json:"message,omitempty"`
}

// Write takes a JSON spec or an array of them, and writes each that is valid and passes the gate.
// batch tells an array from a lone spec. The error is for unreadable input and for failures of the disk.
func (nb *Notebook) Write(input []byte, options WriteOptions) (outcomes []Outcome, batch bool, err error) {
	values, batch, err := schema.Split(input)
	if err != nil {
		return nil, false, err
	}
	if options.Into != "" && len(values) > 1 {
		return nil, false, errors.New(`--into names one note, and this is a batch; give each spec its own "id"`)
	}
	outcomes = make([]Outcome, len(values))
	var jobs []*write
	for i, value := range values {
		if job := nb.prepare(value, options, &outcomes[i]); job != nil {
			jobs = append(jobs, job)
		}
	}
	if len(jobs) == 0 {
		return outcomes, batch, nil
	}
	return outcomes, batch, nb.change(func(w *disk.Writer) error {
		for _, job := range jobs {
			job.conclude(job.run(w))
		}
		return nil
	})
}

// A write takes one spec of the right shape to its outcome.
type write struct {
	*Notebook
	WriteOptions
	// given is the spec as it came, and spec what is being made of it.
	given, spec record.Object
	secrets     []secrets.Finding
	// imported says that nobody has compared the words with this code, so nothing is stamped.
	imported bool
	out      *Outcome
}

// prepare checks the shape of a spec and scans it. It is nil, with the outcome set, if the shape is wrong.
func (nb *Notebook) prepare(value any, options WriteOptions, out *Outcome) *write {
	spec, warnings, err := schema.Check(value, nb.CleanPath)
	label := cmp.Or(spec.String("path"), spec.String("title"), spec.String("id"))
	*out = Outcome{Label: label, Warnings: append([]string{}, warnings...)}
	job := &write{Notebook: nb, WriteOptions: options, spec: spec, out: out}
	if len(record.Canonical(value)) > record.MaxLine {
		out.Label = "" // It has not been scanned.
		job.conclude(errTooLong)
		return nil
	}
	job.secrets = nb.secretsIn(value)
	if err != nil {
		job.conclude(err)
		return nil
	}
	job.given = value.(map[string]any)
	return job
}

func (w *write) conclude(err error) {
	if err != nil {
		w.out.Status, w.out.Message = Invalid, err.Error()
	}
	w.out.redact(w.secrets)
}

func (w *write) advise(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(w.out.Warnings, warning) {
		w.out.Warnings = append(w.out.Warnings, warning)
	}
}

// run takes the spec to its outcome. Without a writer it only finds out what that would be.
func (w *write) run(writer *disk.Writer) (err error) {
	w.out.Op = cmp.Or(w.spec.String("op"), record.Put)
	w.spec["op"] = w.out.Op
	w.Private = w.Private || w.spec[schema.PrivateKey] == true
	delete(w.spec, schema.PrivateKey)
	delete(w.spec, schema.ConfidenceKey)
	var d *draft
	if w.out.Op == record.Put {
		d, err = w.put()
	} else {
		d, err = w.withdraw()
	}
	if err != nil {
		return err
	}
	if len(w.out.Candidates) > 0 {
		w.out.Status, w.out.Warnings, w.out.Paths = Candidates, []string{}, nil
		return nil
	}
	if err := cmp.Or(d.checkSize(), w.checkLinks(d)); err != nil {
		return err
	}
	if reasons := w.reasonsToHold(); len(reasons) > 0 && len(d.added) > 0 {
		w.hold(writer, d, reasons)
		return nil
	}
	if writer != nil {
		if err := w.save(writer, d); err != nil {
			return err
		}
	}
	w.out.Status, w.out.ID, w.out.Unchanged = Written, d.id, len(d.added) == 0
	for _, contest := range d.note.Contests {
		w.advise("%s is still contested; a write of it settles that", contest.Field)
	}
	return nil
}

// withdraw retracts or supersedes.
func (w *write) withdraw() (*draft, error) {
	id := cmp.Or(w.Into, w.spec.String("id"))
	if id == "" {
		return nil, fmt.Errorf(`"id" is needed: the note to %s`, w.out.Op)
	}
	note, err := w.Note(id)
	if err != nil {
		return nil, err
	}
	if err := w.checkEnding(note); err != nil {
		return nil, err
	}
	fields := record.Object{}
	for key, value := range w.spec {
		if key == "op" || !fold.Known(key) && key != "path" {
			fields[key] = value
		}
	}
	storeDetails(fields)
	if w.out.Op == record.Retract {
		fields["target"], err = w.target()
	} else {
		fields["by"], err = w.successor(note)
	}
	if err != nil {
		return nil, err
	}
	d, err := w.draft(note.ID)
	if err != nil {
		return nil, err
	}
	w.add(d, fields)
	if len(d.added) == 0 && w.spec.Object("target").HasString("key") {
		w.advise("%s has no %s %q", d.id, w.spec.Object("target").String("kind"), w.spec.Object("target").String("key"))
	}
	return d, nil
}

func (w *write) target() (record.Object, error) {
	switch target := w.spec.Object("target"); {
	case target == nil:
		return nil, errors.New(`"target" is needed: {"kind":"note"} for the whole note, ` +
			`or a part such as {"kind":"facet","key":SYMBOL}`)
	case target.String("kind") != "note" && target.String("key") == "":
		return nil, fmt.Errorf(`"target.key" is needed: which %s to retract`, target.String("kind"))
	default:
		return target, nil
	}
}

func (w *write) successor(note *Note) (string, error) {
	if w.spec.String("by") == "" {
		return "", errors.New(`"by" is needed: the id of the note that takes this one's place`)
	}

	by, err := w.Note(w.spec.String("by"))
	if err != nil {
		return "", fmt.Errorf(`"by": %w`, err)
	}
	if by.ID == note.ID {
		return "", errors.New(`"by" must name another note`)
	}
	return by.ID, nil
}

func (w *write) put() (d *draft, err error) {
	given := w.spec.String("type")
	if given == "" {
		return nil, errors.New(`"type" is needed: file-single, file-hub, flow or lesson`)
	}
	if w.spec["target"] != nil || w.spec["by"] != nil {
		return nil, errors.New(`"op" is needed with "target" or "by": retract or supersede`)
	}
	w.spec["type"] = schema.NoteType(given)
	existing, err := w.named()
	if err != nil {
		return nil, err
	}
	if character, ok := strings.CutPrefix(given, "file-"); ok {
		w.spec["character"] = character
	}
	w.pinFix()
	if err := w.checkPrivate(existing); err != nil {
		return nil, err
	}
	if w.spec["type"] == record.File {
		storeDetails(w.spec)
		d, err = w.putFile(existing)
	} else {
		d, err = w.putConcept(existing)
	}
	return d, err
}

// pinFix makes a commit of a ref such as HEAD~3, which will mean another one tomorrow. Other words stay as they are.
func (w *write) pinFix() {
	ref := w.spec.String("fixedBy")
	if ref == "" || w.imported {
		return
	}
	if id, err := w.repo.CommitID(ref); err == nil && !strings.HasPrefix(id, ref) {
		w.spec["fixedBy"] = id[:12]
	}
}

// named gives the note that --into or the spec's id names, or nil if the spec is for a new one.
func (w *write) named() (note *Note, err error) {
	switch id := w.spec.String("id"); {
	case w.Into != "":
		note, err = w.Note(w.Into)
	case id == "":
	case !record.ValidID(id):
		err = fmt.Errorf(`"id" must be up to 100 lower-case letters, digits and dashes, such as %q, not %q`,
			cmp.Or(record.Slug(id), "my-note"), id)
	default:
		note, err = w.find(id)
	}
	if note != nil && note.Type != w.spec["type"] {
		return nil, fmt.Errorf(`"type" must be %s, as %s is one; leave out the id to write a new note`, note.Type, note.ID)
	}
	return note, err
}

// addPut stamps the spec's verified paths, and adds it to the draft.
func (w *write) addPut(d *draft) {
	anchors, _ := w.spec["anchors"].([]any)
	anchorOf := func(path string) map[string]any {
		i := slices.IndexFunc(anchors, func(a any) bool { return a.(map[string]any)["path"] == path })
		if i < 0 {
			i, anchors = len(anchors), append(anchors, map[string]any{"path": path})
			w.spec["anchors"] = anchors
		}
		return anchors[i].(map[string]any)
	}
	verified := w.spec.Strings("verified")
	for _, path := range verified {
		anchorOf(path)
	}
	claims := d.with(w.next(d, w.spec)).Claims()
	for _, path := range verified {
		for key, value := range w.stamp(d, path, path, fold.Verifies(w.spec, path, claims)) {
			anchorOf(path)[key] = value
		}
	}
	w.add(d, w.spec)
	w.checkCode(d.note)
}

// checkCode warns of the files and symbols that the spec names and the work tree lacks, and of what is left unstamped.
func (w *write) checkCode(note *Note) {
	for _, part := range append(w.spec.Objects("anchors"), w.spec.Objects("steps")...) {
		path := part.String("path")
		if !slices.Contains(w.out.Paths, path) {
			w.out.Paths = append(w.out.Paths, path)
		}
		if !w.judge.Exists(path) {
			w.advise("%s is not a file of the work tree; paths start at the top of the repository", path)
			continue
		}
		for _, name := range part.Strings("symbols") {
			w.checkSymbol(path, name)
		}
	}
	var unstamped []string
	for _, c := range note.Claims() {
		written := w.has("body") || w.has("summary") || w.spec["invariants"] != nil || slices.Contains(w.out.Paths, c.Path)
		needsStamp := c.Stamp == nil && note.Type != File && written
		if needsStamp && !slices.Contains(unstamped, c.Path) && w.judge.Exists(c.Path) {
			unstamped = append(unstamped, c.Path)
		}
	}
	if len(unstamped) > 0 {
		w.advise(`never verified: %s; list under "verified" the files that you have read, or run: coldstart kb verify %s`,
			strings.Join(unstamped, ", "), note.ID)
	}
}

func (w *write) checkSymbol(path, name string) {
	declared := w.judge.Symbols(path)
	if slices.ContainsFunc(declared, func(symbol string) bool { return w.code.SymbolMeans(name, symbol) }) {
		return
	}
	hint := ""
	if near := spelling.Nearest(name, declared, maxSuggestions); len(near) > 0 {
		hint = "; did you mean " + strings.Join(near, " or ") + "?"
	}
	w.advise("symbol %q was not found in %s, so nothing vouches for what is said of it%s", name, path, hint)
}
