package notes

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"coldstart/gitint"
	"coldstart/gitint/cache"
	"coldstart/gitint/spelling"
	"coldstart/notes/internal/catalog"
	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/drift"
	"coldstart/notes/internal/evidence"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

// maxSuggestions is how many names a "did you mean" offers.
const maxSuggestions = 3

// ErrNoNote says that an id names no note.
var ErrNoNote = errors.New("no note")

// A Notebook is the notes of a work tree at one moment: open one for each operation. It is not safe for concurrent use.
type Notebook struct {
	repo  *gitint.Repo
	code  Code
	cache func() *cache.Folder
	store *disk.Store
	judge *evidence.Judge
	// The catalog, the list of anchored files that have vanished, and the fillers' terms are made when first needed.
	index    *catalog.Catalog
	check    catalog.Check
	vanished []string
	fillers  map[string]bool
	// absentOnce is set by Glance.
	absentOnce func() ([]string, error)
	// compared holds the terms of the texts that the gate has compared.
	compared map[string][]string
	// inUse says of a folder or glob whether any file matches it.
	inUse map[string]bool
	files func() []string
	// submodules gives the files within submodules, and the submodules that cannot be looked into.
	submodules func() (files, closed []string)
	gauge      *drift.Gauge
	// saved holds the drafts that the running change has written.
	saved     map[string]*draft
	forOthers bool

	warnings []string
	warned   map[string]bool
}

// Open gives the notebook of a work tree, which need not exist yet. openCache is called only if derived data is needed.
func Open(repo *gitint.Repo, code Code, openCache func() *cache.Folder) *Notebook {
	nb := &Notebook{
		repo: repo, code: code, cache: sync.OnceValue(openCache), store: disk.Open(repo),
		warned: map[string]bool{}, inUse: map[string]bool{}, compared: map[string][]string{},
	}
	nb.judge = evidence.New(repo, code, nb.store, nb.cache, func(err error) { nb.warn(err.Error()) })
	nb.files = sync.OnceValue(nb.listFiles)
	nb.submodules = sync.OnceValues(func() (files, closed []string) { return repo.WithinSubmodules(nb.files()) })
	nb.store.Tidy()
	return nb
}

// Close releases what the notebook holds open.
func (nb *Notebook) Close() {
	nb.closeCatalog()
	nb.store.Close()
}

// Exists reports whether there is a notebook, or a private note.
func (nb *Notebook) Exists() bool { return nb.store.Exists() || len(nb.store.PrivateIDs()) > 0 }

// Warnings lists the lines skipped in the logs read so far, and the failures worked around.
// A question to the catalog is one to all logs, so after it the damage in any of them counts.
func (nb *Notebook) Warnings() []string {
	if nb.index != nil {
		nb.loadAll(nb.index.Damaged())
	}
	if leftOut := nb.LeftOut(); leftOut != "" {
		nb.warn(leftOut)
	}
	return append([]string{}, nb.warnings...)
}

// Warn adds to the Warnings a failure that the caller has worked around.
func (nb *Notebook) Warn(warning string) { nb.warn(warning) }

func (nb *Notebook) warn(warnings ...string) {
	for _, warning := range warnings {
		if !nb.warned[warning] {
			nb.warned[warning] = true
			nb.warnings = append(nb.warnings, warning)
		}
	}
}

// CleanPath gives the spelling that notes use for a path from the top of the repository, or an absolute one.
// It refuses a path that leads out of the repository.
func (nb *Notebook) CleanPath(path string) (string, error) { return evidence.CleanPath(nb.repo, path) }

func (nb *Notebook) catalog() (_ *catalog.Catalog, err error) {
	if nb.index == nil {
		nb.index, err = catalog.Open(nb.store, nb.cache(), nb.code.Terms, nb.check)
	}
	return nb.index, err
}

func (nb *Notebook) closeCatalog() {
	if nb.index != nil {
		nb.index.Close()
		nb.index = nil
	}
}

// read folds a note's files, and gives its faults apart. The note is nil if there is none.
func (nb *Notebook) read(id string) (*Note, []string) {
	files, err := nb.store.Files(id)
	if err != nil {
		return nil, []string{fmt.Sprintf("%s: cannot be read: %v", disk.LogName(id), err)}
	}
	var records []*record.Record
	var skipped []string
	for _, file := range files {
		usable, faults := record.ParseFile(id, file.Name, file.Text)
		records, skipped = append(records, usable...), append(skipped, faults...)
	}
	note, faults := fold.Records(id, nb.shown(id, record.Distinct(records)))
	if note != nil {
		note.Private = nb.store.HoldsPrivately(id)
	}
	return note, append(skipped, faults...)
}

func (nb *Notebook) load(id string) *Note {
	if d := nb.saved[id]; d != nil {
		return d.note
	}
	note, faults := nb.read(id)
	nb.warn(faults...)
	return note
}

