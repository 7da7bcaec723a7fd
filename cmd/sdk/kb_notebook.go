package sdk

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"coldstart/nav"
	"coldstart/notes"
)

// Exit statuses of the notebook's verbs, beside 1 for an error.
const (
	exitNothingKnown = 2
	exitCandidates   = 3
	exitHeld         = 4
)

// notebook is the notebook during one operation.
type notebook struct {
	*notes.Notebook
	workspace *Workspace
	code      *code
}

func withNotebook[R any](w *Workspace, use func(*notebook) (R, error)) (R, error) {
	source := &code{workspace: w, parser: nav.NewParser(w.options.Binary)}
	defer source.close()
	nb := notes.Open(w.repo, source, w.cache)
	defer nb.Close()
	return use(&notebook{nb, w, source})
}

// inNotebook is withNotebook for the verbs that need one to exist.
func inNotebook[R any](w *Workspace, use func(*notebook) (R, error)) (R, error) {
	return withNotebook(w, func(nb *notebook) (none R, _ error) {
		if !nb.Exists() {
			return none, errorf(exitNothingKnown, "%s", nb.noNotebook())
		}
		return use(nb)
	})
}

func (nb *notebook) noNotebook() string {
	if lost, _ := nb.Lost(); len(lost) > 0 {
		return "there is no notebook here, but " + recoverable(len(lost))
	}
	return "there is no notebook here yet; `coldstart kb add PATH -m TEXT` or `coldstart kb write` starts one"
}

func recoverable(lost int) string {
	return fmt.Sprintf("`coldstart kb recover` can bring back uncommitted writes to %s", counted(lost, "note"))
}

// path reads a path as a person types it: from the current folder if the file is there, otherwise from the root.
func (nb *notebook) path(typed string) (string, error) {
	if !filepath.IsAbs(typed) && typed != "" {
		if near, err := filepath.Abs(filepath.Join(nb.workspace.dir, typed)); err == nil {
			if info, err := os.Stat(near); err == nil && !info.IsDir() {
				if clean, err := nb.CleanPath(near); err == nil {
					return clean, nil
				}
			}
		}
	}
	return nb.CleanPath(typed)
}

// subject gives the notes that an id or a path stands for, each with the claims on that path and symbol.
func (nb *notebook) subject(idOrPath, symbol string) (reports []notes.Report, pick func(notes.Claim) bool, err error) {
	onSymbol := func(c notes.Claim) bool { return symbol == "" || c.Names(symbol) }
	path, err := nb.path(idOrPath)
	if err == nil {
		reports, err = nb.At(path)
	}
	if err != nil {
		return nil, nil, err
	}
	pick = func(c notes.Claim) bool { return c.On(path) && onSymbol(c) }
	if len(reports) == 0 {
		note, err := nb.Note(idOrPath)
		if errors.Is(err, notes.ErrNoNote) && strings.ContainsAny(idOrPath, "./") {
			return nil, nil, errorf(exitNothingKnown, "no note is anchored at %s", path)
		} else if err != nil {
			return nil, nil, unknownNote(err)
		}
		reports, pick = nb.Assess(note), onSymbol
	}
	for i, r := range reports {
		reports[i].Claims = slices.DeleteFunc(r.Claims, func(c notes.Claim) bool { return !pick(c) })
	}
	if reports = slices.DeleteFunc(reports, func(r notes.Report) bool { return len(r.Claims) == 0 }); len(reports) == 0 {
		return nil, nil, errorf(exitNothingKnown, "%s has no claim on %s; `coldstart kb show %s` lists its claims", idOrPath, cmp.Or(symbol, "any code"), idOrPath)
	}
	return reports, pick, nil
}

// withPrivate gives every note, the private ones last.
func (nb *notebook) withPrivate() ([]*notes.Note, error) {
	all, err := nb.All()
	return append(all, nb.PrivateNotes()...), err
}

func unknownNote(err error) error {
	if errors.Is(err, notes.ErrNoNote) {
		return errorf(exitNothingKnown, "%v", err)
	}
	return err
}

// KBWarnings are the lines that a notebook operation skipped, and the failures that it worked around.
type KBWarnings struct {
	Warnings []string `json:"warnings"`
}

func (nb *notebook) warnings() KBWarnings { return KBWarnings{nb.Warnings()} }

// Diagnostics gives the first few warnings, for standard error.
func (k KBWarnings) Diagnostics() []string {
	const most = 5
	if len(k.Warnings) <= most {
		return k.Warnings
	}
	return append(slices.Clone(k.Warnings[:most]), fmt.Sprintf("and %d more warnings; see `coldstart kb lint`", len(k.Warnings)-most))
}

// code lends the notebook nav's knowledge of source.
type code struct {
	workspace *Workspace
	parser    *nav.Parser
	noIndex   bool
}

func (c *code) close() { c.parser.Close() }

func (c *code) Outline(path string, content []byte) (notes.Outline, error) {
	found, err := c.parser.Outline(path, content)
	outline := notes.Outline{Version: found.Version, Whole: found.Whole}
	for _, symbol := range found.Symbols {
		outline.Symbols = append(outline.Symbols, notes.Symbol(symbol))
	}
	return outline, err
}

func (c *code) OutlineVersion(path string) string { return nav.OutlineVersion(path) }

func (c *code) Terms(text string) []string { return nav.Terms(text) }

func (c *code) Mentioning(terms, globs []string) ([]string, error) {
	if c.noIndex {
		return nil, errors.New("the index was not asked")
	}
	return fromIndex(c.workspace, func(index *nav.Index) ([]string, error) { return index.Mentioning(terms, globs) })
}
