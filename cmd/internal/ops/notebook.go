package ops

import (
	"errors"
	"fmt"
	"slices"

	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/nav"
	"coldstart/notes"
)

// Notebook is the notebook during one operation.
type Notebook struct {
	*notes.Notebook
	Workspace *Workspace
	Code      *code
}

// WithNotebook opens the notebook, which need not exist, for one operation.
func WithNotebook[R any](w *Workspace, use func(*Notebook) (R, error)) (R, error) {
	source := &code{workspace: w, parser: nav.NewParser(w.Options.Binary)}
	defer source.close()
	nb := notes.Open(w.Repo, source, w.cache)
	defer nb.Close()
	return use(&Notebook{nb, w, source})
}

// InNotebook is WithNotebook for the verbs that need one to exist.
func InNotebook[R any](w *Workspace, use func(*Notebook) (R, error)) (R, error) {
	return WithNotebook(w, func(nb *Notebook) (none R, _ error) {
		if !nb.Exists() {
			return none, NotFound("%s", nb.NoNotebook())
		}
		return use(nb)
	})
}

// NoNotebook says that there is none, and what to do about it.
func (nb *Notebook) NoNotebook() string {
	if leftOut := nb.LeftOut(); leftOut != "" {
		return leftOut
	}
	if lost, _ := nb.Lost(); len(lost) > 0 {
		return "there is no notebook here, but `coldstart kb recover` can bring back uncommitted writes to " +
			text.Counted(len(lost), "note")
	}
	return "there is no notebook here yet; `coldstart kb add PATH -m TEXT` or `coldstart kb write` starts one"
}

// WithPrivate gives every note, the private ones last.
func (nb *Notebook) WithPrivate() ([]*notes.Note, error) {
	all, err := nb.All()
	return append(all, nb.PrivateNotes()...), err
}

// WithArrived adds to some notes those whose symbols have moved to one of the files. It takes git on each call, so it is not for hooks.
func (nb *Notebook) WithArrived(reports []notes.Report, paths ...string) []notes.Report {
	for _, path := range paths {
		for _, arrived := range nb.Arrived(path) {
			if !slices.ContainsFunc(reports, func(r notes.Report) bool { return r.ID == arrived.ID }) {
				reports = append(reports, arrived)
			}
		}
	}
	return reports
}

// UnknownNote makes an ErrNotFound of the error for a note that does not exist.
func UnknownNote(err error) error {
	if errors.Is(err, notes.ErrNoNote) {
		return NotFound("%v", err)
	}
	return err
}

// KBWarnings are the lines that a notebook operation skipped, and the failures that it worked around.
type KBWarnings struct {
	Warnings []string `json:"warnings"`
}

// WarningsSoFar is what a result embeds.
func (nb *Notebook) WarningsSoFar() KBWarnings { return KBWarnings{nb.Warnings()} }

// Diagnostics gives the first few warnings, for standard error.
func (k KBWarnings) Diagnostics() []string {
	const most = 5
	if len(k.Warnings) <= most {
		return k.Warnings
	}
	return append(slices.Clone(k.Warnings[:most]), fmt.Sprintf("and %d more warnings; see `coldstart kb lint`", len(k.Warnings)-most))
}

// ActiveOf leaves out the retracted and superseded notes.
func ActiveOf(all []*notes.Note) []*notes.Note {
	return lists.Filter(all, func(n *notes.Note) bool { return n.Status == notes.Active })
}