func (nb *Notebook) loadAll(ids []string) (loaded []*Note) {
	for _, id := range ids {
		if note := nb.load(id); note != nil {
			loaded = append(loaded, note)
		}
	}
	return loaded
}

// All gives every note but the private ones, retracted and superseded ones too, in the order of their ids.
func (nb *Notebook) All() ([]*Note, error) {
	ids, err := nb.store.IDs()
	return nb.loadAll(ids), err
}

// PrivateNotes gives the notes that All leaves out.
func (nb *Notebook) PrivateNotes() []*Note { return nb.loadAll(nb.store.PrivateIDs()) }

// Note gives the note with an id. The random digits that end the id of a flow or lesson may be left out.
func (nb *Notebook) Note(id string) (*Note, error) {
	note, err := nb.find(id)
	if note != nil || err != nil {
		return note, err
	}
	if record.ValidID(id) {
		if _, faults := nb.read(id); len(faults) > 0 {
			return nil, fmt.Errorf("%w can be read under the id %q: %s", ErrNoNote, id, faults[0])
		}
	}
	ids, _ := nb.store.IDs()
	hint := "`coldstart kb list` shows the ids"
	if near := spelling.Nearest(id, ids, maxSuggestions); len(near) > 0 {
		hint = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return nil, fmt.Errorf("%w has the id %q; %s", ErrNoNote, id, hint)
}

// ActiveNote gives the note with exactly that id, or nil if there is none or it has ended.
func (nb *Notebook) ActiveNote(id string) *Note {
	if note := nb.load(id); note != nil && note.Status == Active {
		return note
	}
	return nil
}

// find is Note without an error for an unknown id.
func (nb *Notebook) find(id string) (*Note, error) {
	if !record.ValidID(id) || !nb.Exists() {
		return nil, nil
	}
	if note := nb.load(id); note != nil {
		return note, nil
	}
	index, err := nb.catalog()
	if err != nil {
		return nil, err
	}
	switch ids := index.Short(id); len(ids) {
	case 0:
		return nil, nil
	case 1:
		return nb.load(ids[0]), nil
	default:
		return nil, fmt.Errorf("the id %q fits several notes: %s", id, strings.Join(ids, ", "))
	}
}

// FileNotes gives the active file note of each of the paths that has one. It reads no other log, unless a file was renamed.
func (nb *Notebook) FileNotes(paths []string) (map[string]Report, error) {
	if !nb.Exists() {
		return nil, nil
	}
	found := map[string]Report{}
	var without []string
	for _, path := range paths {
		if note := nb.load(record.FileID(path)); note != nil && note.Status == Active {
			found[path] = nb.Assess(note)[0]
		} else {
			without = append(without, path)
		}
	}
	if len(without) == 0 {
		return found, nil
	}
	absent, err := nb.absent(true)
	for path, note := range nb.movedFrom(absent, without) {
		found[path] = nb.Assess(note)[0]
	}
	return found, err
}

// movedFrom gives the active file notes whose files have been renamed from one of the absent paths to one of the targets.
func (nb *Notebook) movedFrom(absent, targets []string) map[string]*Note {
	var ids []string
	for _, origin := range nb.origins(absent, targets) {
		ids = append(ids, record.FileID(origin))
	}
	notes, moved := nb.loadAll(ids), map[string]*Note{}
	nb.follow(notes)
	for _, note := range notes {
		claims := note.Claims()
		if note.Status != Active || len(claims) == 0 {
			continue
		}
		if where := nb.judge.Where(claims[0]); slices.Contains(targets, where) {
			moved[where] = note
		}
	}
	return moved
}

// absent lists the anchored paths that the work tree lacks. It is never nil.
func (nb *Notebook) absent(fileNotesOnly bool) ([]string, error) {
	if nb.absentOnce != nil {
		paths, err := nb.absentOnce()
		return slices.Clone(paths), err
	}
	return nb.findAbsent(fileNotesOnly)
}

func (nb *Notebook) findAbsent(fileNotesOnly bool) ([]string, error) {
	if !nb.repo.IsGit() {
		return []string{}, nil
	}
	paths, err := catalog.Absent(nb.repo.Root, nb.store, nb.cache(), nb.catalog, fileNotesOnly)
	return append([]string{}, paths...), err
}

func (nb *Notebook) claimsAt(path string) (claims []fold.Claim) {
	if index, err := nb.catalog(); err == nil {
		for _, note := range nb.loadAll(index.At(path)) {
			claims = append(claims, slices.DeleteFunc(note.Claims(), func(c fold.Claim) bool { return c.Path != path })...)
		}
	}
	return claims
}

// follow looks for the lost files of many notes in one go.
func (nb *Notebook) follow(notes []*Note) {
	var claims []fold.Claim
	for _, note := range notes {
		claims = append(claims, note.Claims()...)
	}
	nb.judge.Follow(claims)
}
